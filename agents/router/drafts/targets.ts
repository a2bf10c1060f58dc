import type { Phrase } from "../../../src/domain/message.js";
import { isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { type Topic, withoutTarget } from "../../../src/domain/topic.js";
import { postTopicCard } from "../core/cards.js";
import { mayGoTo, topicIn } from "../core/topic-records.js";
import { isOpenCorrection, restoreLive } from "../posts/corrections.js";
import type { Turn } from "../turn.js";
import { assignAdapter, awaitText, offerAgain } from "./texts.js";

function wantTarget(turn: Turn, topic: Topic, platform: string): void {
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

function skipTarget(turn: Turn, topic: Topic, platform: string): void {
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

function changeTargets(turn: Turn, topic_id: number, change: (topic: Topic) => void): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted", "published", "shelved"]);
  if (!topic) return;
  change(topic);
  const changed = turn.topics.get(topic_id);
  if (changed?.status === "candidate" && changed !== topic) postTopicCard(turn, changed, { mode: "update" });
}

export function addTarget(turn: Turn, { topic_id, platform }: Omit<RequestOf<"add-target">, "type">): void {
  changeTargets(turn, topic_id, (topic) => {
    if (!mayGoTo(turn, topic, platform)) turn.answer("examples-stay-home", { id: String(topic_id) });
    else if (turn.platform(platform)) wantTarget(turn, topic, platform);
    else turn.answer("no-such-platform", { platform });
  });
}

export function dropTarget(
  turn: Turn,
  { topic_id, platform, version }: Omit<RequestOf<"drop-target">, "type">,
): void {
  changeTargets(turn, topic_id, (topic) => {
    const isOutOfDate =
      version !== undefined && version !== turn.publication({ topic_id, platform })?.version;
    if (isOutOfDate) turn.answer("out-of-date");
    else skipTarget(turn, topic, platform);
  });
}

/** Whether a change to a topic could undo a text or an approval, or bring a sent post back to life. */
export function hasTextsAtStake(turn: Turn, topicId: number): boolean {
  return turn
    .publicationsOf(topicId)
    .some(
      ({ state, first_attempt_at }) => state === "ready" || state === "queued" || first_attempt_at !== null,
    );
}

export function stakesOfTargets(
  turn: Turn,
  { topic_id, platforms }: RequestOf<"write" | "targets">,
): Phrase[] {
  if (!platforms || !hasTextsAtStake(turn, topic_id)) return [];
  const values = {
    id: String(topic_id),
    title: turn.topics.get(topic_id)?.title ?? "",
    platforms: platforms.join(","),
  };
  return [{ key: "confirm-targets", values }];
}

export function setTargets(turn: Turn, { topic_id, platforms }: Omit<RequestOf<"targets">, "type">): void {
  const before = topicIn(turn, topic_id)?.distribution_targets;
  if (!before) return;
  const added = platforms.filter((platform) => !before.includes(platform));
  const dropped = before.filter((platform) => !platforms.includes(platform));
  if (platforms.length === 0 || added.length + dropped.length === 0) {
    turn.answer("targets-unchanged", { id: String(topic_id) });
    return;
  }
  for (const platform of added) addTarget(turn, { topic_id, platform });
  for (const platform of dropped) dropTarget(turn, { topic_id, platform });
}
