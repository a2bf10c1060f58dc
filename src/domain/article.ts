import { z } from "zod";
import { documentTextSchema } from "./attachment.js";
import type { Block } from "./block.js";
import { type Checked, type Doubt, type Findings, GROUNDING, type Row } from "./check.js";
import type { SourceText } from "./item.js";
import type { About } from "./talk.js";
import type { Instant } from "./time.js";
import type { Key } from "./words.js";

export const articleCheckers = ["checker-text", "checker-links", "checker-taxonomy"];

/** In characters. It is far above any post, and keeps whole books out. */
export const LONGEST_ARTICLE = 1_000_000;

/** An article as it was handed over, line ends and byte-order mark included. */
export const manuscriptSchema = z.object({
  name: z.string(),
  text: z.string(),
  origin: z.enum(["file", "paste", "page", "platform", "draft"]),
  /** Where the owner keeps it, if its origin is a platform. */
  platform: z.string().optional(),
  path: z.string().nullable().default(null),
  url: z.string().nullable().default(null),
  /** Set if the article is a page on that platform which can be published in place. */
  page_id: z.string().nullable().default(null),
  /** It was a PDF or a Word file, which cannot have front matter. */
  was_document: z.boolean().optional(),
  /** It was read from a folder of notes, and not from among a site's posts. */
  is_from_notes: z.boolean().optional(),
});
export type Manuscript = z.infer<typeof manuscriptSchema>;

export function manuscriptOfDocument(name: string, text: string): Manuscript {
  return {
    name,
    text,
    origin: "file",
    was_document: true,
    path: null,
    url: null,
    page_id: null,
  };
}

/** A corrected copy of a PDF or a Word file is Markdown, and is named so. */
export function nameOfCopy({ name, was_document }: Manuscript): string {
  return was_document ? name.replace(/(\.(pdf|docx|md))?$/i, ".md") : name;
}

/** What is left of a text once all that is private has gone. `remarks` tell the owner what went. */
export const screenedTextSchema = z.object({
  text: z.string(),
  remarks: z.array(z.custom<Key>((key) => typeof key === "string")),
});
export type ScreenedText = z.infer<typeof screenedTextSchema>;

/** An upload as a source. Unlike an article to check, it leaves out its private parts and its comments. */
export const asMaterialSchema = documentTextSchema.extend(screenedTextSchema.shape);
export type AsMaterial = z.infer<typeof asMaterialSchema>;

/** Where and when an article is to go out, as far as its owner has said. */
export type Destination = { platforms?: string[]; at?: Instant };

export type Article = Manuscript & {
  destination?: Destination;
  /** If it is a note in a folder that the desk follows: one of the items that the note is stored as. */
  section_id?: string;
  /** For an upload, until it is known what it is for. */
  as_material?: AsMaterial;
  /** The item that an upload has become. Taking that back takes the upload along. */
  item_id?: string;
  /** The text that an upload may be meant to replace. */
  replaces?: About;
  /** The outside agent that had it checked. Its report goes there, and not to the chat. */
  agent?: string;
  /** Why an upload cannot be checked, though it can be material. */
  refusal?: Block;
  id: number;
  /** The topic whose draft it is, or that it has become. */
  topic_id: number | null;
  /** The version of that draft which it was read from or became. After a newer one, its buttons are out of date. */
  draft_version: number | null;
  is_draft: boolean;
  /** A corrected copy has taken its place. */
  superseded: boolean;
  /** For a corrected copy: the first text, which is what a Notion page still says. */
  page_text: string | null;
  offline: boolean;
  /** It is checked as the file that it is, and not as the desk would publish it. */
  as_written?: boolean;
  /** It is also held against these, as if a model had written it from them. */
  against?: SourceText[];
  /** The owner's own checker skills, as they were when its check began. */
  own_checkers?: string[];
  stage: "kept" | "checking" | "second-look" | "checked";
  /** Each checker's own findings, or why it has none. */
  results: Record<string, Findings | { block: Block }>;
  second_looks: Record<string, Row[]>;
  created_at: Instant;
};

export type Verdict = "passed" | "failed" | "incomplete";

export function withPlainLineEnds(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function toChecked({ text, origin, path, url, was_document }: Manuscript): Checked {
  return { text: withPlainLineEnds(text), origin, path, url, was_document };
}

function covers(rows: readonly Row[], line: number): boolean {
  return rows.some(
    (row) => row.status !== "pass" && row.status !== "unchecked" && (row.lines ?? [row.line]).includes(line),
  );
}

/** Doubts about a passage that its own checker passed, each with the checker that raised it. */
export function openDoubts({ results }: Article): (Doubt & { from: string })[] {
  return Object.entries(results).flatMap(([from, result]) =>
    ("doubts" in result ? result.doubts : []).flatMap((doubt) => {
      const doubted = results[doubt.checker];
      return doubted && "rows" in doubted && !covers(doubted.rows, doubt.line) ? [{ ...doubt, from }] : [];
    }),
  );
}

function rowsOf({ results, second_looks }: Article, checker: string): Row[] {
  const result = results[checker];
  if (result && "block" in result) {
    return [{ checker, status: "unchecked", line: null, finding: result.block }];
  }
  const rows = [...(result?.rows ?? []), ...(second_looks[checker] ?? [])];
  return rows.length > 0
    ? rows
    : [{ checker, status: "pass", line: null, finding: { code: "all-clear", values: {} } }];
}

/** Where two checkers still differ after a second look, both views are shown and neither is overruled. */
function disagreements(article: Article): Row[] {
  return openDoubts(article)
    .filter(({ checker, line }) => !covers(article.second_looks[checker] ?? [], line))
    .flatMap(({ from, checker, line, finding }): Row[] => [
      { checker: from, status: "warn", line, finding },
      {
        checker,
        status: checker in article.second_looks ? "pass" : "unchecked",
        line,
        finding: { code: checker in article.second_looks ? "looked-again" : "no-second-look", values: {} },
      },
    ]);
}

const order: Row["status"][] = ["fail", "warn", "unchecked", "pass"];

/** The checkers' rows as one table, failures first. No row is changed. */
export function tableOf(article: Article): { verdict: Verdict; rows: Row[]; stopped: string[] } {
  const checkers = [
    ...articleCheckers,
    ...(article.against ? [GROUNDING] : []),
    ...(article.own_checkers ?? []),
  ];
  const rows = [...checkers.flatMap((checker) => rowsOf(article, checker)), ...disagreements(article)];
  rows.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status) || (a.line ?? 0) - (b.line ?? 0));
  const stopped = checkers.filter((checker) => {
    const result = article.results[checker];
    return !result || "block" in result || result.incomplete;
  });
  const failed = rows.some(({ status }) => status === "fail");
  return { verdict: stopped.length > 0 ? "incomplete" : failed ? "failed" : "passed", rows, stopped };
}
