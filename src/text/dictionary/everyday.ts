import { table } from "./table.js";

/** Line N holds the English words that about 2^N of the dictionary's entries use. */
const levels = table("everyday", (text) => {
  const lines = text.split("\n");
  const found = new Map<string, number>();
  for (const [level, line] of lines.entries()) {
    for (const word of line.split(" ")) found.set(word, level / (lines.length - 1));
  }
  return found;
});

/** From 0 for a name or a term to 1 for a word such as "show". It takes a word as `wordsOf` gives it. */
export function everydayness(word: string): number {
  return levels().get(word) ?? 0;
}
