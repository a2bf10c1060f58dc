import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { Output, TriagePick } from "../../src/domain/jobs.js";
import { asEarlier, isClosed, type Precedent } from "../../src/domain/precedent.js";
import { ask, callsMade } from "../../src/model/ask.js";
import { lastShareOf } from "../../src/model/fit.js";
import { languageNames } from "../../src/model/prompt.js";
import { clip } from "../../src/text/clip.js";
import type { Group } from "../../src/text/shortlist/shortlist.js";

/** However large the inbox, the model sees this many groups, and this much of each. */
export const SHORTLIST_SIZE = 16;
const OPENING_SHOWN = 240;

const answerSchema = z.object({
  picks: z.array(
    z.object({
      groups: z.array(z.int()).min(1),
      why: z.string().min(1).max(400),
      same_story_as: z.int().nullish(),
      new: z.string().max(400).nullish(),
    }),
  ),
  remark: z.string().max(400).default(""),
});

type Picked = Omit<Output<"triage">, "shortlisted_ids" | "others">;

function describeGroup(
  { item_ids, voices, sites, focus, hot_on, precedent, familiar, leads }: Group,
  index: number,
  share: number,
): object {
  return {
    group: index + 1,
    items: item_ids.length,
    voices,
    sites,
    ...(focus.length > 0 && { matches_focus: focus }),
    ...(hot_on.length > 0 && { on_hot_lists: hot_on }),
    ...(familiar && { familiar }),
    ...(precedent && { earlier: { title: precedent.title, status: precedent.status, said: precedent.said } }),
    sample: leads
      .slice(0, Math.ceil(share * leads.length))
      .map(({ source, title, text, own, handed_over }) => ({
        from: own ? `the owner${source ? ", in their notes or logs" : ""}` : source,
        ...(handed_over && !own && { sent_by_owner: true }),
        title: clip(title, 160),
        opening: clip(text, Math.ceil(share * OPENING_SHOWN)),
      })),
  };
}

function pickErrors(
  picks: z.infer<typeof answerSchema>["picks"],
  groupCount: number,
  cards: number,
): string[] {
  const named = picks.flatMap(({ groups }) => groups);
  return [
    ...(picks.length > cards ? [`Pick at most ${cards} topics.`] : []),
    ...named.filter((group) => group < 1 || group > groupCount).map((group) => `There is no group ${group}.`),
    ...(new Set(named).size < named.length ? ["A group belongs to one topic only."] : []),
  ];
}

/**
 * Merges groups into one pick. Their items are interleaved, so that every group is among the first sources, which the
 * writer reads.
 */
export function asOnePick(groups: readonly Group[], why: string, precedent?: Precedent): TriagePick {
  const ranked = groups.flatMap(({ item_ids }) => item_ids.map((id, rank) => ({ id, rank })));
  const hot_on = [...new Set(groups.flatMap((group) => group.hot_on))];
  const item_ids = ranked.toSorted((a, b) => a.rank - b.rank).map(({ id }) => id);
  // The owner is one voice, in however many of the groups they speak.
  const ownersRepeats = groups.filter(({ leads }) => leads.some(({ own }) => own)).slice(1).length;
  return {
    item_ids,
    voices: groups.reduce((sum, { voices }) => sum + voices, 0) - ownersRepeats,
    why,
    moved_by: groups[0]?.moved_by,
    ...(hot_on.length > 0 && { hot_on }),
    ...(precedent && isClosed(precedent) && { follows: asEarlier(precedent) }),
  };
}

export function joinTo({ topic_id }: Precedent, groups: readonly Group[]): Picked["joins"] {
  const { item_ids, voices } = asOnePick(groups, "");
  return topic_id === null ? [] : [{ topic_id, item_ids, voices }];
}

async function pick(brief: Brief<"triage">, workplace: Workplace, groups: Group[]): Promise<Picked> {
  const { cards, recent_topics, precedents = [], max_calls } = brief.material;
  const answer = await ask(brief, workplace, {
    role: "reviewer",
    request: `Pick at most ${cards} topics. Write in ${languageNames[brief.settings.language]}.`,
    material: (share) => ({
      recent_topics: lastShareOf(recent_topics, share ** 2),
      groups: groups
        .slice(0, Math.ceil(Math.sqrt(share) * SHORTLIST_SIZE))
        .map((group, index) => describeGroup(group, index, share)),
    }),
    schema: answerSchema,
    check: ({ picks }) => pickErrors(picks, groups.length, cards),
    maxCalls: max_calls,
  });

  const picked: Picked = { picks: [], joins: [], remark: answer.remark, filtered_ids: [] };
  // Stories like those that the owner approved before may fill all cards but one, if any other story is on offer.
  let familiarRoom = cards > 1 && groups.some(({ familiar }) => !familiar) ? cards - 1 : cards;
  for (const { groups: numbers, why, same_story_as, new: news } of answer.picks) {
    const chosen = numbers.flatMap((number) => groups[number - 1] ?? []);
    const precedent =
      precedents.find(({ topic_id }) => topic_id !== null && topic_id === same_story_as) ??
      chosen.find((group) => group.precedent)?.precedent;
    if (precedent?.status === "candidate") {
      picked.joins.push(...joinTo(precedent, chosen));
      continue;
    }
    const isFamiliar = chosen.every(({ familiar }) => familiar);
    if ((precedent && !(isClosed(precedent) && news?.trim())) || (isFamiliar && familiarRoom === 0)) continue;
    if (isFamiliar) familiarRoom -= 1;
    picked.picks.push(asOnePick(chosen, precedent ? `${why} ${news}` : why, precedent));
  }
  return picked;
}

/** One item can trip a provider's content filter for the whole batch, so a filtered batch is halved until it is found. */
export async function pickPastFilter(
  brief: Brief<"triage">,
  workplace: Workplace,
  groups: Group[],
): Promise<Picked> {
  const batches = [groups];
  const passed: Picked[] = [];
  const filtered_ids: string[] = [];
  let refusal: Blocked | undefined;

  for (const batch of batches) {
    if (refusal && callsMade(brief, workplace) >= brief.material.max_calls) break;
    try {
      passed.push(await pick(brief, workplace, batch));
    } catch (error) {
      if (!(error instanceof Blocked) || error.block.code !== "model-filtered") throw error;
      refusal = error;
      const half = Math.ceil(batch.length / 2);
      if (batch.length > 1) batches.push(batch.slice(0, half), batch.slice(half));
      else filtered_ids.push(...batch.flatMap(({ item_ids }) => item_ids));
    }
  }
  if (passed.length === 0 && filtered_ids.length === 0) throw refusal;
  const picks = passed.flatMap((result) => result.picks).slice(0, brief.material.cards);
  return {
    picks,
    joins: passed.flatMap(({ joins }) => joins),
    remark: passed[0]?.remark ?? "",
    filtered_ids,
  };
}
