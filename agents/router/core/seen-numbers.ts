// The owner is warned once of a number that a draft has worked out, and again only if its sentence changes.
import { MOST_WARNINGS, type Row, warningsIn } from "../../../src/domain/check.js";
import type { Publication } from "../../../src/domain/publication.js";
import { sentences } from "../../../src/text/clip.js";
import { fingerprintOf } from "../../../src/text/passage.js";
import type { Turn } from "../turn.js";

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

export function noteNumbersSeen(turn: Turn, topic_id: number, rows: readonly Row[], text: string): void {
  const topic = turn.topics.get(topic_id);
  const marks = warningsIn(rows)
    .slice(0, MOST_WARNINGS)
    .flatMap((row) => marksOf(row, text));
  if (topic && marks.length > 0)
    turn.topics.put({ ...topic, numbers_seen: [...new Set([...(topic.numbers_seen ?? []), ...marks])] });
}

export function withoutNumbersSeen(turn: Turn, topic_id: number, rows: readonly Row[], text: string): Row[] {
  const seen = turn.topics.get(topic_id)?.numbers_seen ?? [];
  return rows.filter((row) => {
    const marks = marksOf(row, text);
    return marks.length === 0 || !marks.every((mark) => seen.includes(mark));
  });
}
