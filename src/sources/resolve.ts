import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { Blocked } from "../domain/block.js";
import type { SourceSpec } from "../domain/source.js";
import { hostOf, isPrivateHost } from "../net/addresses.js";
import { webUrl } from "../net/http.js";
import { withScheme } from "./address.js";
import { discoverFeed } from "./discover.js";
import { type Document, FEED_MEGABYTES, loadDocument } from "./document.js";
import { formatOf, isFeed } from "./format.js";
import { moltbookSource } from "./moltbook/address.js";
import { parseSubscriptions } from "./opml.js";
import { gitSource, opsLogSource, suitsOpsLog } from "./ops-log/source.js";
import { type OwnAddress, ownAddress, sourcePath } from "./own-address.js";
import { parseDocument } from "./parse.js";
import type { Access } from "./reader.js";

/** The sources behind what the owner typed, told apart by their content. It may read a local file. */
export async function resolveSources(
  typed: string,
  access: Access,
  { discover = true }: { discover?: boolean } = {},
): Promise<SourceSpec[]> {
  if (typed.trim() === "") throw new Blocked("address-invalid", { address: '""' });
  const moltbook = moltbookSource(typed.trim());
  if (moltbook) return [moltbook];

  const own = ownAddress(typed);
  if (own?.prefix === "posts") return [await postsSource(own, access)];
  const path = sourcePath(typed);
  if (own && !path) throw new Blocked("ops-log-not-local", { prefix: own.prefix });
  if (path && own?.prefix === "git") return [await gitSource(path, access)];
  if (path && (own || (await suitsOpsLog(path)))) return [await opsLogSource(path)];

  const address = path ?? webUrl(withScheme(typed)).href;
  const document = await loadDocument(address, { megabytes: FEED_MEGABYTES }, access);
  const format = formatOf(document);
  const isFile = document.url === null;
  if (format === "opml" || (/\.opml$/i.test(address) && format === "text")) return subscriptionsOf(document);

  // A saved page is handed over for its own text, and reading a file should need no network.
  const feed = format === "html" && discover && !isFile ? await discoverFeed(document, access) : undefined;
  if (feed) return [feed];

  const isLines = format === "jsonl" || (document.bytes.length === 0 && /\.(jsonl|ndjson)$/i.test(address));
  const kind = isFeed(format) ? "feed" : isLines ? "jsonl" : "page";
  const { title } = await parseDocument(kind, address, document, access);
  return [{ kind, address, title, handed_over: isFile || kind !== "feed" }];
}

/** The prefix stays in the address, so that one folder or feed can also be a source of another kind. */
async function postsSource({ rest, path }: OwnAddress, access: Access): Promise<SourceSpec> {
  const history = (place: string, title: string) => ({
    kind: "history",
    address: `posts:${place}`,
    title,
    handed_over: false,
  });
  if (/^notion$/i.test(rest)) return history("notion", "Notion");
  if (path) {
    const folder = await stat(path).catch(() => undefined);
    if (!folder?.isDirectory()) throw new Blocked("posts-not-found", { address: path });
    return history(path, basename(path));
  }
  if (rest === "") throw new Blocked("posts-not-found", { address: '""' });

  const { href, hostname } = webUrl(withScheme(rest));
  if (/(^|\.)notion\.(so|site|com)$/.test(hostname)) return history(href, "Notion");
  const document = await loadDocument(href, { megabytes: FEED_MEGABYTES }, access);
  const format = formatOf(document);
  if (isFeed(format)) return history(href, (await parseDocument("feed", href, document, access)).title);
  const feed = format === "html" ? await discoverFeed(document, access) : undefined;
  if (!feed) throw new Blocked("posts-not-found", { address: document.address });
  return history(feed.address, feed.title);
}

/** The feeds of an OPML file that the owner uploaded. */
export function opmlSources(bytes: Uint8Array): SourceSpec[] {
  return parseSubscriptions({ bytes, contentType: "" });
}

/** The owner's own list may name a private network. A list on the web may not, beyond its own origin. */
function subscriptionsOf(list: Document): SourceSpec[] {
  const sources = parseSubscriptions(list);
  if (list.url === null) return sources;
  const { origin } = new URL(list.address);
  const allowed = sources.filter(({ address }) => {
    const url = new URL(address);
    return url.origin === origin || !isPrivateHost(hostOf(url));
  });
  if (allowed.length === 0) throw new Blocked("opml-empty");
  return allowed;
}
