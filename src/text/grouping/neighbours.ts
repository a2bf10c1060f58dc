import type { Vector } from "./vectors.js";

/** These three bound the work of one search, whatever the size of the inbox. */
const KEY_TERMS = 20;
const HOLDERS_PER_TERM = 16;
const NEIGHBOURS = 3;

const NONE = -1;

/** `likeness` counts key terms alone. */
export type Neighbour<Holder> = { holder: Holder; likeness: number };

/** The heaviest terms of a vector, by which it is filed and looked for. */
export function keyTermsOf(vector: Vector): Vector {
  const { terms, weights } = vector;
  if (terms.length <= KEY_TERMS) return vector;
  const kept = highest(
    terms.map((_, at) => at),
    weights,
    KEY_TERMS,
  );
  return { terms: kept.map((at) => terms[at] ?? 0), weights: kept.map((at) => weights[at] ?? 0) };
}

/** Finds the holders of like key terms. Each term has a chain of entries in flat arrays, newest first. */
export class NeighbourIndex<Holder> {
  private readonly holders: Holder[] = [];
  private readonly scores: number[] = [];
  private readonly newestEntry: Int32Array;
  private readonly entries: { count: number; holder: Int32Array; weight: Float32Array; older: Int32Array };

  constructor(termCount: number, holderCount: number) {
    const room = holderCount * KEY_TERMS;
    this.newestEntry = new Int32Array(termCount).fill(NONE);
    this.entries = {
      count: 0,
      holder: new Int32Array(room),
      weight: new Float32Array(room),
      older: new Int32Array(room),
    };
  }

  add(holder: Holder, { terms, weights }: Vector): void {
    const { entries, newestEntry } = this;
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] ?? 0;
      entries.holder[entries.count] = this.holders.length;
      entries.weight[entries.count] = weights[at] ?? 0;
      entries.older[entries.count] = newestEntry[term] ?? NONE;
      newestEntry[term] = entries.count++;
    }
    this.holders.push(holder);
    this.scores.push(0);
  }

  nearest({ terms, weights }: Vector): Neighbour<Holder>[] {
    const { entries, scores } = this;
    const met: number[] = [];
    for (let at = 0; at < terms.length; at++) {
      let entry = this.newestEntry[terms[at] ?? 0] ?? NONE;
      for (let seen = 0; seen < HOLDERS_PER_TERM && entry !== NONE; seen++) {
        const place = entries.holder[entry] ?? 0;
        const score = scores[place] ?? 0;
        if (score === 0) met.push(place);
        scores[place] = score + (weights[at] ?? 0) * (entries.weight[entry] ?? 0);
        entry = entries.older[entry] ?? NONE;
      }
    }
    const neighbours = highest(met, scores, NEIGHBOURS).map((place) => ({
      holder: this.holders[place] as Holder,
      likeness: scores[place] ?? 0,
    }));
    for (const place of met) scores[place] = 0;
    return neighbours;
  }
}

/** The `count` places with the highest scores, best first. Most fail one comparison, so this beats sorting. */
function highest(places: readonly number[], scores: readonly number[], count: number): number[] {
  const best: number[] = [];
  for (const place of places) {
    const score = scores[place] ?? 0;
    let rank = best.length;
    for (; rank > 0; rank--) {
      const above = best[rank - 1] ?? 0;
      if ((scores[above] ?? 0) >= score) break;
      if (rank < count) best[rank] = above;
    }
    if (rank < count) best[rank] = place;
  }
  return best;
}
