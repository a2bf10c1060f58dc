import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { escapeUTF8 } from "entities";

type Serving = { type?: string; status?: number; headers?: Record<string, string>; delayMs?: number };
type Resource = Serving & { body: string | Buffer };
export type SiteRequest = { path: string; headers: IncomingHttpHeaders; status: number };
export type Site = Awaited<ReturnType<typeof startSite>>;

const NOT_FOUND: Resource = { body: "Not found", status: 404, type: "text/plain" };

/** A web server on loopback. A path served without a query answers with any query. */
export async function startSite() {
  const resources = new Map<string, Resource>();
  const requests: SiteRequest[] = [];

  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    const resource = resources.get(path) ?? resources.get(path.replace(/\?.*/, "")) ?? NOT_FOUND;
    const { body, type = typeOf(body), status: usualStatus = 200, headers, delayMs = 0 } = resource;
    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    // As Express does, it takes `no-cache` for a wish to get the whole body again.
    const isFresh =
      request.headers["if-none-match"] === etag && !request.headers["cache-control"]?.includes("no-cache");
    const status = usualStatus === 200 && isFresh ? 304 : usualStatus;
    requests.push({ path, headers: request.headers, status });

    const timer = setTimeout(() => {
      response.writeHead(status, { "content-type": type, etag, ...headers });
      response.end(status === 304 ? undefined : body);
    }, delayMs);
    response.on("close", () => clearTimeout(timer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    /** Without a final slash. */
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    serve(path: string, body: string | Buffer, serving: Serving = {}): void {
      resources.set(path, { body, ...serving });
    },
    async stop(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

function typeOf(body: string | Buffer): string {
  const opening = body.toString().trimStart();
  if (/^<(\?xml|rss|feed|opml)/.test(opening)) return "text/xml";
  return opening.startsWith("{") ? "application/json" : "text/html";
}

export type RssEntry = { title: string; link?: string; guid?: string; text?: string; date?: string | Date };

/** An RSS 2.0 feed. `text` is the description, and a `date` given as a string is written as it stands. */
export function rss(title: string, entries: RssEntry[]): string {
  const items = entries.map(({ title, link, guid, text, date }) => {
    const fields = [
      element("title", title),
      element("link", link),
      element("guid", guid),
      element("description", text),
      element("pubDate", date instanceof Date ? date.toUTCString() : date),
    ];
    return `<item>${fields.join("")}</item>`;
  });
  return `<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>${element("title", title)}
${items.join("\n")}
</channel></rss>`;
}

function element(name: string, text: string | undefined): string {
  return text === undefined ? "" : `<${name}>${escapeUTF8(text)}</${name}>`;
}
