import { join } from "node:path";
import { z } from "zod";
import { checkGrounding } from "../../src/checks/grounding/index.js";
import { failures, type Row } from "../../src/domain/check.js";
import { DATA, type Language, readLines, sourceOf } from "./drafts.js";

const articleSchema = z.object({
  language: z.string(),
  title: z.string(),
  text: z.string(),
  label: z.string(),
});

/** Holds each article in one language against its counterpart in the other, as if a model had written it. */
export async function checkTranslations(language: Language): Promise<{ title: string; failed: Row[] }[]> {
  const articles = z.array(articleSchema).parse(readLines(join(DATA, "bilingual/ntrex.jsonl")));
  const results = [];
  for (const { title, text, label } of articles.filter((one) => one.language === language)) {
    const sources = articles
      .filter((other) => other.label === label && other.language !== language)
      .map((other) => sourceOf(label, other.title, other.text));
    const nothingElse = { points: [], owner_notes: "", by_owner: false, past_posts: [], private_words: [] };
    const rows = await checkGrounding({ text: `${title}\n\n${text}`, sources, ...nothingElse }, {});
    results.push({ title, failed: failures(rows) });
  }
  return results;
}
