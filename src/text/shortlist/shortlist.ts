import type { LearntTerms } from "../../domain/glossary.js";
import type { InboxItem } from "../../domain/item.js";
import { isClosed, type Precedent } from "../../domain/precedent.js";
import type { Memory } from "../../domain/settings.js";
import type { Instant } from "../../domain/time.js";
import type { Influence } from "../../domain/topic.js";
import { likenessOf } from "../codes.js";
import type { Glossary } from "../dictionary/dictionary.js";
import { glossaryOf, termsInMemory } from "../dictionary/learning.js";
import { appraise } from "./appraisal.js";
import { type Candidate, candidateOf, speakerOf } from "./candidates.js";
import { createProfiler } from "./profiles.js";
import { freshSince } from "./retelling.js";
import { createTrendTest } from "./rising.js";
import { storiesOf } from "./stories.js";
import type { Story } from "./story.js";
import { learnTaste } from "./taste.js";

export type ShortlistInput = {
  items: InboxItem[];
  memory: Memory;
  recentTitles: string[];
  size: number;
  precedents?: Precedent[];
  /** How many of the groups can become cards. */
  cards?: number;
  /** A model will read the list, and can tell whether an earlier story has moved. */
  judged?: boolean;
  /** How many of the groups may be the owner's own work alone. */
  mostOwn?: number;
  learnt?: LearntTerms;
  /** Without it, nothing is found to be rising. */
  now?: Instant;
};

export type Group = {
  /** Most representative first. The first `voices` of them are one item for each voice. */
  item_ids: string[];
  voices: number;
  sites: number;
  /** Compares groups within one list, and means nothing beyond it. */
  score: number;
  /** The owner's focus terms that the group matches. */
  focus: string[];
  hot_on: string[];
  precedent: Precedent | undefined;
  moved_by: Influence[];
  /** The owner has approved topics like it. */
  familiar: boolean;
  /** Its leading items, one for each voice. */
  leads: InboxItem[];
  /** Its voices on each of the last days, if they grow. */
  trend?: number[];
};

/** `joining` holds the groups whose story has an open card already. A `rising` one may be among `groups` too. */
export type Shortlist = { groups: Group[]; joining: Group[]; rising: Group[] };

const LEADS = 3;
const MOST_RISING = 2;

/** What a group keeps of its score for each group already listed on the same focus, or by the same author. */
const SAME_FOCUS = 0.85;
const SAME_AUTHOR = 0.85;
/** Lifts what the owner handed over above any score that other groups can reach. */
const PINNED_BONUS = 1000;
/** One card in this many is kept for a subject that the owner's approvals did not lift. */
const OPEN_EVERY = 3;
const FAMILIAR = 1.5;

/** An earlier story comes back only with what is new in it. */
function whatIsNew(story: Story, judged: boolean, glossary: Glossary): Story[] {
  const { precedent } = story;
  if (!precedent || precedent.status === "candidate") return [story];
  if (!isClosed(precedent)) {
    return [{ precedent: undefined, originals: story.originals.filter(({ best }) => best.pinned) }];
  }
  const originals = freshSince(precedent, story.originals, glossary);
  const items = originals.map(({ best }) => best.item);
  // Code cannot tell news from a retelling. With no model to judge, the story returns only with an item of the owner's,
  // or with several new voices on a published topic.
  const isPlainlyNew =
    items.some(({ own, handed_over }) => own || handed_over) ||
    (precedent.status === "published" && new Set(items.map(speakerOf)).size > 1);
  return judged || isPlainlyNew ? [{ precedent, originals }] : [];
}

/** A note that has had its card comes back only beside a stranger's news. */
function withoutUsedNotesAlone(story: Story): Story {
  const hasNews = story.originals.some(({ best }) => !best.item.own);
  return hasNews ? story : { ...story, originals: story.originals.filter(({ best }) => !best.item.is_used) };
}

/** Groups the inbox and returns the groups most worth the owner's time, best first. Noise is never listed. */
export function shortlist(input: ShortlistInput): Shortlist {
  const { items, memory, recentTitles, precedents = [], judged = false, learnt = [], now } = input;
  const glossary = glossaryOf([...learnt, ...termsInMemory(memory)]);
  const appraisals = appraise(items, memory, recentTitles, glossary).filter(({ noise }) => !noise);
  const profileOf = createProfiler(appraisals.map(({ words }) => words));
  const taste = learnTaste(precedents, profileOf);
  const candidates = storiesOf(appraisals, precedents, profileOf, glossary)
    .flatMap((story) => whatIsNew(story, judged, glossary))
    .map(withoutUsedNotesAlone)
    .flatMap((story) => candidateOf(story, taste));
  const hasCard = ({ precedent }: Candidate): boolean => precedent?.status === "candidate";
  return {
    // This must come before `ranked`, which lowers the scores of the candidates that it passes over.
    rising: now ? risingAmong(candidates, items, now) : [],
    groups: ranked(
      candidates.filter((candidate) => !hasCard(candidate)),
      input,
    ),
    joining: candidates.filter(hasCard).map(groupOf),
  };
}

function risingAmong(candidates: readonly Candidate[], items: readonly InboxItem[], now: Instant): Group[] {
  const isNews = ({ own, title_only }: InboxItem): boolean => !own && !title_only;
  const trendOf = createTrendTest(items.filter(isNews), now);
  const rising = candidates.flatMap((candidate) => {
    const voices = candidate.members.slice(0, candidate.voices).map(({ item }) => item);
    const trend = candidate.precedent ? undefined : trendOf(voices.filter(isNews));
    if (!trend) return [];
    // The latest voices lead a rising story, since they hold what is new in it.
    const dateOf = ({ published_at, collected_at = now }: InboxItem): string => published_at ?? collected_at;
    const leads = voices.toSorted((a, b) => dateOf(b).localeCompare(dateOf(a))).slice(0, LEADS);
    const group = groupOf(candidate);
    return [
      { ...group, leads, item_ids: [...new Set([...leads.map(({ id }) => id), ...group.item_ids])], trend },
    ];
  });
  return rising.sort((a, b) => b.score - a.score).slice(0, MOST_RISING);
}

function ranked(
  candidates: Candidate[],
  { size, cards = OPEN_EVERY, mostOwn = size / 4 }: ShortlistInput,
): Group[] {
  const openEvery = cards === 2 ? 2 : OPEN_EVERY;
  const groups: Group[] = [];
  let waiting = candidates;
  let ownOnly = 0;
  while (groups.length < size && waiting.length > 0) {
    const isOpenPlace = (groups.length + 1) % openEvery === 0;
    const unfamiliar = isOpenPlace
      ? waiting.filter(({ pull, pinned }) => pinned || pull.factor < FAMILIAR)
      : [];
    const eligible = unfamiliar.length > 0 ? unfamiliar : waiting;
    const best = eligible.reduce((a, b) => (standing(b) > standing(a) ? b : a));
    groups.push(groupOf(best));
    if (best.ownOnly) ownOnly += 1;
    const ownIsFull = ownOnly >= mostOwn;
    waiting = waiting.filter((other) => other !== best && !(ownIsFull && other.ownOnly && !other.pinned));
    for (const candidate of waiting) candidate.score *= novelty(candidate, best);
  }
  return groups;
}

function groupOf(candidate: Candidate): Group {
  const { members, voices, sites, focus, hot_on, precedent, pull, pinned } = candidate;
  return {
    item_ids: members.map(({ item }) => item.id),
    voices,
    sites,
    score: Number(standing(candidate).toFixed(3)),
    focus,
    hot_on,
    precedent,
    moved_by: pull.because,
    familiar: !pinned && pull.factor >= FAMILIAR,
    leads: members.slice(0, Math.min(LEADS, voices)).map(({ item }) => item),
  };
}

function standing({ score, pinned }: Candidate): number {
  return pinned ? score + PINNED_BONUS : score;
}

/** How much a candidate still adds once `listed` is on the list, from 0 to 1. */
function novelty({ lead, voices }: Candidate, listed: Candidate): number {
  const sameFocus =
    lead.focus.size > 0 && [...lead.focus.keys()].every((term) => listed.lead.focus.has(term));
  const sameAuthor = voices === 1 && speakerOf(lead.item) === speakerOf(listed.lead.item);
  const likeness = likenessOf(lead.words.all, listed.lead.words.all);
  // Squared, because any two texts in one language share a few words.
  const newWords = Math.max(0.3, 1 - 3 * likeness ** 2);
  return newWords * (sameFocus ? SAME_FOCUS : 1) * (sameAuthor ? SAME_AUTHOR : 1);
}
