/** Term numbers, and the weight of each. */
export type Vector = { terms: Int32Array; weights: Float32Array };

/** These two bound the work of one search, whatever the size of the inbox. */
export const KEY_TERMS = 16;
const HOLDERS_PER_TERM = 16;

const NONE = -1;

/** `likeness` counts key terms alone. */
export type Neighbour<Holder> = { holder: Holder; likeness: number };

/** Keeps the few highest scores offered, best first. Most offers fail one comparison, so this beats sorting. */
export class Leaders {
  readonly ids: Int32Array;
  readonly scores: Float32Array;

  constructor(count: number) {
    this.ids = new Int32Array(count);
    this.scores = new Float32Array(count);
  }

  offer(id: number, score: number): void {
    const { ids, scores } = this;
    let rank = scores.length - 1;
    if (score <= (scores[rank] ?? 0)) return;
    for (; rank > 0 && score > (scores[rank - 1] ?? 0); rank--) {
      ids[rank] = ids[rank - 1] ?? 0;
      scores[rank] = scores[rank - 1] ?? 0;
    }
    ids[rank] = id;
    scores[rank] = score;
  }
}

/** The heaviest terms of a vector, by which it is filed and looked for. Spare places have no weight. */
export function keyTermsOf({ terms, weights }: Vector): Vector {
  const heaviest = new Leaders(KEY_TERMS);
  for (let at = 0; at < terms.length; at++) heaviest.offer(terms[at] ?? 0, weights[at] ?? 0);
  return { terms: heaviest.ids, weights: heaviest.scores };
}

/** Finds the holders of like key terms. Each term has a chain of entries in flat arrays, newest first. */
export class NeighbourIndex<Holder> {
  private readonly holders: Holder[] = [];
  private readonly newestEntry: Int32Array;
  private readonly entries: { count: number; holder: Int32Array; weight: Float32Array; older: Int32Array };
  /** Working space, shared by all searches. */
  private readonly scores: Float32Array;
  private readonly best: Leaders;
  private readonly met = new Int32Array(KEY_TERMS * HOLDERS_PER_TERM);

  constructor(termCount: number, holderCount: number, neighbours: number) {
    this.best = new Leaders(neighbours);
    const room = holderCount * KEY_TERMS;
    this.newestEntry = new Int32Array(termCount).fill(NONE);
    this.scores = new Float32Array(holderCount);
    this.entries = {
      count: 0,
      holder: new Int32Array(room),
      weight: new Float32Array(room),
      older: new Int32Array(room),
    };
  }

  add(holder: Holder, { terms, weights }: Vector): void {
    const { entries, newestEntry } = this;
    const place = this.holders.push(holder) - 1;
    for (let at = 0; at < KEY_TERMS && weights[at] !== 0; at++) {
      const term = terms[at] ?? 0;
      entries.holder[entries.count] = place;
      entries.weight[entries.count] = weights[at] ?? 0;
      entries.older[entries.count] = newestEntry[term] ?? NONE;
      newestEntry[term] = entries.count++;
    }
  }

  nearest(keyTerms: Vector): Neighbour<Holder>[] {
    this.takeBest(this.score(keyTerms));
    const { ids, scores } = this.best;
    const neighbours: Neighbour<Holder>[] = [];
    for (let rank = 0; rank < ids.length; rank++) {
      const holder = this.holders[ids[rank] ?? 0];
      const likeness = scores[rank] ?? 0;
      if (holder && likeness > 0) neighbours.push({ holder, likeness });
    }
    return neighbours;
  }

  /** Returns how many holders were met. */
  private score({ terms, weights }: Vector): number {
    const { entries, newestEntry, scores, met } = this;
    let metCount = 0;
    for (let at = 0; at < KEY_TERMS && weights[at] !== 0; at++) {
      let entry = newestEntry[terms[at] ?? 0] ?? NONE;
      for (let seen = 0; seen < HOLDERS_PER_TERM && entry !== NONE; seen++) {
        const place = entries.holder[entry] ?? 0;
        const score = scores[place] ?? 0;
        if (score === 0) met[metCount++] = place;
        scores[place] = score + (weights[at] ?? 0) * (entries.weight[entry] ?? 0);
        entry = entries.older[entry] ?? NONE;
      }
    }
    return metCount;
  }

  private takeBest(metCount: number): void {
    const { scores, met, best } = this;
    best.scores.fill(0);
    for (let at = 0; at < metCount; at++) {
      const place = met[at] ?? 0;
      best.offer(place, scores[place] ?? 0);
      scores[place] = 0;
    }
  }
}
