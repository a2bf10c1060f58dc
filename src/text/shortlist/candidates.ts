import type { InboxItem } from "../../domain/item.js";
import { groupTexts } from "../grouping/group.js";
import { addTo } from "../grouping/lists.js";
import { voicesOf } from "../voices.js";
import { overlap } from "../words.js";
import type { Appraisal } from "./appraisal.js";

/** A group of items that may make the list. */
export type Candidate = {
  lead: Appraisal;
  /** Most representative first: one item for each voice, then each author's further texts, then copies. */
  members: Appraisal[];
  voices: number;
  sites: number;
  focus: string[];
  pinned: boolean;
  score: number;
};

/** One text, in the best of its copies. */
type Original = { best: Appraisal; copies: Appraisal[] };

const WEIGHTS = { fit: 8, voices: 1.5, sites: 0.5, substance: 1, attention: 1 };
/** More voices or sites than this add nothing, so that a crowd cannot outweigh the owner's focus. */
const CROWD = 12;
/** Repetition below the first figure is chance. From the second it is the same topic again. */
const REPETITION = { from: 0.3, to: 0.65 };
const REPEAT_PENALTY = 0.9;

export function candidatesOf(appraisals: Appraisal[]): Candidate[] {
  // Copies are grouped once, so that they cannot make their own words look common.
  return grouped(originalsOf(appraisals)).map(withoutAvoided).flatMap(candidateOf);
}

function originalsOf(appraisals: Appraisal[]): Original[] {
  return voicesOf(appraisals.map((appraisal) => ({ ...appraisal.item, appraisal }))).flatMap((voice) => {
    const [best, ...copies] = voice.map(({ appraisal }) => appraisal).sort((a, b) => merit(b) - merit(a));
    return best ? [{ best, copies }] : [];
  });
}

function grouped(originals: Original[]): Original[][] {
  const numbers = groupTexts(originals.map(({ best }) => best.item));
  const groups = new Map<number | undefined, Original[]>();
  for (const [at, original] of originals.entries()) addTo(groups, numbers[at], original);
  return [...groups.values()];
}

/** If most of a group names an avoided subject, the rest is about it too, unless the owner asked for it. */
function withoutAvoided(group: Original[]): Original[] {
  const allowed = group.filter(({ best }) => !best.avoided);
  if (allowed.length > group.length / 2) return allowed;
  return allowed.filter(({ best }) => best.pinned || best.focus.size > 0);
}

function candidateOf(group: Original[]): Candidate[] {
  const { voices, further } = byAuthor(mostRepresentativeFirst(group));
  const [lead] = voices;
  if (!lead) return [];
  const texts = [...voices, ...further];
  const sites = new Set(voices.map(({ item }) => siteOf(item))).size;
  return [
    {
      lead,
      members: [...texts, ...group.flatMap(({ copies }) => copies)],
      voices: voices.length,
      sites,
      focus: [...new Set(texts.flatMap(({ focus }) => [...focus.keys()]))],
      pinned: lead.pinned,
      score: scoreOf(lead, voices, sites),
    },
  ];
}

function merit({ pinned, fit, substance, attention }: Appraisal): number {
  const standing = pinned ? 100 : 0;
  return standing + WEIGHTS.fit * fit + WEIGHTS.substance * substance + WEIGHTS.attention * attention;
}

function mostRepresentativeFirst(group: Original[]): Appraisal[] {
  const texts = group.map(({ best }) => best);
  const sample = texts.slice(0, CROWD);
  return texts
    .map((text) => {
      const others = sample.filter((other) => other !== text);
      const likeness = mean(others.map((other) => overlap(text.words.all, other.words.all)));
      return { text, rank: merit(text) + 4 * likeness };
    })
    .sort((a, b) => b.rank - a.rank)
    .map(({ text }) => text);
}

function byAuthor(texts: Appraisal[]): { voices: Appraisal[]; further: Appraisal[] } {
  const heard = new Set<string>();
  const voices: Appraisal[] = [];
  const further: Appraisal[] = [];
  for (const text of texts) {
    const speaker = speakerOf(text.item);
    (heard.has(speaker) ? further : voices).push(text);
    heard.add(speaker);
  }
  return { voices, further };
}

/** Unsigned texts from one source are that source speaking. */
export function speakerOf(item: InboxItem): string {
  return item.author?.trim().toLowerCase() || `${item.source} ${siteOf(item)}`;
}

function siteOf({ url, source }: InboxItem): string {
  return url !== null && URL.canParse(url) ? new URL(url).hostname.replace(/^www\./, "") : source;
}

function scoreOf(lead: Appraisal, voices: Appraisal[], sites: number): number {
  const first = voices.slice(0, 3);
  const substance = mean(first.map((voice) => voice.substance));
  const worth =
    WEIGHTS.fit * (0.75 * lead.fit + 0.25 * mean(first.map(({ fit }) => fit))) +
    // A crowd with nothing to say is worth less than a crowd with something.
    (0.5 + 0.5 * substance) * (WEIGHTS.voices * breadth(voices.length) + WEIGHTS.sites * breadth(sites)) +
    WEIGHTS.substance * substance +
    WEIGHTS.attention * mean(first.map(({ attention }) => attention));
  const repetition = Math.max(...first.map((voice) => voice.repetition));
  const repeated = Math.min(
    1,
    Math.max(0, (repetition - REPETITION.from) / (REPETITION.to - REPETITION.from)),
  );
  return worth * (1 - REPEAT_PENALTY * repeated);
}

function breadth(count: number): number {
  return Math.log(Math.min(count, CROWD)) / Math.log(CROWD);
}

function mean(values: number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value, 0) / values.length;
}
