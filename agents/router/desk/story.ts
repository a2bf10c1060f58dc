import type { Request, RequestOf, RequestType } from "../../../src/domain/requests/index.js";
import { clip } from "../../../src/text/clip.js";
import { topicIn } from "../core/topic-records.js";
import { tellFate } from "../sources/searching.js";
import type { Turn } from "../turn.js";
import { costOf } from "./cost.js";
import { stuckWork } from "./overview.js";

/** What a topic's story calls each request that decides something. */
const decisions: Partial<Record<RequestType, string>> = {
  write: "approve",
  "write-from-angle": "approve",
  reject: "reject",
  later: "later",
  shelve: "shelve",
  "own-draft": "own-draft",
  revise: "revise",
  edit: "edit-text",
  publish: "publish",
  unschedule: "unschedule",
  cancel: "cancel",
};

/** Keeps, for the topic's story, what the owner did to it. A repeated tap changes nothing, and so is not kept. */
export function noteDecision(turn: Turn, request: Request): void {
  const intent = request.type === "edit" && request.text === undefined ? undefined : decisions[request.type];
  const topic = intent && "topic_id" in request ? turn.topics.get(request.topic_id) : undefined;
  const tookEffect = [turn.topics, turn.publications, turn.assignments].some(
    (records) => records.changed().length > 0,
  );
  if (!topic || !tookEffect || !intent) return;
  const wish = request.type === "revise" &&
    !request.suggested && {
      asked: clip(request.instruction, 200),
      platforms: request.platforms,
    };
  turn.changeTopic(topic, {
    decisions: [...topic.decisions, { at: turn.now, intent, ...wish }],
  });
}

/** A topic's whole story, every line of it from the records. */
function tellStory(turn: Turn, topic_id: number): void {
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

export function tellWhy(turn: Turn, { topic_id, terms = [] }: RequestOf<"why">): void {
  if (topic_id === undefined) tellFate(turn, terms);
  else tellStory(turn, topic_id);
}
