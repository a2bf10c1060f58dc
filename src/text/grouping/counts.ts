import { Tally } from "../tally.js";
import type { Vector } from "./neighbours.js";

const MOST_TIMES = 255;

/** How often each text has each term, in flat arrays. Terms are numbered as they first come. */
export class TermCounts {
  /** `weights` and `holders` are indexed by a term's number. `holders` counts the texts that have the term. */
  readonly weights: Float32Array;
  readonly holders: Int32Array;
  termCount = 0;

  /** The number of each code's term, plus one, since a tally cannot hold a zero. */
  private readonly numbers = new Tally();
  private readonly lastEntry: Int32Array;
  private readonly entries: { count: number; term: Int32Array; times: Uint8Array };
  private readonly starts = [0];
  private start = 0;

  /** The factor on a term's weight, indexed by how many times a text has the term. */
  private readonly byTimes: Float32Array;

  /**
   * `room` is the most terms that all texts can have. The system gives memory only to the part that is filled.
   * `once` is the count that stands for one whole use of a word.
   */
  constructor(room: number, once = 1) {
    this.byTimes = new Float32Array(MOST_TIMES + 1).map((_, times) =>
      times < once ? times / once : 1 + Math.log(times / once),
    );
    this.weights = new Float32Array(room);
    this.holders = new Int32Array(room);
    this.lastEntry = new Int32Array(room);
    this.entries = { count: 0, term: new Int32Array(room), times: new Uint8Array(room) };
  }

  /** A term's number. One that stands for several words takes the least of their weights. */
  termFor(code: number, weight: number): number {
    let term = this.numbers.get(code) - 1;
    if (term === -1) {
      term = this.termCount++;
      this.numbers.add(code, this.termCount);
      this.weights[term] = weight;
    }
    if (weight < (this.weights[term] ?? 0)) this.weights[term] = weight;
    return term;
  }

  add(term: number, times: number): void {
    const { entries } = this;
    if (entries.count === entries.term.length) return;
    let entry = this.lastEntry[term] ?? 0;
    if (entry < this.start || this.holders[term] === 0) {
      entry = entries.count++;
      entries.term[entry] = term;
      this.lastEntry[term] = entry;
      this.holders[term] = (this.holders[term] ?? 0) + 1;
    }
    entries.times[entry] = Math.min(MOST_TIMES, (entries.times[entry] ?? 0) + times);
  }

  endText(): void {
    this.start = this.entries.count;
    this.starts.push(this.start);
  }

  /**
   * A vector of length one for each text, by `weights` as they now are. A term that is not `isShared` counts towards
   * the length and is dropped, and the others are numbered anew.
   */
  vectors(isShared: (term: number) => boolean, mostTerms: number): { vectors: Vector[]; termCount: number } {
    let termCount = 0;
    const numbers = new Int32Array(this.termCount).map((_, term) => (isShared(term) ? termCount++ : -1));
    // All vectors share two arrays: thousands of small ones are slow to make and to collect.
    // The terms overwrite the entries that have been read, so this can be called only once.
    const store = { terms: this.entries.term, weights: new Float32Array(this.entries.count) };
    let filled = 0;
    const vectors = this.starts.slice(1).map((end, text) => {
      const from = filled;
      filled = this.weigh(this.starts[text] ?? 0, end, numbers, store, from);
      if (filled - from > mostTerms) filled = keepHeaviest(store, from, filled, mostTerms);
      return { terms: store.terms.subarray(from, filled), weights: store.weights.subarray(from, filled) };
    });
    return { vectors, termCount };
  }

  private weigh(
    start: number,
    end: number,
    numbers: Int32Array,
    { terms, weights }: Vector,
    from: number,
  ): number {
    let filled = from;
    let squares = 0;
    for (let entry = start; entry < end; entry++) {
      const term = this.entries.term[entry] ?? 0;
      const weight = (this.weights[term] ?? 0) * (this.byTimes[this.entries.times[entry] ?? 1] ?? 1);
      squares += weight * weight;
      if (numbers[term] === -1) continue;
      terms[filled] = numbers[term] ?? 0;
      weights[filled++] = weight;
    }
    const length = Math.sqrt(squares);
    for (let at = from; at < filled; at++) weights[at] = (weights[at] ?? 0) / length;
    return filled;
  }
}

/** The lighter terms of a long text are those that any text has. Leaving them out bounds the memory for each. */
function keepHeaviest({ terms, weights }: Vector, from: number, to: number, count: number): number {
  const least = weights.slice(from, to).sort().at(-count) ?? 0;
  let filled = from;
  for (let at = from; at < to; at++) {
    if ((weights[at] ?? 0) < least) continue;
    terms[filled] = terms[at] ?? 0;
    weights[filled++] = weights[at] ?? 0;
  }
  return filled;
}
