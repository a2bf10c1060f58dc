import { z } from "zod";
import type { Block } from "./block.js";
import { blockSchema } from "./block-schema.js";
import type { SourceText } from "./item.js";
import type { Point } from "./topic.js";
import type { BlockCode } from "./words.js";

/** Replaces the text from `start` to `end`, in UTF-16 units of the text that was checked. */
const editSchema = z.object({ start: z.int().min(0), end: z.int().min(0), text: z.string() });
export type Edit = z.infer<typeof editSchema>;

/** One finding. Like a block, `finding` names its words in `locales/`: the problem, and how to fix it. */
export const rowSchema = z.object({
  checker: z.string(),
  status: z.enum(["pass", "fail", "warn", "unchecked"]),
  /** Counted from the file's first line. */
  line: z.int().nullable(),
  finding: blockSchema,
  /** For a fault that repeats: the line of every occurrence, the first included. */
  lines: z.array(z.int()).optional(),
  /** The fix, where code knows it for certain. */
  edits: z.array(editSchema).optional(),
});
export type Row = z.infer<typeof rowSchema>;

/**
 * Something that one checker noticed in another's field. It does not become a row: the Router asks the other checker to
 * look again.
 */
const doubtSchema = z.object({
  checker: z.string(),
  line: z.int(),
  quote: z.string(),
  finding: blockSchema,
});
export type Doubt = z.infer<typeof doubtSchema>;

export const findingsSchema = z.object({
  rows: z.array(rowSchema),
  /** In a doubt, `checker` names the checker that should look again, and not the one that raised it. */
  doubts: z.array(doubtSchema).default([]),
  /** A part of its work could not be done, so the verdict cannot be a pass. */
  incomplete: z.boolean().default(false),
});
export type Findings = z.infer<typeof findingsSchema>;

/** A Markdown text to check, with LF line ends and no byte-order mark. */
export type Checked = {
  text: string;
  /** `page` was made from a web page, and has no front matter to judge. `draft` is the desk's own. */
  origin: "file" | "paste" | "page" | "platform" | "draft";
  was_document?: boolean;
  /** The owner's articles go only to sites that are built from Markdown files, and few of those draw callouts. */
  is_for_sites_only?: boolean;
  /** The desk is to publish it, and then makes Obsidian's marks plain and adds the fields that a site needs. */
  for_desk?: boolean;
  /** Where its relative links lead: the file's path on this machine, or the page's address. */
  path: string | null;
  url: string | null;
  /** A `draft` that is the owner's own Markdown, on its way into the blog's folder as it was written. */
  for_blog?: boolean;
};

/** A text, and all that it may rest on. */
export type Grounded = {
  /** Its title, body and summary, without the credits that code adds. */
  text: string;
  /** A core draft's points. An adaptation has none. */
  points: Point[];
  /** The owner's take and notes are among them, marked `own`. */
  sources: SourceText[];
  /** Other words of the owner's that a fact or an experience may rest on: their memory. */
  owner_notes: string;
  /** The owner wrote the text, so it is its own source. */
  by_owner: boolean;
  /** The owner's posts on other topics, and with a title those from before the desk. */
  past_posts: { topic_id: number | null; title?: string; text: string }[];
  private_words: string[];
};

/** Where a draft or an adaptation stands in the check stage. */
export type Check = {
  /** Checkers that have not answered yet. */
  awaited: string[];
  rows: Row[];
  /** How often its author has had it back. */
  returns: number;
  /** The change that the owner asked for, which a repair must not undo. */
  instruction?: string;
  /** The owner let its failures pass. */
  overridden: boolean;
};

export function failures(rows: readonly Row[]): Row[] {
  return rows.filter(({ status }) => status === "fail");
}

/** How many warnings a draft's message shows. */
export const MOST_WARNINGS = 4;

/** What is left for the owner to judge. A view that is put in their mouth comes first. */
export function warningsIn(rows: readonly Row[]): Row[] {
  const rankOf = ({ finding }: Row): number => Number(finding.code === "view-suggested");
  return rows
    .filter(({ status }) => status === "warn" || status === "unchecked")
    .sort((a, b) => rankOf(b) - rankOf(a));
}

export function holdsSecret(rows: readonly Row[]): boolean {
  return rows.some(({ finding }) => finding.code === "secret-in-text");
}

export function hasPassed(check: Check): boolean {
  return check.awaited.length === 0 && (check.overridden || failures(check.rows).length === 0);
}

export const GROUNDING = "checker-grounding";

/**
 * Stands in `Check.awaited` from when a text has passed the rules until the model has read it, together with its
 * topic's other texts.
 */
export const CLAIMS = "claims";

/** What only the model's check finds. */
const JUDGED: readonly BlockCode[] = [
  "claims-checked",
  "claim-unsupported",
  "experience-invented",
  "view-suggested",
  "only-restates",
];

/** What the rules can only suspect, and the model's check settles. */
const SUSPECTED: readonly BlockCode[] = [
  "name-unmatched",
  "view-unmatched",
  "experience-unmatched",
  "experience-translated",
];

/** The rows that came from the model's check, or null if no model has judged the text. */
export function judgementIn(rows: readonly Row[]): Row[] | null {
  const judged = rows.filter(({ finding }) => JUDGED.includes(finding.code));
  return judged.some(({ finding }) => finding.code === "claims-checked") ? judged : null;
}

/** The rules' rows and the model's together, without what the model has cleared up. */
export function settled(rows: readonly Row[]): Row[] {
  const isJudged = judgementIn(rows) !== null;
  return rows.filter(({ finding }) => !(isJudged && SUSPECTED.includes(finding.code)));
}

export function notJudged(cause?: Block): Row[] {
  const findings: Block[] = [{ code: "support-not-judged", values: {} }, ...(cause ? [cause] : [])];
  return findings.map((finding) => ({ checker: GROUNDING, status: "unchecked", line: null, finding }));
}

export function newCheck(returns = 0, instruction?: string): Check {
  return { awaited: [GROUNDING], rows: [], returns, overridden: false, ...(instruction && { instruction }) };
}

/** The ids of the sources that hold the owner's own text, and all that they have asked for in a piece. */
export const OWN_TEXT = "own-text";
export const OWN_WISHES = "own-wishes";
