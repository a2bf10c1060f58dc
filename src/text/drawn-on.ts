// A long piece's points name only a section and a passage, so what a cut has taken along is told by its words.
import type { SourceText } from "../domain/item.js";
import type { Point } from "../domain/topic.js";
import { sentencesBeyond } from "./clip.js";
import { languageOf } from "./language.js";
import { paragraphsOf } from "./parts.js";
import { overlap, wordsOf } from "./words.js";

/** A word in more paragraphs than this belongs to the piece's subject, and points to no source. */
const MOST_HOLDERS = 3;
const LEAST_SHARED = 3;
/** A paragraph still draws on a source if it has this share of what the closest one had. */
const STILL_DRAWN_ON = 0.4;
/** New sentences that share this much with the removed ones reword them. */
const REWORDED = 0.3;

type Source = Pick<SourceText, "id" | "source" | "author" | "url">;

function wordsByParagraph(text: string): Set<string>[] {
  return paragraphsOf(text).map((paragraph) => new Set(wordsOf(paragraph)));
}

/**
 * The points that still have a place once `before` has become `after`. In doubt a point stays, since a missing credit is
 * worse than one too many.
 */
export function pointsDrawnOn(
  points: readonly Point[],
  sources: readonly Source[],
  before: string,
  after: string,
): Point[] {
  if (before === after || languageOf(before) !== languageOf(after)) return [...points];
  const [was, is] = [wordsByParagraph(before), wordsByParagraph(after)];
  const removed = sentencesBeyond(before, after);
  const added = paragraphsOf(after).map((one) => new Set(wordsOf(sentencesBeyond(one, before).join(" "))));

  return points.filter(({ source_id, text: section }) => {
    const { source, author, url } = sources.find(({ id }) => id === source_id) ?? {};
    const names = [source, author, url].flatMap((name) => name || []);
    if (names.some((name) => after.includes(name))) return true;
    const passages = points
      .filter((other) => other.source_id === source_id && other.text === section)
      .map(({ passage }) => passage);
    const traces = [...new Set(wordsOf([...passages, ...names].join("\n")))].filter(
      (word) => was.filter((words) => words.has(word)).length <= MOST_HOLDERS,
    );
    const closest = (paragraphs: Set<string>[]): number =>
      Math.max(0, ...paragraphs.map((words) => traces.filter((word) => words.has(word)).length));
    const isNamed = names.some((name) => before.includes(name));
    if ((!isNamed && closest(was) < LEAST_SHARED) || closest(is) >= STILL_DRAWN_ON * closest(was))
      return true;
    const cut = new Set(
      removed
        .map(wordsOf)
        .filter((words) => words.some((word) => traces.includes(word)))
        .flat(),
    );
    return added.some((words) => overlap(cut, words) >= REWORDED);
  });
}
