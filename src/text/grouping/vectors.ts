import { isUnspaced } from "../words.js";
import type { Wording } from "./boilerplate.js";

/** Weights by term number. */
export type Vector = Map<number, number>;

type Term = { number: number; texts: number; unspaced: boolean; weight: number };

const TITLE_TIMES = 2;
/** Single characters join 夺冠 to 冠军, but say less than a pair does. */
const CHARACTER_WEIGHT = 0.5;
/** Below one, so that the words common to a big story are not drowned by each text's rare ones. */
const RARITY_POWER = 0.8;
/** A few Chinese texts are too few to tell common words from rare ones. */
const MIN_POPULATION = 30;

/** TF-IDF vectors of length one. A term that only one text has counts towards the length and is dropped. */
export function vectorsOf(wordings: readonly Wording[]): Vector[] {
  const terms = new Map<string, Term>();
  const counts = wordings.map((wording) => countTerms(wording, terms));

  // Rarity is judged within a script, or everyday Chinese would look rare in an English inbox.
  const unspacedTexts = wordings.filter(({ title, text }) => title.some(isUnspaced) || text.some(isUnspaced));
  for (const term of terms.values()) {
    const population = Math.max(MIN_POPULATION, term.unspaced ? unspacedTexts.length : wordings.length);
    term.weight *= (1 + Math.log((population + 1) / (term.texts + 1))) ** RARITY_POWER;
  }
  return counts.map(weigh);
}

function countTerms({ title, text }: Wording, terms: Map<string, Term>): Map<Term, number> {
  const counts = new Map<Term, number>();

  function count(name: string, times: number, weight: number): Term {
    let term = terms.get(name);
    if (!term) {
      term = { number: terms.size, texts: 0, unspaced: isUnspaced(name), weight };
      terms.set(name, term);
    }
    const before = counts.get(term) ?? 0;
    if (before === 0) term.texts++;
    counts.set(term, before + times);
    return term;
  }

  function countWord(word: string, times: number): void {
    if (!count(word, times, 1).unspaced) return;
    for (const character of word) count(`${character}*`, times, CHARACTER_WEIGHT);
  }

  for (const word of title) countWord(word, TITLE_TIMES);
  for (const word of text) countWord(word, 1);
  return counts;
}

function weigh(counts: Map<Term, number>): Vector {
  let squares = 0;
  for (const [term, times] of counts) squares += (term.weight * (1 + Math.log(times))) ** 2;
  const length = Math.sqrt(squares);
  const vector: Vector = new Map();
  for (const [term, times] of counts) {
    if (term.texts > 1) vector.set(term.number, (term.weight * (1 + Math.log(times))) / length);
  }
  return vector;
}

export function dot(a: Vector, b: Vector): number {
  if (a.size > b.size) return dot(b, a);
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}
