import { escapeUTF8 } from "entities";
import { json, type Reply, type Request, startServer } from "./server.js";

export type Page = { path: string; title: string; text: string; links?: Record<string, string> };
export type Service = "searxng" | "tavily" | "bocha" | "hacker-news" | "arxiv";

const KEYS = { tavily: "tvly-dev-Q7mfX2rk9TbW4zLpQ7mfX2rk", bocha: "bc-4zLpQ7mfX2rk9TbW4zLp" };

function htmlOf({ title, text, links = {} }: Page): string {
  const anchors = Object.entries(links).map(([words, href]) => `<a href="${escapeUTF8(href)}">${words}</a>`);
  return `<html><head><title>${escapeUTF8(title)}</title></head><body><article><p>${escapeUTF8(text)} ${anchors.join(" ")}</p></article></body></html>`;
}

function atom(entries: string[]): Reply {
  const body = `<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom"><title>arXiv Query</title><id>http://arxiv.org/api/x</id>${entries.join("")}</feed>`;
  return { status: 200, body, headers: { "content-type": "application/atom+xml" } };
}

function entry(id: string, title: string, summary: string): string {
  return `<entry><id>${id}</id><title>${escapeUTF8(title)}</title><summary>${escapeUTF8(summary)}</summary><published>2026-01-05T10:00:00Z</published><author><name>A. Author</name></author><link href="${id}" rel="alternate" type="text/html"/></entry>`;
}

/** Five search services on one server, each with its own form of request and reply, and the pages that their hits lead to. */
export async function startSearch() {
  const pages: Page[] = [];
  const hits: Record<Service, Page[]> = { searxng: [], tavily: [], bocha: [], "hacker-news": [], arxiv: [] };
  const queries: { service: Service; query: string }[] = [];

  function found(service: Service, query: unknown) {
    queries.push({ service, query: String(query) });
    return hits[service].map(({ path, title, text }) => ({
      url: URL.canParse(path) ? path : server.url + path,
      title,
      text,
      snippet: text.slice(0, 30),
    }));
  }

  const hasKey = ({ headers }: Request, key: string) => headers.authorization === `Bearer ${key}`;

  const routes: Record<string, (request: Request) => Reply> = {
    "GET /searxng/search"({ query }) {
      if (query.get("format") !== "json") return { status: 200, body: "<html>results</html>" };
      if (/(^|\s)!!/.test(query.get("q") ?? ""))
        return { status: 302, headers: { location: "https://outside.example" } };
      const results = found("searxng", query.get("q")).map(({ url, title, snippet }) => ({
        url,
        title,
        content: snippet,
        publishedDate: null,
      }));
      return json({ results, unresponsive_engines: [] });
    },
    "POST /tavily/search"(request) {
      if (!hasKey(request, KEYS.tavily))
        return json({ detail: { error: "Unauthorized: missing or invalid API key." } }, 401);
      return json({
        results: found("tavily", request.body.query).map(({ url, title, snippet }) => ({
          url,
          title,
          content: snippet,
          raw_content: null,
        })),
      });
    },
    "POST /bocha/v1/web-search"(request) {
      if (!hasKey(request, KEYS.bocha)) return json({ code: "401", message: "Invalid API KEY" }, 401);
      const value = found("bocha", request.body.query).map(({ url, title, snippet }) => ({
        url,
        name: title,
        snippet,
      }));
      return json({ code: 200, data: value.length > 0 ? { webPages: { value } } : {} });
    },
    "GET /hn/api/v1/search": ({ query }) =>
      json({
        hits: found("hacker-news", query.get("query")).map(({ url, title, text }, objectID) => ({
          objectID: `${objectID}`,
          title,
          author: "someone",
          points: 12,
          created_at: "2026-01-05T10:00:00Z",
          ...(title.startsWith("Ask HN") ? { story_text: `<p>${escapeUTF8(text)}</p>` } : { url }),
        })),
      }),
    "GET /arxiv/api/query"({ query }) {
      const words = query.get("search_query") ?? "";
      if (!/^all:\S+( AND all:\S+)*$/.test(words))
        return atom([entry("http://arxiv.org/api/errors#bad", "Error", "malformed query")]);
      return atom(
        found("arxiv", words).map(({ title, text }, at) =>
          entry(`http://arxiv.org/abs/2601.0000${at}v1`, title, text),
        ),
      );
    },
  };

  const server = await startServer((request) => {
    const page = pages.find(({ path }) => path === request.path);
    if (page)
      return { status: 200, body: htmlOf(page), headers: { "content-type": "text/html; charset=utf-8" } };
    return routes[`${request.method} ${request.path}`]?.(request) ?? { status: 404, body: "Not found" };
  });

  return {
    ...server,
    queries,
    /** Where the services are. Those that need a key or an address are off until they are given `switches`. */
    addresses: {
      TAVILY_BASE_URL: `${server.url}/tavily`,
      BOCHA_BASE_URL: `${server.url}/bocha`,
      HACKER_NEWS_BASE_URL: `${server.url}/hn`,
      ARXIV_BASE_URL: `${server.url}/arxiv`,
    },
    switches: {
      searxng: { SEARXNG_URL: `${server.url}/searxng` },
      tavily: { TAVILY_API_KEY: KEYS.tavily },
      bocha: { BOCHA_API_KEY: KEYS.bocha },
    },
    /** A page that can be opened, and that these services find for any query. */
    serve(page: Page, ...services: Service[]): string {
      pages.push(page);
      for (const service of services) hits[service].push(page);
      return server.url + page.path;
    },
    /** A hit whose page is not there. */
    list: (page: Page, service: Service) => void hits[service].push(page),
  };
}
