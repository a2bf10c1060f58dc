import { dot, type Vector } from "./vectors.js";

/** `sum` adds up the members' vectors, so one dot product gives the mean similarity between two clusters. */
export type Cluster = {
  members: number[];
  sum: Vector;
  /** How many of the members are mostly Chinese. */
  chinese: number;
  mergedInto?: Cluster;
};

type Pair = { a: Cluster; b: Cluster; similarity: number };

/** These three bound the work for one cluster in one round, whatever the size of the inbox. */
const TERMS_SEARCHED = 24;
const CLUSTERS_PER_TERM = 32;
const NEIGHBOURS = 3;

/**
 * One round of average linkage over near neighbours only: closest pairs first, each measured again as its
 * clusters now stand, so that a chain of likenesses cannot pull strangers together.
 */
export function mergeRound(clusters: Cluster[], threshold: (a: Cluster, b: Cluster) => number): Cluster[] {
  const pairs = nearPairs(clusters).sort((x, y) => y.similarity - x.similarity);
  for (const pair of pairs) {
    const a = current(pair.a);
    const b = current(pair.b);
    if (a !== b && similarity(a, b) >= threshold(a, b)) merge(a, b);
  }
  return clusters.filter((cluster) => !cluster.mergedInto);
}

function similarity(a: Cluster, b: Cluster): number {
  return dot(a.sum, b.sum) / (a.members.length * b.members.length);
}

function current(cluster: Cluster): Cluster {
  return cluster.mergedInto ? current(cluster.mergedInto) : cluster;
}

function merge(a: Cluster, b: Cluster): void {
  const [large, small] = a.members.length >= b.members.length ? [a, b] : [b, a];
  for (const member of small.members) large.members.push(member);
  for (const [term, weight] of small.sum) large.sum.set(term, (large.sum.get(term) ?? 0) + weight);
  large.chinese += small.chinese;
  small.sum.clear();
  small.mergedInto = large;
}

/** Each cluster meets the latest earlier ones that share its heaviest terms, and is paired with the closest. */
function nearPairs(clusters: Cluster[]): Pair[] {
  const holders = new Map<number, { at: number; weight: number }[]>();
  const scores = new Float64Array(clusters.length);
  const pairs: Pair[] = [];
  for (const [at, a] of clusters.entries()) {
    const met: number[] = [];
    for (const [term, total] of heaviest(a.sum)) {
      const weight = total / a.members.length;
      const earlier = holders.get(term) ?? [];
      for (const other of earlier) {
        const score = scores[other.at] ?? 0;
        if (score === 0) met.push(other.at);
        scores[other.at] = score + weight * other.weight;
      }
      if (earlier.push({ at, weight }) > CLUSTERS_PER_TERM) earlier.shift();
      holders.set(term, earlier);
    }
    for (const other of highest(met, scores)) {
      const b = clusters[other];
      if (b) pairs.push({ a, b, similarity: scores[other] ?? 0 });
    }
    for (const other of met) scores[other] = 0;
  }
  return pairs;
}

function heaviest(vector: Vector): Iterable<[number, number]> {
  if (vector.size <= TERMS_SEARCHED) return vector;
  return [...vector].sort((x, y) => y[1] - x[1]).slice(0, TERMS_SEARCHED);
}

function highest(met: number[], scores: Float64Array): number[] {
  const best: number[] = [];
  let lowest = 0;
  for (const at of met) {
    if ((scores[at] ?? 0) <= lowest) continue;
    best.push(at);
    best.sort((x, y) => (scores[y] ?? 0) - (scores[x] ?? 0));
    if (best.length > NEIGHBOURS) lowest = scores[best.pop() ?? at] ?? 0;
  }
  return best;
}
