import { OPENING_LENGTH } from "../../domain/item.js";
import { isUnspaced } from "../words.js";
import { type Wording, wordsWithoutBoilerplate } from "./boilerplate.js";
import { type Cluster, mergeRound } from "./linkage.js";
import { vectorsOf } from "./vectors.js";

/** The mean similarity asked for falls round by round, so that the surest merges come first. */
const SURE_ROUNDS = [0.4, 0.25, 0.16];
const LOOSE_ROUNDS = [0.125, 0.1, 0.1];
/** Pairs of characters meet by chance more often than words do. */
const CHINESE_THRESHOLD = 0.19;
const SCATTERED_THRESHOLD = 0.14;
/** An inbox counts as scattered when this share of its texts is still alone after the sure rounds. */
const SCATTERED_SHARE = 0.4;
/** A big story is told in more ways than a small one, so its parts may be a little less alike. */
const SIZE_POWER = -0.1;
const MAX_SIZE_DISCOUNT = 0.7;

/** A group number for each text, counted from 0 in order of first appearance. */
export function groupTexts(texts: readonly { title: string; text: string }[]): number[] {
  let clusters = singletons(texts);
  for (const level of SURE_ROUNDS) clusters = mergeRound(clusters, (a, b) => threshold(level, a, b));

  // Among essays that mostly stand alone, a faint likeness is chance. Among news reports it is the same story.
  const alone = clusters.filter(({ members }) => members.length === 1).length;
  const floor = SCATTERED_THRESHOLD * Math.min(1, alone / texts.length / SCATTERED_SHARE);
  for (const level of LOOSE_ROUNDS) {
    clusters = mergeRound(clusters, (a, b) => threshold(Math.max(level, floor), a, b));
  }
  return numbered(clusters, texts.length);
}

function singletons(texts: readonly { title: string; text: string }[]): Cluster[] {
  const wordings = wordsWithoutBoilerplate(
    texts.map(({ title, text }) => ({
      title: title.slice(0, OPENING_LENGTH),
      text: text.slice(0, OPENING_LENGTH),
    })),
  );
  const chinese = wordings.map(isMostlyChinese);
  return vectorsOf(wordings).map((sum, at) => ({ members: [at], sum, chinese: chinese[at] ? 1 : 0 }));
}

function isMostlyChinese({ title, text }: Wording): boolean {
  const words = [...title, ...text];
  return words.filter(isUnspaced).length > words.length / 2;
}

function threshold(level: number, a: Cluster, b: Cluster): number {
  const bothChinese = a.chinese > a.members.length / 2 && b.chinese > b.members.length / 2;
  const discount = Math.max(MAX_SIZE_DISCOUNT, (a.members.length * b.members.length) ** SIZE_POWER);
  return discount * (bothChinese ? Math.max(level, CHINESE_THRESHOLD) : level);
}

function numbered(clusters: Cluster[], count: number): number[] {
  const clusterOf = new Array<Cluster>(count);
  for (const cluster of clusters) for (const member of cluster.members) clusterOf[member] = cluster;
  const numbers = new Map([...new Set(clusterOf)].map((cluster, number) => [cluster, number]));
  return clusterOf.map((cluster) => numbers.get(cluster) ?? 0);
}
