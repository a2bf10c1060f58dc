import { isUnspaced, wordsOf } from "../words.js";
import type { Opening } from "./boilerplate.js";
import { keyTermsOf, type Vector } from "./neighbours.js";

export type Text = { vector: Vector; keyTerms: Vector; chinese: boolean };

type Term = {
  number: number;
  unspaced: boolean;
  weight: number;
  /** How many texts have it. */
  texts: number;
  /** How often the text now being counted has it. */
  times: number;
};

type Count = { terms: Term[]; times: number[]; unspacedShare: number };

type Store = Vector & { filled: number };

/** A Chinese body gives several terms for each word, so its title needs more weight to be heard. */
const TITLE_TIMES = { unspaced: 3, other: 2 };
/** Comparing only the start of a word joins Egypt to Egyptian, and does as much for other languages. */
const ROOT = /^\p{L}{5}/u;
/** Single characters join 夺冠 to 冠军, but say less than a pair does. */
const CHARACTER_WEIGHT = 0.5;
/** Kana and Thai letters are sounds, and mean nothing one by one. */
const CHARACTER = /\p{sc=Han}/gu;
/** A word that no other text has is as often a turn of phrase as a sign of another subject. */
const LONE_WEIGHT = 0.7;
/** A few Chinese texts are too few to tell common words from rare ones. */
const MIN_POPULATION = 30;

/** TF-IDF vectors of length one. A term that only one text has counts towards the length and is dropped. */
export function textsOf(openings: readonly Opening[]): { texts: Text[]; termCount: number } {
  const vocabulary = new Vocabulary();
  const counts = openings.map((opening) => countTerms(opening, vocabulary));

  // Rarity is judged within a script, or everyday Chinese would look rare in an English inbox.
  const unspacedTexts = counts.filter(({ unspacedShare }) => unspacedShare > 0).length;
  let termCount = 0;
  for (const term of vocabulary.terms.values()) {
    const population = Math.max(MIN_POPULATION, term.unspaced ? unspacedTexts : openings.length);
    term.weight *= 1 + Math.log((population + 1) / (term.texts + 1));
    if (term.texts > 1) term.number = termCount++;
    else term.weight *= LONE_WEIGHT;
  }
  // All vectors share two arrays: thousands of small ones are slow to make and to collect.
  const room = counts.reduce((sum, { terms }) => sum + terms.length, 0);
  const store: Store = { terms: new Int32Array(room), weights: new Float32Array(room), filled: 0 };
  const texts = counts.map((count) => {
    const vector = weigh(count, store);
    return { vector, keyTerms: keyTermsOf(vector), chinese: count.unspacedShare > 0.5 };
  });
  return { texts, termCount };
}

class Vocabulary {
  readonly terms = new Map<string, Term>();
  private readonly byWord = new Map<string, Term[]>();

  termsOf(word: string): Term[] {
    const known = this.byWord.get(word);
    if (known) return known;
    const terms = [this.term(ROOT.exec(word)?.[0] ?? word, 1)];
    if (isUnspaced(word)) {
      for (const character of word.match(CHARACTER) ?? [])
        terms.push(this.term(`${character}*`, CHARACTER_WEIGHT));
    }
    this.byWord.set(word, terms);
    return terms;
  }

  private term(name: string, weight: number): Term {
    const term = this.terms.get(name) ?? {
      number: 0,
      unspaced: isUnspaced(name),
      weight,
      texts: 0,
      times: 0,
    };
    this.terms.set(name, term);
    return term;
  }
}

function countTerms({ title, text }: Opening, vocabulary: Vocabulary): Count {
  const terms: Term[] = [];
  const inTitle = wordsOf(title);
  const words = inTitle.concat(wordsOf(text));
  let unspacedWords = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const unspaced = isUnspaced(word);
    if (unspaced) unspacedWords++;
    const titleTimes = unspaced ? TITLE_TIMES.unspaced : TITLE_TIMES.other;
    for (const term of vocabulary.termsOf(word)) {
      if (term.times === 0) terms.push(term);
      term.times += at < inTitle.length ? titleTimes : 1;
    }
  }
  const times = terms.map((term) => term.times);
  for (const term of terms) {
    term.texts++;
    term.times = 0;
  }
  return { terms, times, unspacedShare: unspacedWords / Math.max(1, words.length) };
}

function weigh({ terms, times }: Count, store: Store): Vector {
  const start = store.filled;
  let squares = 0;
  terms.forEach((term, at) => {
    const weight = term.weight * (1 + Math.log(times[at] ?? 1));
    squares += weight * weight;
    if (term.texts === 1) return;
    store.terms[store.filled] = term.number;
    store.weights[store.filled++] = weight;
  });
  const weights = store.weights.subarray(start, store.filled);
  const length = Math.sqrt(squares);
  for (let at = 0; at < weights.length; at++) weights[at] = (weights[at] ?? 0) / length;
  return { terms: store.terms.subarray(start, store.filled), weights };
}
