import { OPENING_LENGTH } from "../../domain/item.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { Cluster } from "./cluster.js";
import { type Level, mergeRound, reassign } from "./linkage.js";
import { textsOf } from "./vectors.js";

/**
 * The mean similarity asked for falls round by round, so that the surest merges come first.
 * Pairs of characters meet by chance more often than words do, so more is asked of Chinese.
 */
const SURE: Level = { chinese: 0.4, other: 0.3 };
/** Among essays that mostly stand alone, a fainter likeness than this is chance. */
const ESSAYS: Level = { chinese: 0.27, other: 0.2 };
/** Among news reports it is still the same story. */
const NEWS: Level = { chinese: 0.21, other: 0.12 };
/** The share of texts that stand alone at the level for essays tells the two kinds of inbox apart. */
const ALONE = { news: 0.25, essays: 0.5 };

/** A group number for each text, counted from 0 in order of first appearance. */
export function groupTexts(items: readonly { title: string; text: string }[]): number[] {
  const openings = items.map(({ title, text }) => ({
    title: title.slice(0, OPENING_LENGTH),
    text: text.slice(0, OPENING_LENGTH),
  }));
  const { texts, termCount } = textsOf(withoutBoilerplate(openings));

  let clusters = texts.map((text) => new Cluster(text));
  // The first round is by far the largest, and a sure match is the nearest one.
  clusters = mergeRound(clusters, termCount, SURE, 1);
  clusters = mergeRound(clusters, termCount, ESSAYS);
  const last = { chinese: lastLevel(clusters, "chinese"), other: lastLevel(clusters, "other") };
  for (const level of [halfway(ESSAYS, last), last, last]) clusters = mergeRound(clusters, termCount, level);
  const homes = reassign(clusters, termCount, last);
  return numbered(texts.map((text) => homes.get(text)));
}

/** Each language is judged apart, since one inbox may hold English news and Chinese essays. */
function lastLevel(all: readonly Cluster[], language: keyof Level): number {
  const clusters = all.filter(({ chinese }) => chinese === (language === "chinese"));
  const texts = clusters.reduce((sum, { size }) => sum + size, 0);
  const alone = texts === 0 ? 1 : clusters.filter(({ size }) => size === 1).length / texts;
  const scatter = Math.min(1, Math.max(0, (alone - ALONE.news) / (ALONE.essays - ALONE.news)));
  return NEWS[language] + scatter * (ESSAYS[language] - NEWS[language]);
}

function halfway(a: Level, b: Level): Level {
  return { chinese: (a.chinese + b.chinese) / 2, other: (a.other + b.other) / 2 };
}

function numbered(homes: readonly unknown[]): number[] {
  const numbers = new Map([...new Set(homes)].map((home, number) => [home, number]));
  return homes.map((home) => numbers.get(home) ?? 0);
}
