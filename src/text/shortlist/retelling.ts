// How much of a text an earlier topic's sources had said already, in either language.
import type { Precedent } from "../../domain/precedent.js";
import { codeSetOf, countShared } from "../codes.js";
import { type Glossary, wordsIn } from "../dictionary/dictionary.js";
import { rootOf } from "../grouping/across.js";
import { type Opening, openingOf } from "../grouping/opening.js";
import { isUnspaced, runsOf } from "../words.js";
import { wordsOfText } from "./matching.js";
import type { Original } from "./story.js";

/** Of a text's `words`, how many the precedent's sources had `told` already. */
type Told = { words: number; told: number };

/** `across` compares through the dictionary. It is there if some of the sources are in the other language. */
type Comparison = { asWritten: Told; across?: Told };

/** The least words, or pairs of characters, that a retelling shares with the story. */
const RETELLING = { words: 4, pairs: 8 };
/** With fewer new words than this share, a text only tells an earlier story again. */
const NEW_WORDS = 0.4;
/** The dictionary finds about this share of the words that a translation has in common with its original. */
const FOUND_ACROSS = 0.8;

/**
 * The English roots that each distinct word of a text can stand for. Single characters are left out, and order does not
 * matter.
 */
function distinctMeanings(whole: Opening, glossary: Glossary): string[][] {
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

/** Returns a function that compares a text with the precedent's excerpts, which are taken apart only once. */
function comparerFor({ excerpts }: Precedent, glossary: Glossary): (original: Original) => Comparison {
  const earlier = excerpts.map(wordsOfText);
  const all = codeSetOf(earlier.flatMap((words) => [...words.all]));
  const rootsByLanguage = new Map<boolean, Set<string>>();

  return ({ best }) => {
    const { chinese } = best.words;
    const asWritten = { words: best.words.all.length, told: countShared(best.words.all, all) };
    const foreign = excerpts.filter((_, at) => earlier[at]?.chinese !== chinese);
    if (foreign.length === 0) return { asWritten };
    const roots =
      rootsByLanguage.get(chinese) ??
      new Set(foreign.flatMap((excerpt) => distinctMeanings(excerpt, glossary).flat()));
    rootsByLanguage.set(chinese, roots);
    const meanings = distinctMeanings(best.item, glossary);
    const told = meanings.filter((one) => one.some((root) => roots.has(root))).length;
    return { asWritten, across: { words: FOUND_ACROSS * meanings.length, told } };
  };
}

/**
 * The texts that share enough words with a precedent to tell its story again. Being grouped with it is not enough: in a
 * small inbox one rare word can make a group, and one post on Postgres must not bar all others.
 */
export function retellingsOf(
  precedent: Precedent,
  originals: readonly Original[],
  glossary: Glossary,
): Original[] {
  if (originals.length === 0) return [];
  const compare = comparerFor(precedent, glossary);
  const isEnough = ({ words, told }: Told, least: number): boolean => told >= Math.min(least, words / 2);
  return originals.filter((original) => {
    const { asWritten, across } = compare(original);
    const least = original.best.words.chinese ? RETELLING.pairs : RETELLING.words;
    return isEnough(asWritten, least) || (across !== undefined && isEnough(across, RETELLING.words));
  });
}

/** A correction repeats the story in nearly the same words, and matters most to an owner who has published it. */
const CORRECTS = /\b(?:correct(?:s|ed|ion)|retract\w*|withdraws?|errat(?:um|a))\b|更正|勘误|撤稿|辟谣/i;

/** The texts that came after the precedent and say more than its sources did. */
export function freshSince(
  precedent: Precedent,
  originals: readonly Original[],
  glossary: Glossary,
): Original[] {
  const { at } = precedent;
  const compare = comparerFor(precedent, glossary);
  const saysMore = ({ words, told }: Told): boolean => words - told >= NEW_WORDS * words;
  return originals.filter((original) => {
    const { item, pinned } = original.best;
    if (pinned) return true;
    if ((item.published_at ?? at) < at) return false;
    if (CORRECTS.test(item.title)) return true;
    const { asWritten, across = asWritten } = compare(original);
    return saysMore(asWritten) && saysMore(across);
  });
}
