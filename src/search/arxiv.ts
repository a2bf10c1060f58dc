import { Blocked } from "../domain/block.js";
import { parseFeed } from "../sources/feed/parse.js";
import type { Entry } from "../sources/reader.js";
import { baseOf, fetchResults, HITS_WANTED } from "./client.js";
import type { Access, Hit } from "./service.js";

const site = "arXiv";

/** Its terms of use allow one request in three seconds. */
const GAP_SECONDS = 3;

function entriesIn(bytes: Buffer, url: string): Entry[] {
  const document = { address: site, name: site, url, contentType: "", bytes, unchanged: false, cursor: {} };
  try {
    return parseFeed(document, "UTC").entries;
  } catch {
    throw new Blocked("search-unreadable", { site });
  }
}

export async function search(query: string, access: Access): Promise<Hit[]> {
  // Left to itself it finds papers that have any one of the words.
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const search_query = words.map((word) => `all:${word}`).join(" AND ");
  const base = baseOf(access.env.ARXIV_BASE_URL, "https://export.arxiv.org");
  const url = `${base}/api/query?${new URLSearchParams({ search_query, max_results: `${HITS_WANTED}` })}`;
  const entries = entriesIn(await fetchResults({ site, url, gapSeconds: GAP_SECONDS }, access), url);
  // An error is a feed with one entry.
  const error = entries.find(({ guid }) => guid?.includes("/api/errors"));
  if (error) throw new Blocked("search-unreachable", { site, cause: error.text });
  return entries.map(({ url, title, text, author, published_at }) => ({
    url: url ?? "",
    title,
    snippet: text,
    date: published_at,
    whole: { text, author, isPart: true },
  }));
}
