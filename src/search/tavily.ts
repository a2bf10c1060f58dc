import { z } from "zod";
import { baseOf } from "../net/base.js";
import { dateOf, fetchJson, HITS_WANTED, looseText, postWithKey } from "./client.js";
import type { Access, Hit } from "./service.js";

const replySchema = z.object({
  results: z.array(
    z.object({ url: looseText, title: looseText, content: looseText, published_date: looseText }),
  ),
});

export async function search(query: string, access: Access): Promise<Hit[]> {
  const { TAVILY_BASE_URL, TAVILY_API_KEY } = access.env;
  const call = {
    site: "Tavily",
    url: `${baseOf(TAVILY_BASE_URL, "https://api.tavily.com")}/search`,
    refusals: { 401: "search-key", 432: "search-quota", 433: "search-quota" },
    ...postWithKey(TAVILY_API_KEY, { query, max_results: HITS_WANTED }),
  } as const;
  const { results } = await fetchJson(call, replySchema, access);
  return results.map(({ url, title, content, published_date }) => ({
    url,
    title,
    snippet: content,
    date: dateOf(published_date),
  }));
}
