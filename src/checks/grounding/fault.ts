import type { Row } from "../../domain/check.js";
import type { SourceText } from "../../domain/item.js";
import type { BlockCode } from "../../domain/words.js";

/** `start` is an offset in the text, or null for what concerns the whole of it. */
export type Fault = Pick<Row, "status"> & {
  code: BlockCode;
  start: number | null;
  values: Record<string, string>;
};

/** A source with its title and text joined, and folded once for every rule that reads it. */
export type Evidence = Pick<SourceText, "id" | "url" | "title" | "own" | "logged" | "may_be_own"> & {
  whole: string;
  /** Its author and its site. */
  byline: string;
};

export function fail(code: BlockCode, start: number | null, values: Fault["values"] = {}): Fault {
  return { status: "fail", code, start, values };
}

export function warn(code: BlockCode, start: number | null, values: Fault["values"] = {}): Fault {
  return { status: "warn", code, start, values };
}

export function nameOf({ title, url, id }: Pick<SourceText, "id" | "url" | "title">): string {
  return title || url || id;
}

export function sentencesOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(/(?:[^\n.!?。！？]|[.!?](?=[\w/])){1,1000}[.!?。！？]?/g)];
}
