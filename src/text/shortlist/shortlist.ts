import type { InboxItem } from "../../domain/item.js";
import type { Memory } from "../../domain/settings.js";
import { overlap } from "../words.js";
import { appraise } from "./appraisal.js";
import { type Candidate, candidatesOf, speakerOf } from "./candidates.js";

export type ShortlistInput = { items: InboxItem[]; memory: Memory; recentTitles: string[]; size: number };

export type Group = {
  /** Most representative first. The first `voices` of them are one item for each voice. */
  item_ids: string[];
  voices: number;
  sites: number;
  /** Compares groups within one list, and means nothing beyond it. */
  score: number;
  /** The owner's focus terms that the group matches. */
  focus: string[];
};

/** What a group keeps of its score for each group already listed on the same focus, or by the same author. */
const SAME_FOCUS = 0.85;
const SAME_AUTHOR = 0.85;
/** Lifts what the owner wrote or handed over above any score that other groups can reach. */
const PINNED_BONUS = 20;

/** Groups the inbox and returns the groups most worth the owner's time, best first. Noise is never listed. */
export function shortlist({ items, memory, recentTitles, size }: ShortlistInput): Group[] {
  const waiting = new Set(candidatesOf(appraise(items, memory, recentTitles).filter(({ noise }) => !noise)));
  const groups: Group[] = [];
  while (groups.length < size && waiting.size > 0) {
    const best = [...waiting].reduce((a, b) => (standing(b) > standing(a) ? b : a));
    waiting.delete(best);
    groups.push({
      item_ids: best.members.map(({ item }) => item.id),
      voices: best.voices,
      sites: best.sites,
      score: Number(standing(best).toFixed(3)),
      focus: best.focus,
    });
    for (const candidate of waiting) candidate.score *= novelty(candidate, best);
  }
  return groups;
}

function standing({ score, pinned }: Candidate): number {
  return pinned ? score + PINNED_BONUS : score;
}

/** How much a candidate still adds once `listed` is on the list, from 0 to 1. */
function novelty({ lead, voices }: Candidate, listed: Candidate): number {
  const sameFocus =
    lead.focus.size > 0 && [...lead.focus.keys()].every((term) => listed.lead.focus.has(term));
  const sameAuthor = voices === 1 && speakerOf(lead.item) === speakerOf(listed.lead.item);
  const likeness = overlap(lead.words.all, listed.lead.words.all);
  // Squared, because any two texts in one language share a few words.
  const newWords = Math.max(0.3, 1 - 3 * likeness ** 2);
  return newWords * (sameFocus ? SAME_FOCUS : 1) * (sameAuthor ? SAME_AUTHOR : 1);
}
