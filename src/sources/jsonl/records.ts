import { Blocked, describeError } from "../../domain/block.js";

export type JsonRecord = {
  /** Its line, or its place in an array, from 1. */
  number: number;
  /** With its keys in lower case; undefined where it is not an object. */
  fields: Record<string, unknown> | undefined;
  /** It holds the sign that stands for a letter which could not be decoded. */
  hasLostLetter: boolean;
};

/** Whether a text is one JSON array of records, as many programs export them, rather than a record on each line. */
export function isJsonArray(text: string): boolean {
  return /^\s*\[\s*(\{|\]\s*$)/.test(text);
}

/** The records of JSON Lines, or of a JSON array. */
export function* recordsIn(text: string, address: string): Generator<JsonRecord> {
  if (isJsonArray(text)) {
    for (const [index, value] of arrayIn(text, address).entries()) {
      const fields = fieldsOf(value);
      const hasLostLetter = Object.values(fields ?? {}).some(
        (field) => typeof field === "string" && field.includes("\uFFFD"),
      );
      yield { number: index + 1, fields, hasLostLetter };
    }
    return;
  }
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    yield { number: index + 1, fields: fieldsOn(line), hasLostLetter: line.includes("\uFFFD") };
  }
}

function arrayIn(text: string, address: string): unknown[] {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new Blocked("json-array-damaged", { address, cause: describeError(error).slice(0, 200) });
  }
}

function fieldsOn(line: string): JsonRecord["fields"] {
  try {
    return fieldsOf(JSON.parse(line.trim()));
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown): JsonRecord["fields"] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}
