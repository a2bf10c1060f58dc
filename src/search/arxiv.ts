import { Blocked } from "../domain/block.js";
import { baseOf } from "../net/base.js";
import { GAP_SECONDS, queryFor } from "../sources/arxiv/read.js";
import { parseFeed } from "../sources/feed/parse.js";
import type { Entry } from "../sources/reader.js";
import { fetchResults, HITS_WANTED } from "./client.js";
import type { Access, Hit } from "./service.js";

const site = "arXiv";

function entriesIn(bytes: Buffer, url: string): Entry[] {
  const document = { address: site, name: site, url, contentType: "", bytes, unchanged: false, cursor: {} };
  try {
    return parseFeed(document, "UTC").entries;
  } catch {
    throw new Blocked("search-unreadable", { site });
  }
}

export async function search(query: string, access: Access): Promise<Hit[]> {
  const search_query = queryFor(query);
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
