import { addUsage, noUsage, type Usage } from "../../../src/domain/assignment.js";
import { priceOf } from "../../../src/domain/budget.js";
import type { Intent, IntentOf } from "../../../src/domain/intent.js";
import type { Choice, Cost, Phrase } from "../../../src/domain/message.js";
import type { FoundItem } from "../../../src/domain/records.js";
import { titleFrom } from "../../../src/text/article.js";
import { clip } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { activeSources } from "./collect.js";
import { confirmHandOver } from "./hand-over.js";
import { admit } from "./items.js";
import { stuckWork } from "./overview.js";
import type { Stage } from "./stage.js";
import { topicIn } from "./topic-records.js";

const HITS_SHOWN = 5;

export function costOf(turn: Turn, usages: readonly Usage[]): Cost {
  const usage = usages.reduce(addUsage, noUsage);
  const { model } = turn.settings;
  return {
    ...usage,
    money: model.price ? `${model.price.currency}${priceOf(usage, model).toFixed(2)}` : null,
  };
}

export function tellCost(turn: Turn, { days }: IntentOf<"cost">): void {
  const { spending } = turn.records;
  const workers = [...new Set(spending.map(({ worker }) => worker))];
  const byWorker = workers.map((name) => ({
    worker: name,
    ...costOf(
      turn,
      spending.filter(({ worker }) => worker === name),
    ),
  }));
  turn.post({ kind: "cost", days, total: costOf(turn, spending), workers: byWorker });
}

const decisions: readonly Intent["type"][] = [
  "approve",
  "write",
  "reject",
  "later",
  "shelve",
  "own-draft",
  "revise",
  "edit-text",
  "publish",
  "unschedule",
  "cancel",
];

/** Keeps, for the topic's story, what the owner did to it. A repeated tap changes nothing, and so is not kept. */
export function noteDecision(turn: Turn, intent: Intent): void {
  const topic = "topic_id" in intent ? turn.topics.get(intent.topic_id) : undefined;
  const tookEffect = [turn.topics, turn.publications, turn.assignments].some(
    (records) => records.changed().length > 0,
  );
  if (!topic || !tookEffect || !decisions.includes(intent.type)) return;
  const wish = intent.type === "revise" && {
    asked: clip(intent.instruction, 200),
    platforms: intent.platforms,
  };
  turn.changeTopic(topic, {
    decisions: [...topic.decisions, { at: turn.now, intent: intent.type, ...wish }],
  });
}

/** A topic's whole story, every line of it from the records. */
export function tellStory(turn: Turn, { topic_id }: IntentOf<"why">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  const { assignments, publish_records } = turn.records.history;
  turn.post(
    {
      kind: "story",
      topic,
      assignments: assignments.map(({ worker, task, state, created_at, attempt, block }) => ({
        worker,
        task,
        state,
        created_at,
        attempt,
        block,
      })),
      records: publish_records.map(({ platform, result, error, at }) => ({ platform, result, error, at })),
      publications: turn.publicationsOf(topic_id),
      stuck: stuckWork(turn).filter((stuck) => stuck.topic_id === topic_id),
      paused: turn.facts.pause !== null,
      cost: costOf(
        turn,
        assignments.map(({ usage }) => usage),
      ),
    },
    { about: { topic_id } },
  );
}

function fateOf(
  turn: Turn,
  { status, topic_id, posted, shortlisted_at, collected_at, expires_at }: FoundItem,
): Phrase {
  if (posted) return { key: "hit-posted" };
  if (topic_id !== null) return { key: "fate-topic", values: { id: String(topic_id) } };
  if (expires_at <= collected_at) return { key: "fate-too-old" };
  const still = status === "raw" ? "raw" : "expired";
  if (shortlisted_at) return { key: "fate-passed-over", values: { time: shortlisted_at, still } };
  const reviewed = collected_at <= (turn.facts.reviewed_mark?.newest ?? "");
  return { key: reviewed ? "fate-not-shortlisted" : "fate-not-reviewed", values: { still } };
}

type Hit = Pick<FoundItem, "id" | "title" | "text" | "url" | "source">;

function postHits<T extends Hit>(
  turn: Turn,
  heading: Phrase,
  found: readonly T[],
  note: (item: T) => Phrase | null,
  more: Choice[] = [],
): void {
  const shown = found.slice(0, HITS_SHOWN);
  const hits = shown.map((item) => ({
    title: item.title || titleFrom(item.text),
    url: item.url,
    source: item.source,
    note: note(item),
  }));
  const write: Choice = {
    label: "write-about",
    intent: { type: "write-about", links: [], item_ids: shown.map(({ id }) => id) },
  };
  const texts = turn.records.found_texts;
  turn.post({ kind: "hits", heading, hits, texts, choices: [...(shown.length > 0 ? [write] : []), ...more] });
}

/** Why a story was or was not suggested. */
export function tellFate(turn: Turn, { terms }: IntentOf<"why-not">): void {
  const { found } = turn.records;
  const values = { terms: clip(terms.join(" / "), 80), count: activeSources(turn).length };
  postHits(turn, { key: found.length > 0 ? "fate-heading" : "fate-never-came", values }, found, (item) =>
    fateOf(turn, item),
  );
}

/** Looks through items, drafts and posts. The words stay on this machine unless the owner taps for Moltbook. */
export function search(turn: Turn, { terms }: IntentOf<"search">): void {
  const { found, found_texts } = turn.records;
  const values = { terms: clip(terms.join(" / "), 80) };
  const key = found.length + found_texts.length > 0 ? "search-heading" : "search-nothing";
  const more: Choice[] = [];
  if (turn.platform("moltbook") || activeSources(turn).some(({ kind }) => kind === "moltbook")) {
    more.push({ label: "search-moltbook", intent: { type: "search-moltbook", terms } });
  }
  postHits(turn, { key, values }, found, ({ posted }) => (posted ? { key: "hit-posted" } : null), more);
}

export function searchMoltbook(turn: Turn, { terms }: IntentOf<"search-moltbook">): void {
  const address = `moltbook:search/${terms.find((term) => /^[ -~]+$/.test(term)) ?? terms[0]}`;
  const source = { kind: "moltbook", address, title: "", handed_over: false };
  confirmHandOver(
    turn,
    turn.assign("collector-moltbook", "search", { source, cursor: {} }, { subject: { address } }),
  );
}

export const searchStage: Stage<"search"> = {
  done(turn, { subject: { address = "" } }, { items }) {
    admit(turn, items, { source_id: null, own: false, handed_over: false, dated: true });
    const follow: Choice = { label: "follow-search", intent: { type: "add-source", address } };
    postHits(turn, { key: "search-moltbook", values: { count: items.length } }, items, () => null, [follow]);
  },
};
