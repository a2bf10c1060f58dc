import { overlap, wordsOf } from "./words.js";

/** A paragraph this like one that was there before has only been corrected. */
const SAME_PARAGRAPH = 0.7;
/** A paragraph is compared only with a few that share its rarest words, so a long note takes linear time. */
const RAREST_WORDS = 4;
const COMPARED_PER_WORD = 8;

/** The paragraphs of `now` that are neither in `before`, nor corrections of one there. */
export function addedParagraphs(before: string, now: string): string[] {
  const [old, current] = [new Set(before.split(/\n+/)), new Set(now.split(/\n+/))];
  const goneByWord = new Map<string, Set<string>[]>();
  for (const paragraph of old) {
    if (current.has(paragraph)) continue;
    const words = new Set(wordsOf(paragraph));
    for (const word of words) {
      const holders = goneByWord.get(word) ?? [];
      holders.push(words);
      goneByWord.set(word, holders);
    }
  }
  return [...current].filter((paragraph) => {
    if (old.has(paragraph)) return false;
    const words = new Set(wordsOf(paragraph));
    const likeliest = [...words]
      .map((word) => goneByWord.get(word) ?? [])
      .filter((holders) => holders.length > 0)
      .sort((a, b) => a.length - b.length)
      .slice(0, RAREST_WORDS)
      .flatMap((holders) => holders.slice(0, COMPARED_PER_WORD));
    return words.size > 0 && !likeliest.some((gone) => overlap(words, gone) >= SAME_PARAGRAPH);
  });
}
