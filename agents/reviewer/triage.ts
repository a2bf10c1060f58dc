import { once } from "node:events";
import { Worker as Thread } from "node:worker_threads";
import type { Job } from "../../src/dispatch/worker.js";
import { packagePath } from "../../src/home/package-path.js";
import type { Shortlist, ShortlistInput } from "../../src/text/shortlist/shortlist.js";
import { ITEMS_SHOWN, join, joinTo, pickPastFilter, SHORTLIST_SIZE } from "./pick.js";

/** So few texts are grouped sooner than a thread could start. */
const MOST_GROUPED_IN_PLACE = 10;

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
