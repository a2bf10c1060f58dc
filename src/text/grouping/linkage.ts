import type { Cluster } from "./cluster.js";
import { NeighbourIndex, type Vector } from "./neighbours.js";
import type { Text } from "./vectors.js";

/**
 * `mean` is the similarity that two single texts need to be joined. Two headlines of one story often share no word,
 * so groups of short texts may also be compared as `wholes`.
 */
export type Level = { mean: number; wholes?: number };

type Pair = { a: Cluster; b: Cluster; likeness: number };

const NEIGHBOURS = 3;
/** A big story is told in more ways than a small one, so its parts may be a little less alike. */
const SIZE_POWER = -0.1;
const MAX_SIZE_DISCOUNT = 0.7;
/**
 * Groups that are alike as wholes still need this share of the mean similarity. Otherwise one shared word would merge
 * large groups into whole subjects.
 */
const WHOLES_DISCOUNT = 0.5;
/** Moving a text makes no new group, so it is allowed somewhat short of the level. */
const MOVE_DISCOUNT = { grouped: 0.65, alone: 0.9 };

/** `pairs` counts the pairs of texts that a merge would bring together. */
function threshold(mean: number, pairs: number): number {
  return Math.max(MAX_SIZE_DISCOUNT, pairs ** SIZE_POWER) * mean;
}

/**
 * One round of average linkage over near neighbours only: closest pairs first, each measured again as its
 * clusters now stand, so that a chain of likenesses cannot pull strangers together.
 */
export function mergeRound(
  clusters: Cluster[],
  termCount: number,
  level: Level,
  neighbours = NEIGHBOURS,
): Cluster[] {
  const pairs = nearPairs(clusters, termCount, neighbours).sort((x, y) => y.likeness - x.likeness);
  for (const { a, b } of pairs) mergeIfAlike(a.current, b.current, level);
  return clusters.filter((cluster) => cluster.current === cluster);
}

function nearPairs(clusters: Cluster[], termCount: number, count: number): Pair[] {
  const earlier = new NeighbourIndex<Cluster>(termCount, clusters.length, count);
  const pairs: Pair[] = [];
  for (const a of clusters) {
    for (const { holder, likeness } of earlier.nearest(a.keyTerms)) pairs.push({ a, b: holder, likeness });
    earlier.add(a, a.keyTerms);
  }
  return pairs;
}

function mergeIfAlike(a: Cluster, b: Cluster, level: Level): void {
  if (a === b) return;
  const large = a.size >= b.size ? a : b;
  const small = large === a ? b : a;
  const total = small.similarityTo(large);
  const pairs = a.size * b.size;
  const { mean, wholes = Number.POSITIVE_INFINITY } = level;
  const areAlikeAsWholes = a.short && b.short && total / Math.sqrt(a.inner * b.inner) >= wholes;
  const needed = areAlikeAsWholes ? WHOLES_DISCOUNT * mean : threshold(mean, pairs);
  if (total / pairs >= needed) large.absorb(small, total);
}

/**
 * Merging never takes a step back, so a headline stays with the first one that it shared a chance word with.
 * Now that the stories can be seen whole, each text goes to the one that draws it most.
 */
export function reassign(clusters: Cluster[], termCount: number, mean: number): Map<Text, Cluster> {
  const stories = new NeighbourIndex<Cluster>(termCount, clusters.length, NEIGHBOURS);
  for (const cluster of clusters) if (cluster.size > 1) stories.add(cluster, cluster.keyTerms);

  function homeOf(text: Text, own: Cluster): Cluster {
    const isAlone = own.size === 1;
    const discount = isAlone ? MOVE_DISCOUNT.alone : MOVE_DISCOUNT.grouped;
    let home = own;
    let strongest = isAlone
      ? 0
      : attraction(own.totalSimilarity(text) - squaredLength(text.vector), own.size - 1);
    for (const { holder: other } of stories.nearest(text.keyTerms)) {
      if (other === own) continue;
      const total = other.totalSimilarity(text);
      const pull = attraction(total, other.size);
      if (pull <= strongest) continue;
      const needed = discount * threshold(mean, other.size);
      if (total / other.size < needed) continue;
      home = other;
      strongest = pull;
    }
    return home;
  }

  const homes = new Map<Text, Cluster>();
  for (const cluster of clusters) for (const text of cluster.members) homes.set(text, homeOf(text, cluster));
  return homes;
}

/**
 * How strongly a cluster draws a text. It lies between the mean and the total similarity, since being somewhat like
 * twenty texts says more than being equally like one.
 */
function attraction(totalSimilarity: number, texts: number): number {
  return totalSimilarity / texts ** 0.4;
}

function squaredLength({ weights }: Vector): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] ?? 0) ** 2;
  return sum;
}
