import type { Key } from "../../src/domain/words.js";
import { type Button, bold, inRows, type Line } from "./view.js";
import type { Wording } from "./wording.js";

export const MOST_LINES = 10;
const MOST_TOPIC_BUTTONS = 12;

/** A heading and its lines, or nothing where there are none. */
export function section(heading: Key, lines: readonly Line[], words: Wording, most = MOST_LINES): Line[] {
  if (lines.length === 0) return [];
  const more = lines.length > most ? [words.say("and-more", { count: lines.length - most })] : [];
  return ["", bold(words.say(heading)), ...lines.slice(0, most), ...more];
}

export function openButtons(ids: readonly (number | null)[]): Button[][] {
  const topics = [...new Set(ids)].filter((id) => id !== null).slice(0, MOST_TOPIC_BUTTONS);
  return inRows(
    topics.map((topic_id) => ({ label: `#${topic_id}`, request: { type: "show", topic_id } })),
    4,
  );
}
