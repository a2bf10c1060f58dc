import type { Precedent } from "../../domain/precedent.js";
import { groupTexts } from "../grouping/group.js";
import { addTo, groupedBy } from "../grouping/lists.js";
import { voicesOf } from "../voices.js";
import { isUnspaced } from "../words.js";
import { type Appraisal, merit } from "./appraisal.js";
import { type Words, wordsOfText } from "./matching.js";
import { indexProfiles, type Profile } from "./profiles.js";

/** One text, in the best of its copies. */
export type Original = { best: Appraisal; copies: Appraisal[] };

/** Texts that tell one story, and what the owner has seen or published of it before. */
export type Story = { originals: Original[]; precedent: Precedent | undefined };

/** A card that says "you hit this" must be right, so one shared turn of phrase is not enough. */
const BEARING = { spaced: { cosine: 0.22, words: 5 }, unspaced: { cosine: 0.16, words: 8 } };
const MOST_BEARING = 2;

/** The least words, or pairs of characters, that a retelling shares with the story. */
const RETELLING = { spaced: 4, unspaced: 8 };
/** With fewer new words than this share, a text only tells an earlier story again. */
const NEW_WORDS = 0.4;

function originalsOf(appraisals: readonly Appraisal[]): Original[] {
  return voicesOf(appraisals.map((appraisal) => ({ ...appraisal.item, appraisal }))).flatMap((voice) => {
    const [best, ...copies] = voice.map(({ appraisal }) => appraisal).sort((a, b) => merit(b) - merit(a));
    return best ? [{ best, copies }] : [];
  });
}

/** An open card comes before anything closed, and otherwise the latest word counts. */
function standsBefore(a: Precedent, b: Precedent | undefined): boolean {
  if (!b) return true;
  const [aIsOpen, bIsOpen] = [a.status === "candidate", b.status === "candidate"];
  return aIsOpen === bIsOpen ? a.at > b.at : aIsOpen;
}

function wordsTold({ excerpts }: Precedent): Set<string> {
  return new Set(excerpts.flatMap((excerpt) => [...wordsOfText(excerpt).all]));
}

/** In a small inbox one rare word can make a group, and one post on Postgres must not bar all others. */
function retells({ best: { words } }: Original, precedent: Precedent): boolean {
  const told = wordsTold(precedent);
  const shared = [...words.all].filter((word) => told.has(word));
  const enough = shared.some(isUnspaced) ? RETELLING.unspaced : RETELLING.spaced;
  return shared.length >= Math.min(enough, words.all.size / 2);
}

/** Earlier sources are grouped along with the inbox, so "the same story" means one thing throughout. */
function grouped(originals: readonly Original[], precedents: readonly Precedent[]): Story[] {
  const earlier = precedents.flatMap((precedent) =>
    precedent.excerpts.map((excerpt) => ({ ...excerpt, precedent })),
  );
  const numbers = groupTexts([...originals.map(({ best }) => best.item), ...earlier]);
  const groups = new Map<number | undefined, Original[]>();
  for (const [at, original] of originals.entries()) addTo(groups, numbers[at], original);
  const known = new Map<number | undefined, Precedent>();
  for (const [at, { precedent }] of earlier.entries()) {
    const number = numbers[originals.length + at];
    const isCloser = standsBefore(precedent, known.get(number));
    if (isCloser && groups.get(number)?.some((original) => retells(original, precedent))) {
      known.set(number, precedent);
    }
  }
  return [...groups].map(([number, members]) => ({ originals: members, precedent: known.get(number) }));
}

function isOwn({ best }: Original): boolean {
  return best.item.own;
}

/** Moves each piece of the owner's that stands apart to the outside story that it bears on most, if any. */
function bringOwnToBear(stories: readonly Story[], profileOf: (texts: readonly Words[]) => Profile): void {
  const own = stories.filter(({ originals }) => originals.every(isOwn));
  if (own.length === 0) return;
  const outside = stories.filter(({ originals }) => !originals.some(isOwn));
  const alike = indexProfiles(
    new Map(
      outside.map((story) => [story, profileOf(story.originals.slice(0, 5).map(({ best }) => best.words))]),
    ),
  );
  const bearings = own.flatMap((from) =>
    from.originals.flatMap((original) => {
      const { words } = original.best;
      const needed = [...words.title].some(isUnspaced) ? BEARING.unspaced : BEARING.spaced;
      return [...alike(profileOf([words]))]
        .filter(([, likeness]) => likeness.cosine >= needed.cosine && likeness.words >= needed.words)
        .map(([to, { cosine }]) => ({ original, from, to, cosine }));
    }),
  );
  for (const { original, from, to } of bearings.sort((a, b) => b.cosine - a.cosine)) {
    if (!from.originals.includes(original) || to.originals.filter(isOwn).length >= MOST_BEARING) continue;
    from.originals = from.originals.filter((other) => other !== original);
    to.originals.push(original);
  }
}

export function storiesOf(
  appraisals: readonly Appraisal[],
  precedents: readonly Precedent[],
  profileOf: (texts: readonly Words[]) => Profile,
): Story[] {
  // Copies are grouped once, so that they cannot make their own words look common.
  const originals = originalsOf(appraisals);
  const parts = groupedBy(originals, ({ best }) => best.item.own && !best.pinned);
  const stories = [...parts.values()].flatMap((part) => grouped(part, precedents));
  bringOwnToBear(stories, profileOf);
  return stories.filter(({ originals }) => originals.length > 0);
}

/** The texts that came after the precedent and say more than its sources did. */
export function freshSince(precedent: Precedent, originals: readonly Original[]): Original[] {
  const { at } = precedent;
  const told = wordsTold(precedent);
  return originals.filter(({ best: { item, words, pinned } }) => {
    const untold = [...words.all].filter((word) => !told.has(word));
    return pinned || ((item.published_at ?? at) >= at && untold.length >= NEW_WORDS * words.all.size);
  });
}
