import type { IntentOf } from "../../../src/domain/intent.js";
import { isWanted } from "../../../src/domain/publication.js";
import { type Topic, withoutTarget } from "../../../src/domain/topic.js";
import { postTopicCard } from "../core/cards.js";
import { mayGoTo, topicIn } from "../core/topic-records.js";
import { isOpenCorrection, restoreLive } from "../posts/corrections.js";
import type { Turn } from "../turn.js";
import { assignAdapter, awaitText, offerAgain } from "./texts.js";

function addTarget(turn: Turn, topic: Topic, platform: string): void {
  const drafted = turn.drafts.get(topic.id) !== undefined && topic.status !== "approved";
  const distribution_targets = [
    ...new Set([...topic.distribution_targets.filter((name) => isTarget(turn, topic, name)), platform]),
  ];
  turn.changeTopic(topic, { distribution_targets, ...(drafted && { status: "drafted" }) });
  turn.answer("target-added", { id: String(topic.id), platform });

  const existing = turn.publication({ topic_id: topic.id, platform });
  if (!drafted || (existing && isWanted(existing))) return;
  // A post that was taken down is known to be gone, so its publication can start afresh.
  if (existing?.state === "withdrawn") {
    turn.changePublication(existing, { state: "dropped", first_attempt_at: null });
  }
  const pending = awaitText(turn, topic.id, platform);
  if (pending && existing?.edited && existing.text) {
    offerAgain(turn, topic, { ...pending, edited: true }, existing.text);
  } else if (pending) {
    assignAdapter(turn, pending);
  }
  // It was dropped while its fate was open, and it still is.
  else if (existing) {
    turn.changePublication(existing, { state: "unknown", looks: 0, problem: null });
  }
}

/** A shelved topic still names its last target, which was dropped all the same. */
function isTarget(turn: Turn, { id }: Topic, platform: string): boolean {
  const publication = turn.publication({ topic_id: id, platform });
  return !publication || isWanted(publication);
}

function dropTarget(turn: Turn, topic: Topic, platform: string): void {
  const publication = turn.publication({ topic_id: topic.id, platform });
  const values = { id: String(topic.id), platform };
  const isLast = topic.distribution_targets.every((target) => target === platform);

  if (publication && isOpenCorrection(turn, publication)) {
    restoreLive(turn, publication);
    turn.answer("correction-dropped", values);
  } else if (publication?.state === "sending" || publication?.state === "success") {
    turn.answer("already-out", values);
  } else if (isLast && !publication) {
    turn.answer("last-target");
  } else {
    turn.cancel(turn.unsettled({ topic_id: topic.id, platform }));
    if (publication && isWanted(publication)) {
      turn.changePublication(publication, { state: "dropped", problem: null });
    }
    turn.changeTopic(topic, { distribution_targets: withoutTarget(topic, platform) });
    turn.answer(isLast ? "last-target-dropped" : "target-dropped", values);
  }
}

export function setTarget(turn: Turn, { topic_id, platform, wanted, version }: IntentOf<"set-target">): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted", "published", "shelved"]);
  if (!topic) return;
  if (version !== undefined && version !== turn.publication({ topic_id, platform })?.version) {
    turn.answer("out-of-date");
  } else if (!wanted) {
    dropTarget(turn, topic, platform);
  } else if (!mayGoTo(turn, topic, platform)) {
    turn.answer("examples-stay-home", { id: String(topic_id) });
  } else if (turn.platform(platform)) {
    addTarget(turn, topic, platform);
  } else {
    turn.answer("no-such-platform", { platform });
  }

  const changed = turn.topics.get(topic_id);
  if (changed?.status === "candidate" && changed !== topic) postTopicCard(turn, changed, { mode: "update" });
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
