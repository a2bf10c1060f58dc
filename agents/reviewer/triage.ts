import { once } from "node:events";
import { Worker as Thread } from "node:worker_threads";
import { z } from "zod";
import type { Job, Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { InboxItem } from "../../src/domain/item.js";
import type { Output, TriagePick } from "../../src/domain/jobs.js";
import { asEarlier, isClosed, type Precedent } from "../../src/domain/precedent.js";
import { packagePath } from "../../src/home/package-path.js";
import { ask, callsMade } from "../../src/model/ask.js";
import { languageNames } from "../../src/model/prompt.js";
import { clip } from "../../src/text/clip.js";
import type { Group, Shortlist, ShortlistInput } from "../../src/text/shortlist/shortlist.js";

/** However large the inbox, the model sees this many groups, and this much of each. */
export const SHORTLIST_SIZE = 16;
const ITEMS_SHOWN = 3;
const OPENING_SHOWN = 240;

/** So few texts are grouped sooner than a thread could start. */
const MOST_GROUPED_IN_PLACE = 10;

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

type Picked = Omit<Output<"triage">, "shortlisted_ids">;

type Shortlisted = Group & { shown: InboxItem[] };

async function shortlistOf(input: ShortlistInput, signal: AbortSignal): Promise<Shortlist> {
  const { items, recentTitles, precedents = [] } = input;
  if (items.length + recentTitles.length + precedents.length <= MOST_GROUPED_IN_PLACE) {
    return (await import("../../src/text/shortlist/shortlist.js")).shortlist(input);
  }
  // Grouping ten thousand items takes seconds, and the bot must answer taps meanwhile.
  const thread = new Thread(packagePath("dist/agents/reviewer/shortlist-thread.js"), {
    workerData: input,
    execArgv: [],
  });
  try {
    const [shortlist] = await once(thread, "message", { signal });
    return shortlist as Shortlist;
  } finally {
    await thread.terminate();
  }
}

function describeGroup(
  { item_ids, voices, sites, focus, precedent, familiar, shown }: Shortlisted,
  index: number,
  share: number,
): object {
  return {
    group: index + 1,
    items: item_ids.length,
    voices,
    sites,
    ...(focus.length > 0 && { matches_focus: focus }),
    ...(familiar && { familiar }),
    ...(precedent && { earlier: { title: precedent.title, status: precedent.status, said: precedent.said } }),
    sample: shown
      .slice(0, Math.ceil(share * ITEMS_SHOWN))
      .map(({ source, title, text, own, handed_over }) => ({
        from: own ? ["the owner", source].filter(Boolean).join(", in ") : source,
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

/** Turn by turn from each group, so that every one of them is among the sources that the writer reads. */
function join(groups: readonly Group[], why: string, precedent?: Precedent): TriagePick {
  const ranked = groups.flatMap(({ item_ids }) => item_ids.map((id, rank) => ({ id, rank })));
  const item_ids = ranked.toSorted((a, b) => a.rank - b.rank).map(({ id }) => id);
  return {
    item_ids,
    voices: groups.reduce((sum, { voices }) => sum + voices, 0),
    why,
    moved_by: groups[0]?.moved_by,
    ...(precedent && isClosed(precedent) && { follows: asEarlier(precedent) }),
  };
}

function joinTo({ topic_id }: Precedent, groups: readonly Group[]): Picked["joins"] {
  const { item_ids, voices } = join(groups, "");
  return topic_id === null ? [] : [{ topic_id, item_ids, voices }];
}

async function pick(brief: Brief<"triage">, workplace: Workplace, groups: Shortlisted[]): Promise<Picked> {
  const { cards, recent_topics, precedents = [], max_calls } = brief.material;
  const answer = await ask(brief, workplace, {
    role: "reviewer",
    request: `Pick at most ${cards} topics. Write in ${languageNames[brief.settings.language]}.`,
    material: (share) => ({
      recent_topics: recent_topics.slice(-Math.ceil(share ** 2 * recent_topics.length)),
      groups: groups
        .slice(0, Math.ceil(Math.sqrt(share) * SHORTLIST_SIZE))
        .map((group, index) => describeGroup(group, index, share)),
    }),
    schema: answerSchema,
    check: ({ picks }) => pickErrors(picks, groups.length, cards),
    maxCalls: max_calls,
  });

  const picked: Picked = { picks: [], joins: [], remark: answer.remark, filtered_ids: [] };
  // The owner's past approvals may fill every card but one, as long as anything else is on offer.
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
    picked.picks.push(join(chosen, precedent ? `${why} ${news}` : why, precedent));
  }
  return picked;
}

/** One item can trip a provider's content filter for the whole batch, so a filtered batch is halved until it is found. */
async function pickPastFilter(
  brief: Brief<"triage">,
  workplace: Workplace,
  groups: Shortlisted[],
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

export const triage: Job<"triage"> = async (brief, workplace) => {
  const { items, recent_topics, precedents, cards, use_model } = brief.material;
  // Topics that the owner let go are no precedents, and only sink what repeats their titles.
  const recentTitles = recent_topics
    .filter(({ status }) => status === "expired" || status === "shelved")
    .map(({ title }) => title);
  const { groups, joining } = await shortlistOf(
    { items, memory: brief.memory, recentTitles, precedents, cards, judged: use_model, size: SHORTLIST_SIZE },
    workplace.signal,
  );
  const joins = joining.flatMap((group) => (group.precedent ? joinTo(group.precedent, [group]) : []));
  const shortlisted_ids = [...groups, ...joining].flatMap(({ item_ids }) => item_ids);
  if (!use_model || groups.length === 0) {
    const picks = groups.slice(0, cards).map((group) => join([group], "", group.precedent));
    return { picks, joins, remark: "", filtered_ids: [], shortlisted_ids };
  }
  const byId = new Map(items.map((item) => [item.id, item]));
  const shortlisted = groups.map((group) => ({
    ...group,
    shown: group.item_ids.slice(0, Math.min(ITEMS_SHOWN, group.voices)).flatMap((id) => byId.get(id) ?? []),
  }));
  const picked = await pickPastFilter(brief, workplace, shortlisted);
  return { ...picked, joins: [...joins, ...picked.joins], shortlisted_ids };
};
