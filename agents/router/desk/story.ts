import type { Intent, IntentOf } from "../../../src/domain/intent.js";
import { clip } from "../../../src/text/clip.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { costOf } from "./cost.js";
import { stuckWork } from "./overview.js";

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
  const assignments = turn.read("assignments_of", topic_id);
  const publish_records = turn.read("publish_records", topic_id);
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
