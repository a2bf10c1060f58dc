import type { Choice } from "../../../src/domain/message.js";
import { after, DAY, latest } from "../../../src/domain/time.js";
import { type Candidate, deriveTargets, isStandIn, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { postTopicCard } from "../core/cards.js";
import { createTopic, mergeItems, platformsFor } from "../core/topic-records.js";
import { withinCap } from "../posts/auto-approval.js";
import type { Turn } from "../turn.js";
import { write } from "./deciding.js";

/** A planned topic that nobody wrote expires this long after its planned time. */
const GRACE = 7 * DAY;

export function openTopic(
  turn: Turn,
  candidate: Candidate,
  card: { reviewed: boolean; silent: boolean },
): Topic {
  const targets = deriveTargets(
    candidate.platforms,
    platformsFor(turn, candidate),
    turn.catalogue.local_platform,
  );
  const topic = createTopic(turn, candidate, { reviewed: card.reviewed, distribution_targets: targets });

  // A card that stands in for a failing model leaves its items raw, for the review that will replace it.
  if (card.reviewed || !turn.situation.models.reviewer) mergeItems(turn, topic);
  const merged = new Set(topic.merged_source_ids);
  for (const other of turn.topics.all()) {
    if (other.id !== topic.id && isStandIn(other) && other.merged_source_ids.some((id) => merged.has(id))) {
      turn.changeTopic(other, { status: "expired", replaced_by: topic.id });
    }
  }
  postTopicCard(turn, topic, { silent: card.silent });
  return topic;
}

/** A card that the owner had planned does not go without a word. */
function expire(turn: Turn, topic: Topic): void {
  const { id: topic_id, title, planned_at } = turn.changeTopic(topic, { status: "expired" });
  if (!planned_at) return;
  const values = { id: String(topic_id), title: clip(title, 60), time: planned_at };
  const choices: Choice[] = [{ label: "keep", request: { type: "keep", topic_id } }];
  turn.post(
    { kind: "notice", lines: [{ key: "planned-expired", values }], choices },
    { silent: true, about: { topic_id } },
  );
}

export function ageCandidates(turn: Turn): void {
  for (const topic of turn.topics.all().filter(({ status }) => status === "candidate")) {
    if (topic.returns_at === null) {
      const end = latest(topic.expires_at, topic.planned_at && after(topic.planned_at, GRACE));
      if (!topic.kept && turn.isDue(end)) expire(turn, topic);
    } else if (turn.isDue(topic.returns_at)) {
      const expires_at = after(turn.now, turn.settings.review.candidate_days * DAY);
      postTopicCard(turn, turn.changeTopic(topic, { returns_at: null, expires_at }));
    }
  }
}

export function approveTopicsByRule(turn: Turn): void {
  const { approval, review } = turn.settings;
  if (approval.topics !== "auto" || review.wait_for_take || turn.facts.pause) return;
  for (const { id, status, reviewed, restored_from, decisions } of turn.topics.all()) {
    if (
      status === "candidate" &&
      reviewed &&
      !restored_from &&
      decisions.length === 0 &&
      withinCap(turn, "topics")
    ) {
      write(turn, { type: "write", topic_id: id });
    }
  }
}
