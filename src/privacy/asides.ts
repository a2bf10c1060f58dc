// Speech has no paragraphs, and nor has a hurried message. A private aside at its end must not cost all the rest.
import { sentences } from "../text/clip.js";
import { hasOrder, isOnlyAMark } from "./marks.js";

/** Before a comma, "Private" may as well describe something, so it marks an aside only beside an order. */
const LABEL = /^(?:(?:私事儿?|private)[:：]|私事儿?[,，]|private(?<isDoubtful>,))/i;
/** "That day" and 那天 name a time, and point at nothing that was said. */
const POINTS_BACK =
  /以上|[前上]面|刚才|[这這那](?![天晚周年次时会])|都[别不]|\b(?:above|before|earlier|(?:all|any|none) of|th(?:is|at|ese|ose)\b(?! (?:day|night|morning|evening|week|month|year|time)))\b/i;

function opensAside(sentence: string, line: string): boolean {
  const label = LABEL.exec(sentence);
  return label !== null && (!label.groups?.isDoubtful || hasOrder(line));
}

/**
 * In a message of one line, makes a private paragraph of a sentence that opens with "Private:" or 私事, and of all that
 * follows. If that sentence says nothing of its own, or may speak of what came before, the whole line is marked.
 */
export function withAsideApart(words: string): string {
  const line = words.trim();
  const all = line.includes("\n") ? [] : sentences(line);
  const start = all.findIndex((sentence) => opensAside(sentence, line));
  const opening = all[start];
  if (!opening) return words;
  const aside = all.slice(start).join("");
  const isOfAll = start === 0 || isOnlyAMark(opening) || POINTS_BACK.test(aside);
  return isOfAll ? `🔒 ${line}` : `${all.slice(0, start).join("").trimEnd()}\n\n🔒 ${aside}`;
}
