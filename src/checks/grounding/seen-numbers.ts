// The owner is warned once of a number that a draft has worked out, and again only if its sentence changes.
import { MOST_WARNINGS, type Row, warningsIn } from "../../domain/check.js";
import type { Publication } from "../../domain/publication.js";
import type { Topic } from "../../domain/topic.js";
import { sentences } from "../../text/clip.js";
import { fingerprintOf } from "../../text/passage.js";

/** One for each sentence that holds the number. They are digests, since the sentence's note may be taken back. */
function marksOf({ finding: { code, values } }: Row, text: string): string[] {
  const { number } = values;
  if (code !== "number-worked-out" || !number) return [];
  return sentences(text)
    .filter((sentence) => sentence.includes(number))
    .map((sentence) => fingerprintOf(`${number} ${sentence}`));
}

export function shownWords({ text }: Publication): string {
  return text ? [text.title, text.body, text.summary].join("\n") : "";
}

/** The topic once the owner has been shown this text with these rows. */
export function withNumbersSeen(topic: Topic, rows: readonly Row[], text: string): Topic {
  const marks = warningsIn(rows)
    .slice(0, MOST_WARNINGS)
    .flatMap((row) => marksOf(row, text));
  if (marks.length === 0) return topic;
  return { ...topic, numbers_seen: [...new Set([...(topic.numbers_seen ?? []), ...marks])] };
}

export function withoutNumbersSeen(topic: Topic | undefined, rows: readonly Row[], text: string): Row[] {
  return rows.filter((row) => {
    const marks = marksOf(row, text);
    return marks.length === 0 || !marks.every((mark) => topic?.numbers_seen?.includes(mark));
  });
}
