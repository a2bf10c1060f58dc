import { type Glossary, NO_GLOSSARY } from "../dictionary/dictionary.js";
import { joinAcrossLanguages } from "./across.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { Cluster } from "./cluster.js";
import { type Level, mergeRound, reassign } from "./linkage.js";
import { groupedBy } from "./lists.js";
import { type Opening, openingOf } from "./opening.js";
import { textsOf } from "./vectors.js";

/**
 * The mean similarity asked for falls round by round, so that the surest merges come first.
 * Pairs of characters meet by chance more often than words do, so more is asked of Chinese.
 */
const SURE: Level = { chinese: 0.4, other: 0.3 };
/** Among essays that mostly stand alone, a fainter likeness than this is chance. */
const ESSAYS: Level = { chinese: 0.26, other: 0.21 };
/** Among news reports it is still the same story. */
const NEWS: Level = { chinese: 0.21, other: 0.135 };
/** The share of texts that stand alone at the level for essays tells the two kinds of inbox apart. */
const ALONE = { news: 0.25, essays: 0.5 };

/** Wholes are more alike than their parts are, and are asked for this much more. */
const WHOLES = 1.17;

type Placed = { opening: Opening; home: number; chinese: boolean };

function groupEachLanguage(openings: readonly Opening[]): Placed[] {
  const { texts, termCount } = textsOf(openings);
  const scratch = new Float32Array(termCount);
  let clusters = texts.map((text) => new Cluster(text, scratch));
  // The first round is by far the largest, and a sure match is the nearest one.
  clusters = mergeRound(clusters, termCount, SURE, 1);
  clusters = mergeRound(clusters, termCount, ESSAYS);
  const last = { chinese: lastLevel(clusters, "chinese"), other: lastLevel(clusters, "other") };
  const wholes = { ...last, wholes: WHOLES * last.other };
  const levels = [
    halfway(ESSAYS, last),
    last,
    wholes,
    ...(clusters.some(({ short }) => short) ? [wholes] : []),
  ];
  for (const level of levels) clusters = mergeRound(clusters, termCount, level);
  const homes = reassign(clusters, termCount, last);
  const numbers = numbered(texts.map((text) => homes.get(text)));
  return texts.map(({ opening, chinese }, at) => ({ opening, chinese, home: numbers[at] ?? 0 }));
}

/** A group number for each text, counted from 0 in order of first appearance. */
export function groupTexts(items: readonly Opening[], glossary: Glossary = NO_GLOSSARY): number[] {
  const placed = groupEachLanguage(withoutBoilerplate(items.map(openingOf)));
  const groups = [...groupedBy(placed, ({ home }) => home).values()].map((members) => ({
    openings: members.map(({ opening }) => opening),
    chinese: members.filter(({ chinese }) => chinese).length > members.length / 2,
  }));
  const joined = joinAcrossLanguages(groups, glossary);
  return numbered(placed.map(({ home }) => joined[home]));
}

/** Each language is judged apart, since one inbox may hold English news and Chinese essays. */
function lastLevel(all: readonly Cluster[], language: "chinese" | "other"): number {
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
