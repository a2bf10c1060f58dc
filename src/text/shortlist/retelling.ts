// How much of a text an earlier topic's sources had said already, in either language.
import type { Precedent } from "../../domain/precedent.js";
import { codeSetOf, countShared } from "../codes.js";
import { type Glossary, wordsIn } from "../dictionary/dictionary.js";
import { rootOf } from "../grouping/across.js";
import { type Opening, openingOf } from "../grouping/opening.js";
import { isUnspaced, runsOf } from "../words.js";
import { wordsOfText } from "./matching.js";
import type { Original } from "./story.js";

type Told = { words: number; told: number };

/** The least words, or pairs of characters, that a retelling shares with the story. */
const RETELLING = { words: 4, pairs: 8 };
/** With fewer new words than this share, a text only tells an earlier story again. */
const NEW_WORDS = 0.4;
/** The dictionary finds about this share of the words that a translation has in common with its original. */
const FOUND_ACROSS = 0.8;

/** For each of its different words, the English roots that it can stand for. */
function meaningsOf(whole: Opening, glossary: Glossary): string[][] {
  const { title, text } = openingOf(whole);
  const words = runsOf(`${title}\n${text}`).flatMap((run) => {
    if (!isUnspaced(run)) return [[run]];
    return wordsIn(run, glossary).flatMap(({ word, senses }) =>
      word.length > 1 && senses.length > 0 ? [senses.flat()] : [],
    );
  });
  const roots = words.map((meanings) => meanings.map(rootOf));
  return [...new Map(roots.map((meanings) => [meanings.join(), meanings])).values()];
}

function toldBy(
  { excerpts }: Precedent,
  { best }: Original,
  glossary: Glossary,
): { asWritten: Told; across?: Told } {
  const earlier = excerpts.map(wordsOfText);
  const all = codeSetOf(earlier.flatMap((words) => [...words.all]));
  const asWritten = { words: best.words.all.length, told: countShared(best.words.all, all) };
  const foreign = excerpts.filter((_, at) => earlier[at]?.chinese !== best.words.chinese);
  if (foreign.length === 0) return { asWritten };
  const roots = new Set(foreign.flatMap((excerpt) => meaningsOf(excerpt, glossary).flat()));
  const meanings = meaningsOf(best.item, glossary);
  const told = meanings.filter((one) => one.some((root) => roots.has(root))).length;
  return { asWritten, across: { words: FOUND_ACROSS * meanings.length, told } };
}

/** In a small inbox one rare word can make a group, and one post on Postgres must not bar all others. */
export function retells(original: Original, precedent: Precedent, glossary: Glossary): boolean {
  const { asWritten, across } = toldBy(precedent, original, glossary);
  const isEnough = ({ words, told }: Told, least: number): boolean => told >= Math.min(least, words / 2);
  const least = original.best.words.chinese ? RETELLING.pairs : RETELLING.words;
  return isEnough(asWritten, least) || (across !== undefined && isEnough(across, RETELLING.words));
}

/** The texts that came after the precedent and say more than its sources did. */
export function freshSince(
  precedent: Precedent,
  originals: readonly Original[],
  glossary: Glossary,
): Original[] {
  const { at } = precedent;
  const saysMore = ({ words, told }: Told): boolean => words - told >= NEW_WORDS * words;
  return originals.filter((original) => {
    const { item, pinned } = original.best;
    if (pinned || (item.published_at ?? at) < at) return pinned;
    const { asWritten, across = asWritten } = toldBy(precedent, original, glossary);
    return saysMore(asWritten) && saysMore(across);
  });
}
