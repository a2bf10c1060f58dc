import { z } from "zod";
import { baseOf } from "../net/base.js";
import { htmlToText } from "../text/html.js";
import { dateOf, fetchJson, HITS_WANTED, looseText } from "./client.js";
import type { Access, Hit } from "./service.js";

const replySchema = z.object({
  hits: z.array(
    z.object({
      objectID: z.coerce.string(),
      title: looseText,
      url: looseText,
      author: looseText,
      story_text: looseText,
      created_at: looseText,
      points: z.number().catch(0),
    }),
  ),
});

export async function search(query: string, access: Access): Promise<Hit[]> {
  const base = baseOf(access.env.HACKER_NEWS_BASE_URL, "https://hn.algolia.com");
  const url = `${base}/api/v1/search?${new URLSearchParams({ query, tags: "story", hitsPerPage: `${HITS_WANTED}` })}`;
  const { hits } = await fetchJson({ site: "Hacker News", url }, replySchema, access);
  return hits.map(({ objectID, title, url, author, story_text, created_at, points }) => {
    const text = htmlToText(story_text);
    const hit = { title, snippet: `${points} points. ${text}`, date: dateOf(created_at) };
    if (url) return { ...hit, url };
    const thread = `https://news.ycombinator.com/item?id=${encodeURIComponent(objectID)}`;
    return { ...hit, url: thread, whole: { text, author: author || null, isPart: false } };
  });
}
