import { wordsOf } from "../words.js";

/** An item's words: those of its title, and those of its title and text together. */
export type Words = { title: ReadonlySet<string>; all: ReadonlySet<string> };

export function wordsOfText({ title, text }: { title: string; text: string }): Words {
  const inTitle = wordsOf(title);
  return { title: new Set(inTitle), all: new Set([...inTitle, ...wordsOf(text)]) };
}

export type Match = {
  /** The share of the subject's words that the item has, rare words counting for more. From 0 to 1. */
  coverage: number;
  /** The same, for the title alone. */
  titleCoverage: number;
  /** Near 1 if only this item has the words that matched, near 0 if every item has. */
  rarity: number;
};

/** The coverage from which an item is about a subject, and does not just share a word with it. */
export const FULL_MATCH = 0.7;

/** Returns a search that finds, for a subject, the items that have any of its words. */
export function createSearch<T extends { words: Words }>(
  items: readonly T[],
): (subject: string) => Map<T, Match> {
  // The subjects have a few hundred words, where a Chinese inbox has a million.
  const holders = new Map<string, T[]>();
  function holdersOf(word: string): T[] {
    const found = holders.get(word) ?? items.filter(({ words }) => words.all.has(word));
    holders.set(word, found);
    return found;
  }

  function rarityOf(count: number): number {
    return Math.log(1 + items.length / Math.max(1, count)) / Math.log(1 + items.length);
  }

  return (subject) => {
    const words = [...new Set(wordsOf(subject))].map((word) => {
      const found = holdersOf(word);
      // A word that no item has is often a pair of characters astride two words, and proves little.
      return { word, found, weight: found.length === 0 ? 0.5 : rarityOf(found.length) };
    });
    const total = words.reduce((sum, { weight }) => sum + weight, 0);
    const matches = new Map<T, Match>();
    for (const { word, found, weight } of words) {
      for (const item of found) {
        const match = matches.get(item) ?? { coverage: 0, titleCoverage: 0, rarity: 0 };
        match.coverage += weight / total;
        if (item.words.title.has(word)) match.titleCoverage += weight / total;
        match.rarity = Math.max(match.rarity, weight);
        matches.set(item, match);
      }
    }
    // Common words can make a rare subject: "agent memory" in an inbox full of agents and of memory.
    const full = [...matches.values()].filter(({ coverage }) => coverage >= FULL_MATCH);
    for (const match of full) match.rarity = rarityOf(full.length);
    return matches;
  };
}
