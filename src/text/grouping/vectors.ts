import { codeOf } from "../codes.js";
import { everydayness } from "../dictionary/everyday.js";
import { isUnspaced, wordsOf } from "../words.js";
import { TermCounts } from "./counts.js";
import { keyTermsOf, type Vector } from "./neighbours.js";
import { lengthOf, type Opening } from "./opening.js";

export type Text = { opening: Opening; vector: Vector; keyTerms: Vector; words: number };

/** A Chinese body gives several terms for each word, so its title needs more weight to be heard. */
const TITLE_TIMES = { unspaced: 8, other: 2 };
const ONCE = { unspaced: 1, other: 1 };
/**
 * Words are compared by their first letters, which joins Thai to Thailand in any language. A short root also joins
 * unrelated words, so it weighs less.
 */
const ROOT_LETTERS = 7;
const SHORT_ROOT = { letters: 4, weight: 0.4, kind: 1 };
/** Single characters join 夺冠 to 冠军, but say less than a pair does. */
const CHARACTER = { weight: 0.5, kind: 2 };
/** Everyday words weigh up to this much less. "Report" may be as rare in a day's headlines as a name is, but says less. */
const EVERYDAY_DISCOUNT = 0.3;
/** A word that no other text has weighs less, since it is as often a turn of phrase as a sign of another subject. */
const LONE_WEIGHT = 0.7;
const MOST_TERMS = { chinese: 160, other: 96 };
/** Rarity is measured as if there were at least this many texts, since fewer cannot tell common words from rare ones. */
export const MIN_POPULATION = 30;

const NO_TERMS: Vector = { terms: new Int32Array(), weights: new Float32Array() };

export function weightOf(word: string): number {
  return 1 - EVERYDAY_DISCOUNT * everydayness(word);
}

class Counter {
  /** Working out a word's terms costs more than looking them up. Pairs of characters are too many to keep so. */
  private readonly known = new Map<string, number[]>();

  constructor(
    private readonly counts: TermCounts,
    private readonly chinese: boolean,
  ) {}

  /** Returns how many words the text has. */
  countText({ title, text }: Opening): number {
    const words = this.countWords(wordsOf(title), TITLE_TIMES) + this.countWords(wordsOf(text), ONCE);
    this.counts.endText();
    return words;
  }

  private countWords(words: readonly string[], times: typeof ONCE): number {
    for (let at = 0; at < words.length; at++) {
      const word = words[at] ?? "";
      if (!isUnspaced(word)) this.countWord(word, times.other);
      // In an English text, a few characters would give more terms than all its words do.
      else if (this.chinese) this.countPair(word, times.unspaced);
    }
    return words.length;
  }

  private countWord(word: string, times: number): void {
    const terms = this.known.get(word) ?? this.learn(word);
    for (let at = 0; at < terms.length; at++) this.counts.add(terms[at] ?? 0, times);
  }

  private learn(word: string): number[] {
    const { counts } = this;
    const weight = weightOf(word);
    // A figure's start says nothing of it.
    const isFigure = /^\d/.test(word);
    const terms = [counts.termFor(codeOf(word, isFigure ? word.length : ROOT_LETTERS), weight)];
    if (word.length >= SHORT_ROOT.letters && !isFigure) {
      terms.push(
        counts.termFor(codeOf(word, SHORT_ROOT.letters, SHORT_ROOT.kind), weight * SHORT_ROOT.weight),
      );
    }
    this.known.set(word, terms);
    return terms;
  }

  private countPair(pair: string, times: number): void {
    const { counts } = this;
    counts.add(counts.termFor(codeOf(pair), 1), times);
    for (const character of pair) {
      // Kana and Thai letters are sounds, and mean nothing one by one.
      if (character < "\u3400") continue;
      counts.add(
        counts.termFor(codeOf(character, character.length, CHARACTER.kind), CHARACTER.weight),
        times,
      );
    }
  }
}

/** TF-IDF vectors of length one. */
export function textsOf(
  openings: readonly Opening[],
  chinese: boolean,
): { texts: Text[]; termCount: number } {
  const counts = new TermCounts(2 * lengthOf(openings));
  const counter = new Counter(counts, chinese);
  const lengths = openings.map((opening) => counter.countText(opening));

  const population = Math.max(MIN_POPULATION, openings.length);
  const { weights, holders } = counts;
  for (let term = 0; term < counts.termCount; term++) {
    const rarity = 1 + Math.log((population + 1) / ((holders[term] ?? 0) + 1));
    weights[term] = (weights[term] ?? 0) * rarity * (holders[term] === 1 ? LONE_WEIGHT : 1);
  }
  const { vectors, termCount } = counts.vectors(
    (term) => holders[term] !== 1,
    chinese ? MOST_TERMS.chinese : MOST_TERMS.other,
  );
  const texts = openings.map((opening, at) => {
    const vector = vectors[at] ?? NO_TERMS;
    return { opening, words: lengths[at] ?? 0, vector, keyTerms: keyTermsOf(vector) };
  });
  return { texts, termCount };
}
