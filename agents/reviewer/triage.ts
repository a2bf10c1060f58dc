import { once } from "node:events";
import { Worker as Thread } from "node:worker_threads";
import { z } from "zod";
import type { Job, Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { InboxItem } from "../../src/domain/item.js";
import type { Output, TriagePick } from "../../src/domain/jobs.js";
import { packagePath } from "../../src/home/package-path.js";
import { ask, callsMade } from "../../src/model/ask.js";
import { languageNames } from "../../src/model/prompt.js";
import { clip } from "../../src/text/clip.js";
import type { Group, ShortlistInput } from "../../src/text/shortlist/shortlist.js";

/** However large the inbox, the model sees this many groups, and this much of each. */
const SHORTLIST_SIZE = 16;
const ITEMS_SHOWN = 3;
const OPENING_SHOWN = 240;

const answerSchema = z.object({
  picks: z.array(z.object({ groups: z.array(z.int()).min(1), why: z.string().min(1).max(400) })),
  remark: z.string().max(400).default(""),
});

type Picked = Omit<Output<"triage">, "shortlisted_ids">;

type Shortlisted = Group & { shown: InboxItem[] };

/** Grouping ten thousand items takes seconds, and the bot must answer taps meanwhile. */
async function shortlistInThread(input: ShortlistInput, signal: AbortSignal): Promise<Group[]> {
  const thread = new Thread(packagePath("dist/agents/reviewer/shortlist-thread.js"), {
    workerData: input,
    execArgv: [],
  });
  try {
    const [groups] = await once(thread, "message", { signal });
    return groups as Group[];
  } finally {
    await thread.terminate();
  }
}

function describeGroup({ item_ids, voices, sites, focus, shown }: Shortlisted, index: number): object {
  return {
    group: index + 1,
    items: item_ids.length,
    voices,
    sites,
    ...(focus.length > 0 && { matches_focus: focus }),
    sample: shown.map(({ source, title, text, own, handed_over }) => ({
      from: own ? "the owner" : source,
      ...(handed_over && !own && { sent_by_owner: true }),
      title: clip(title, 160),
      opening: clip(text, OPENING_SHOWN),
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
function join(groups: readonly Group[], why: string): TriagePick {
  const ranked = groups.flatMap(({ item_ids }) => item_ids.map((id, rank) => ({ id, rank })));
  const item_ids = ranked.toSorted((a, b) => a.rank - b.rank).map(({ id }) => id);
  return { item_ids, voices: groups.reduce((sum, { voices }) => sum + voices, 0), why };
}

async function pick(brief: Brief<"triage">, workplace: Workplace, groups: Shortlisted[]): Promise<Picked> {
  const { cards, recent_topics, max_calls } = brief.material;
  const { picks, remark } = await ask(brief, workplace, {
    role: "reviewer",
    request: `Pick at most ${cards} topics. Write in ${languageNames[brief.settings.language]}.`,
    material: { recent_topics, groups: groups.map(describeGroup) },
    schema: answerSchema,
    check: (answer) => pickErrors(answer.picks, groups.length, cards),
    maxCalls: max_calls,
  });
  const joined = picks.map(({ groups: numbers, why }) =>
    join(
      numbers.flatMap((number) => groups[number - 1] ?? []),
      why,
    ),
  );
  return { picks: joined, remark, filtered_ids: [] };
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
  return { picks, remark: passed[0]?.remark ?? "", filtered_ids };
}

export const triage: Job<"triage"> = async (brief, workplace) => {
  const { items, recent_topics, cards, use_model } = brief.material;
  const recentTitles = recent_topics.map(({ title }) => title);
  const groups = await shortlistInThread(
    { items, memory: brief.memory, recentTitles, size: SHORTLIST_SIZE },
    workplace.signal,
  );
  const shortlisted_ids = groups.flatMap(({ item_ids }) => item_ids);
  if (!use_model || groups.length === 0) {
    return {
      picks: groups.slice(0, cards).map((group) => join([group], "")),
      remark: "",
      filtered_ids: [],
      shortlisted_ids,
    };
  }
  const byId = new Map(items.map((item) => [item.id, item]));
  const shortlisted = groups.map((group) => ({
    ...group,
    shown: group.item_ids.slice(0, Math.min(ITEMS_SHOWN, group.voices)).flatMap((id) => byId.get(id) ?? []),
  }));
  return { ...(await pickPastFilter(brief, workplace, shortlisted)), shortlisted_ids };
};
