import type { Assignment } from "../../../src/domain/assignment.js";
import type { IntentOf, Plan } from "../../../src/domain/intent.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { assignAdapter, awaitText } from "./adapt.js";
import { newCheck } from "./check.js";
import { assignWriter, takesNewText } from "./draft.js";
import { mayGoTo } from "./examples.js";
import { confirmHandOver } from "./hand-over.js";
import { addTake } from "./items.js";
import { setTarget } from "./targets.js";
import { topicIn } from "./topic-records.js";
import { approve } from "./topics.js";

/** A time named before the texts exist. Their previews will show it, and still need approval. */
export function planTime(
  turn: Turn,
  topic: Topic,
  planned_at: Instant,
  platforms: readonly string[] = [],
): void {
  const publications = turn.publicationsOf(topic.id);
  if (platforms.length === 0 || publications.length === 0) turn.changeTopic(topic, { planned_at });
  for (const publication of publications.filter(({ state }) => state === "pending")) {
    if (platforms.length === 0 || platforms.includes(publication.platform)) {
      turn.changePublication(publication, { planned_at });
    }
  }
}

export function setTargets(turn: Turn, { topic_id, platforms }: Omit<IntentOf<"set-targets">, "type">): void {
  const before = topicIn(turn, topic_id)?.distribution_targets;
  if (!before) return;
  const added = platforms.filter((platform) => !before.includes(platform));
  const dropped = before.filter((platform) => !platforms.includes(platform));
  if (platforms.length === 0 || added.length + dropped.length === 0) {
    turn.answer("targets-unchanged", { id: String(topic_id) });
    return;
  }
  for (const platform of added) setTarget(turn, { type: "set-target", topic_id, platform, wanted: true });
  for (const platform of dropped) setTarget(turn, { type: "set-target", topic_id, platform, wanted: false });
}

/** The owner's take has the draft written again, while any of its texts is still unsent. */
export function rewriteWithTake(turn: Turn, topic: Topic, take: string): boolean {
  const publications = turn.publicationsOf(topic.id).filter(isWanted);
  const canChange = publications.length === 0 || publications.some(isUnsent);
  const byWriter =
    topic.status === "approved" ||
    (topic.status === "drafted" && turn.drafts.get(topic.id)?.own_text === null);
  if (!canChange || !byWriter) return false;
  turn.cancel(turn.unsettled({ topic_id: topic.id, platform: undefined }));
  confirmHandOver(turn, assignWriter(turn, addTake(turn, topic, take)));
  return true;
}

/** Writes a topic, for the platforms and the time that came with the request. */
export function write(turn: Turn, { topic_id, take, platforms, at }: { topic_id: number } & Plan): void {
  const found = topicIn(turn, topic_id);
  if (!found) return;
  if (platforms?.some((platform) => !mayGoTo(turn, found, platform))) {
    turn.answer("examples-stay-home", { id: String(topic_id) });
    return;
  }
  const unwritten = turn.publicationsOf(topic_id).length === 0;
  if (platforms && unwritten) turn.changeTopic(found, { distribution_targets: platforms });
  else if (platforms) setTargets(turn, { topic_id, platforms });
  if (at) planTime(turn, turn.topics.get(topic_id) ?? found, at);

  const topic = turn.topics.get(topic_id) ?? found;
  approve(turn, { type: "approve", topic_id, take });
  if (platforms || at) {
    const lines = [
      {
        key: "planned-for",
        values: { id: String(topic_id), platforms: topic.distribution_targets.join(",") },
      },
    ];
    turn.post(
      {
        kind: "notice",
        lines: [
          ...lines,
          ...(at ? [{ key: "time-remembered", values: { id: String(topic_id), time: at } }] : []),
        ],
      },
      { silent: true },
    );
  }
}

/** With platforms, only their texts change. Without, the core draft does, and every unsent text follows it. */
export function revise(turn: Turn, { topic_id, platforms, instruction }: IntentOf<"revise">): void {
  const topic = topicIn(turn, topic_id, ["drafted", "published"]);
  const draft = turn.drafts.get(topic_id);
  if (!topic || !draft) return;
  if (platforms.length === 0 && draft.own_text === null) {
    if (!takesNewText(turn, topic)) return;
    turn.cancel(turn.unsettled({ topic_id, platform: undefined }));
    confirmHandOver(turn, assignWriter(turn, topic, { draft, rows: [], instruction }));
    return;
  }

  const named = turn
    .publicationsOf(topic_id)
    .filter(isWanted)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const assigned = named.filter(isUnsent).flatMap(({ platform, text }): Assignment[] => {
    const awaiting = awaitText(turn, topic_id, platform);
    const pending = awaiting && turn.changePublication(awaiting, { check: newCheck(0, instruction) });
    const assignment =
      pending && assignAdapter(turn, pending, { use_model: true, returned: { text, rows: [], instruction } });
    return assignment ? [assignment] : [];
  });
  for (const assignment of assigned) confirmHandOver(turn, assignment);
  if (assigned.length === 0) {
    turn.answer(named.length > 0 ? "reply-unused" : "not-a-target", {
      id: String(topic_id),
      platform: platforms[0] ?? "",
    });
  }
}
