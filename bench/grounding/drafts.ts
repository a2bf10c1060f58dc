import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Grounded } from "../../src/domain/check.js";
import type { SourceText } from "../../src/domain/item.js";
import type { Point } from "../../src/domain/topic.js";
import { packagePath } from "../../src/home/package-path.js";

export const DATA = packagePath("../shared/data");

/** Outside words are held as offsets into their source: `passage`, and `{start-end}` in a point's text. */
const draftSchema = z.object({
  language: z.enum(["zh", "en"]),
  title: z.string(),
  judgement: z.string(),
  points: z.array(
    z.object({ text: z.string(), file: z.string(), id: z.string(), passage: z.tuple([z.int(), z.int()]) }),
  ),
  take: z.object({ text: z.string(), retold: z.string() }).optional(),
});

const itemSchema = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string().optional(),
  content: z.string().nullish(),
});

export type Language = z.infer<typeof draftSchema>["language"];
export type Draft = { title: string; language: Language; material: Grounded };

export function readLines(path: string): unknown[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function sourceOf(id: string, title: string, text: string): SourceText {
  return { id, title, text, source: "News", url: null, author: null, teaser: false, own: false };
}

function readItems(file: string): SourceText[] {
  const items = z.array(itemSchema).parse(readLines(join(DATA, file)));
  return items.map(({ id, title, text, content }) => sourceOf(id, title, text ?? content ?? ""));
}

export function readDrafts(): Draft[] {
  const drafts = z.array(draftSchema).parse(readLines(packagePath("bench/grounding/drafts.jsonl")));
  const files = new Set(drafts.flatMap(({ points }) => points.map(({ file }) => file)));
  const items = [...files].flatMap(readItems);

  return drafts.map(({ language, title, judgement, points: cited, take }) => {
    const sources: SourceText[] = [];
    const points: Point[] = [];
    for (const { text, file, id, passage } of cited) {
      const source = items.find((item) => item.id === id);
      if (!source) throw new Error(`${file} does not hold ${id}.`);
      sources.push(source);
      points.push({
        text: text.replace(/\{(\d+)-(\d+)\}/g, (_, start, end) =>
          source.text.slice(Number(start), Number(end)),
        ),
        source_id: id,
        passage: source.text.slice(...passage),
      });
    }
    if (take) {
      sources.push({ ...sourceOf("take", "", take.text), source: "Owner", own: true });
      points.push({ text: take.retold, source_id: "take", passage: take.text });
    }
    const text = [title, judgement, ...points.map((point) => point.text)].join("\n\n");
    const material = {
      text,
      points,
      sources,
      owner_notes: "",
      by_owner: false,
      past_posts: [],
      private_words: [],
    };
    return { title, language, material };
  });
}
