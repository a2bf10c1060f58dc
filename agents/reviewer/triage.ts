import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { Job, Workplace } from "../../src/dispatch/worker.js";
import type { OtherStory } from "../../src/domain/daily-briefing.js";
import type { InboxItem } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import { openingOf } from "../../src/text/grouping/opening.js";
import type { Group, Shortlist, ShortlistInput } from "../../src/text/shortlist/shortlist.js";
import { inLittleMemory, returnMemory } from "../../src/threads/garbage.js";
import { endIdleThreads } from "../../src/threads/pool.js";
import { startThread } from "../../src/threads/start.js";
import { asOnePick, joinTo, pickPastFilter, SHORTLIST_SIZE } from "./pick.js";

/** Up to this many texts are grouped on the main thread, which is quicker than starting another. */
const MOST_GROUPED_IN_PLACE = 10;
/** Enough for ten times the largest inbox that we measure. With a limit, V8 also collects its garbage sooner. */
const MOST_MEGABYTES = 1024;
const NURSERY_MEGABYTES = 6;
/**
 * The most groups of the owner's own material, so that a busy week of commits cannot push the news off the shortlist.
 */
const MOST_OWN = SHORTLIST_SIZE / 4;
/** More stories are ranked than the model picks from, because the briefing skips those that it has told before. */
const STORIES_RANKED = 60;
/** A briefing's line stands for so many items at most. */
const MOST_ITEMS_OF_A_LINE = 200;

async function* pagesOf(
  { at, first_ids, without_ids }: Materials["triage"]["inbox"],
  workplace: Workplace,
): AsyncGenerator<InboxItem[], undefined> {
  const [first, without] = [new Set(first_ids), new Set(without_ids)];
  for await (const page of workplace.readInbox(at)) {
    yield page
      .filter(({ id }) => !without.has(id))
      .map((item) => ({ ...item, ...openingOf(item), handed_over: item.handed_over || first.has(item.id) }));
    await setImmediate();
  }
}

async function shortlistOf(
  rest: Omit<ShortlistInput, "items">,
  pages: AsyncGenerator<InboxItem[], undefined>,
  signal: AbortSignal,
): Promise<Shortlist> {
  const { recentTitles, precedents = [] } = rest;
  const input = { ...rest, items: (await pages.next()).value ?? [] };
  if (input.items.length + recentTitles.length + precedents.length <= MOST_GROUPED_IN_PLACE) {
    for await (const page of pages) input.items.push(...page);
    return (await import("../../src/text/shortlist/shortlist.js")).shortlist(input);
  }
  await endIdleThreads();
  // Grouping ten thousand items takes seconds, and the bot must answer taps meanwhile.
  const thread = startThread("dist/agents/reviewer/shortlist-thread.js", {
    workerData: input,
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES, maxYoungGenerationSizeMb: NURSERY_MEGABYTES },
  });
  async function feed(): Promise<void> {
    for await (const page of pages) thread.postMessage(page);
    thread.postMessage(null);
    await returnMemory();
  }
  try {
    const [[shortlist]] = await inLittleMemory(() =>
      Promise.all([once(thread, "message", { signal }), feed()]),
    );
    return shortlist as Shortlist;
  } finally {
    await thread.terminate();
  }
}

/**
 * The stories for the briefing, which were not picked. It leaves out what the owner wrote or sent, and stories that
 * they have already had.
 */
function othersIn(
  { groups, rising }: Shortlist,
  taken: readonly string[],
  filtered: readonly string[],
): OtherStory[] {
  const isAmong = (ids: readonly string[], { item_ids }: Group): boolean => ids.includes(item_ids[0] ?? "");
  const risingIds = rising.flatMap(({ item_ids }) => item_ids);
  const passedOver = groups.filter((group) => !group.precedent && !isAmong([...taken, ...risingIds], group));
  return [...rising, ...passedOver].flatMap((group) => {
    const { item_ids, voices, focus, trend, leads } = group;
    const own = new Set(leads.flatMap(({ id, own, handed_over }) => (own || handed_over ? id : [])));
    // The owner's notes come last, so that the line is written from the other items. They still join a topic made from
    // it.
    const ids = [...item_ids.filter((id) => !own.has(id)), ...own].slice(0, MOST_ITEMS_OF_A_LINE);
    const isNews = !own.has(item_ids[0] ?? "") && !isAmong(filtered, group);
    return isNews ? [{ item_ids: ids, voices, is_on_focus: focus.length > 0, trend }] : [];
  });
}

export const triage: Job<"triage"> = async (brief, workplace) => {
  const { inbox, learnt_terms: learnt, recent_topics, precedents, cards, use_model } = brief.material;
  // An expired or shelved topic is no precedent. It only lowers the rank of stories that repeat its title.
  const recentTitles = recent_topics
    .filter(({ status }) => status === "expired" || status === "shelved")
    .map(({ title }) => title);
  const shortlist = await shortlistOf(
    {
      memory: brief.memory,
      recentTitles,
      precedents,
      cards,
      judged: use_model,
      mostOwn: MOST_OWN,
      size: STORIES_RANKED,
      learnt,
      now: inbox.at,
    },
    pagesOf(inbox, workplace),
    workplace.signal,
  );
  const { joining } = shortlist;
  const groups = shortlist.groups.slice(0, SHORTLIST_SIZE);
  const picked =
    use_model && groups.length > 0
      ? await pickPastFilter(brief, workplace, groups)
      : {
          picks: groups.slice(0, cards).map((group) => asOnePick([group], "", group.precedent)),
          joins: [],
          remark: "",
          filtered_ids: [],
        };
  const joins = [
    ...joining.flatMap((group) => (group.precedent ? joinTo(group.precedent, [group]) : [])),
    ...picked.joins,
  ];
  const taken = [...picked.picks, ...joins].flatMap(({ item_ids }) => item_ids);
  return {
    ...picked,
    joins,
    shortlisted_ids: [...groups, ...joining].flatMap(({ item_ids }) => item_ids),
    others: othersIn(shortlist, taken, picked.filtered_ids),
  };
};
