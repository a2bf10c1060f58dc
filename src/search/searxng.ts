import { z } from "zod";
import { Blocked } from "../domain/block.js";
import { baseOf } from "../net/base.js";
import { dateOf, fetchJson, HITS_WANTED, looseText } from "./client.js";
import type { Access, Hit } from "./service.js";

const site = "SearXNG";

const replySchema = z.object({
  results: z.array(
    z.object({ url: looseText, title: looseText, content: looseText, publishedDate: looseText }),
  ),
  unresponsive_engines: z.array(z.array(z.string())).catch([]),
});

export async function search(query: string, access: Access): Promise<Hit[]> {
  // A word that opens with one of these picks an engine or a language, and `!!` leads to an outside site.
  const q = query.replace(/(?<=^|\s)[!:<]+/g, "");
  const base = baseOf(access.env.SEARXNG_URL).replace(/\/search$/, "");
  const url = `${base}/search?${new URLSearchParams({ format: "json", q })}`;
  const reply = await fetchJson({ site, url, refusals: { 403: "search-no-json" } }, replySchema, access);
  // It answers 200 even when every engine behind it has failed.
  if (reply.results.length === 0 && reply.unresponsive_engines.length > 0) {
    const cause = reply.unresponsive_engines.map((engine) => engine.join(": ")).join("; ");
    throw new Blocked("search-unreachable", { site, cause });
  }
  return reply.results.slice(0, HITS_WANTED).map(({ url, title, content, publishedDate }) => ({
    url,
    title,
    snippet: content,
    date: dateOf(publishedDate),
  }));
}
