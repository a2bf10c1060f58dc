import { Blocked } from "../domain/block.js";

/** docs/limits.md states these. */
export const DOCUMENT_MEGABYTES = 20;
export const MOST_PAGES = 300;
export const MOST_CHARACTERS = 500_000;
export const DOCUMENT_SECONDS = 60;

export function tooLong(name: string): Blocked {
  return new Blocked("document-too-long", { name, most: `${MOST_CHARACTERS}` });
}
