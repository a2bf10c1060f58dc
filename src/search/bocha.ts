import { z } from "zod";
import { Blocked } from "../domain/block.js";
import { baseOf } from "../net/base.js";
import { dateOf, fetchJson, HITS_WANTED, looseText, postWithKey } from "./client.js";
import type { Access, Hit } from "./service.js";

const site = "Bocha";

const pageSchema = z.object({
  url: looseText,
  name: looseText,
  snippet: looseText,
  summary: looseText,
  datePublished: looseText,
});

const replySchema = z.object({
  code: z.coerce.number(),
  data: z.object({ webPages: z.object({ value: z.array(pageSchema).nullish() }).nullish() }).nullish(),
});

export async function search(query: string, access: Access): Promise<Hit[]> {
  const { BOCHA_BASE_URL, BOCHA_API_KEY } = access.env;
  const call = {
    site,
    url: `${baseOf(BOCHA_BASE_URL, "https://api.bochaai.com")}/v1/web-search`,
    refusals: { 401: "search-key", 403: "search-quota" },
    ...postWithKey(BOCHA_API_KEY, { query, summary: true, count: HITS_WANTED }),
  } as const;
  const { code, data } = await fetchJson(call, replySchema, access);
  if (code !== 200) throw new Blocked("search-refused", { site, status: String(code) });
  return (data?.webPages?.value ?? []).map(({ url, name, snippet, summary, datePublished }) => ({
    url,
    title: name,
    snippet: summary || snippet,
    date: dateOf(datePublished),
  }));
}
