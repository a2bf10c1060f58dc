import type { Block } from "../../domain/block.js";
import type { Cursor } from "../../domain/source.js";
import type { Instant } from "../../domain/time.js";

export const MOST_ITEMS = 500;
export const TITLE_LENGTH = 120;

/** A section, log entry or commit. It may still hold secrets. */
export type Finding = {
  /** What it is known by within its source, the most lasting first. Only their digests are kept. */
  names: [string, ...string[]];
  /** A log entry, whose text later readings restate with a higher count. */
  counted?: true;
  /** How often this reading saw it, if more than once. */
  times?: number;
  /** Above 0 for a warning or an error. */
  severity?: number;
  /** The file that a section stands in. */
  note?: string;
  /** It is a stranger's article, from this address. */
  clipped?: { url: string | null };
  source: string;
  /** A log's or a commit's is not yet shortened, because half a secret would no longer be recognised. */
  title: string;
  text: string;
  page_starts?: number[];
  author: string | null;
  published_at: Instant;
};

/** What the notes, the logs or the commits gave, those to keep first. `passed` counts the ones left out. */
export type Findings = { found: Finding[]; passed: number; cursor: Cursor; skipped: Block[] };

export function newestFirst(a: Finding, b: Finding): number {
  return Date.parse(b.published_at) - Date.parse(a.published_at);
}

/** As many as there is room for, in their order. Errors are kept first, and then those nearest the front. */
export function gravestOf<T extends { severity?: number }>(list: readonly T[], room: number): T[] {
  const kept = new Set(list.toSorted((a, b) => (b.severity ?? 0) - (a.severity ?? 0)).slice(0, room));
  return list.filter((one) => kept.has(one));
}
