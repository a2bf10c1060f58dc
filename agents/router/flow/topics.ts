import type { IntentOf } from "../../../src/domain/intent.js";
import { isTake } from "../../../src/domain/item.js";
import { reasonChoices } from "../../../src/domain/message.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import { after, DAY } from "../../../src/domain/time.js";
import {
  type Candidate,
  deriveTargets,
  rejectKindIn,
  type Topic,
  type TopicStatus,
} from "../../../src/domain/topic.js";
import { estimateTokens } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { postTopicCard } from "./cards.js";
import { assignWriter, takesNewText } from "./draft.js";
import { platformsFor } from "./examples.js";
import { confirmHandOver } from "./hand-over.js";
import { addTake, itemsAtHand } from "./items.js";
import { expectAnswer } from "./questions.js";
import { createTopic, mergeItems, topicIn } from "./topic-records.js";
import { stop } from "./track.js";
import { rewriteWithTake } from "./writing.js";

/** The owner can change their mind about any of these. */
const undrafted: readonly TopicStatus[] = ["candidate", "rejected", "expired", "shelved"];

const HEADLINE_TOKENS = 12;

export function openTopic(
  turn: Turn,
  candidate: Candidate,
  card: { reviewed: boolean; silent: boolean },
): Topic {
  const targets = deriveTargets(candidate.platforms, platformsFor(turn, candidate));
  const topic = createTopic(turn, candidate, { reviewed: card.reviewed, distribution_targets: targets });

  // A card that stands in for a failing model leaves its items raw, for the review that will replace it.
  if (card.reviewed || !turn.situation.models.reviewer) mergeItems(turn, topic);
  const merged = new Set(topic.merged_source_ids);
  for (const other of turn.topics.all()) {
    const standIn = other.status === "candidate" && !other.reviewed && other.id !== topic.id;
    if (standIn && other.merged_source_ids.some((id) => merged.has(id))) {
      turn.changeTopic(other, { status: "expired", replaced_by: topic.id });
    }
  }
  postTopicCard(turn, topic, { silent: card.silent });
  return topic;
}

function askForTake(turn: Turn, { id, question }: Topic): void {
  const about = { topic_id: id, expects: "take" } as const;
  expectAnswer(turn, about);
  const lines = [
    { key: "ask-take", values: { id: String(id), question } },
    ...(question ? [] : [{ key: "default-question" }]),
  ];
  const choices = [
    { label: "write-without", intent: { type: "approve", topic_id: id, without_take: true } } as const,
  ];
  turn.post({ kind: "notice", lines, choices }, { card: `take:${id}`, mode: "update", about });
}

export function approve(turn: Turn, { topic_id, take, without_take }: IntentOf<"approve">): void {
  const written = turn.topics.get(topic_id);
  if (take && written && rewriteWithTake(turn, written, take)) return;
  // A stale card must not revive a topic that was put away since; a typed command means it.
  const topic = topicIn(turn, topic_id, turn.tapped && !without_take ? ["candidate"] : undrafted);
  if (!topic || !takesNewText(turn, topic)) return;
  const hasTake = take !== undefined || itemsAtHand(turn, topic.merged_source_ids).some(isTake);
  if (turn.settings.review.wait_for_take && !hasTake && !without_take) {
    askForTake(turn, topic);
    return;
  }
  mergeItems(turn, topic);
  const approved = turn.changeTopic(take ? addTake(turn, topic, take) : topic, {
    status: "approved",
    returns_at: null,
  });
  const assignment = assignWriter(turn, approved);
  const hasMaterial = itemsAtHand(turn, approved.merged_source_ids).some(
    ({ own, text }) => own || estimateTokens(text) > HEADLINE_TOKENS,
  );
  if (turn.hasModel("writer")) confirmHandOver(turn, assignment);
  else turn.answer(turn.budgetIsSpent ? "approved-no-budget" : "approved-no-model", { id: String(topic_id) });
  // A writer that is given only headlines could do nothing but block, and be paid for it.
  if (turn.hasModel("writer") && !hasMaterial) stop(turn, assignment, { code: "no-material", values: {} });
}

export function reject(turn: Turn, { topic_id, reason }: IntentOf<"reject">): void {
  const topic = topicIn(turn, topic_id, turn.tapped ? ["candidate"] : ["candidate", "approved", "drafted"]);
  if (
    !topic ||
    !putAway(turn, topic, {
      status: "rejected",
      reject_reason: reason ?? null,
      reject_kind: rejectKindIn(reason ?? ""),
    })
  ) {
    return;
  }
  // After a tap the card itself offers the reasons.
  if (turn.tapped || reason) {
    turn.answer("rejected", { id: String(topic_id) });
  } else {
    turn.post({
      kind: "notice",
      lines: [{ key: "rejected", values: { id: String(topic_id) } }, { key: "ask-reason" }],
      choices: reasonChoices(topic_id),
    });
  }
}

export function shelve(turn: Turn, { topic_id }: IntentOf<"shelve">): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted"]);
  if (topic && putAway(turn, topic, { status: "shelved" })) turn.answer("shelved", { id: String(topic_id) });
}

/** Stops all work on a topic, unless a post of it exists or may exist. */
function putAway(turn: Turn, topic: Topic, change: Partial<Topic>): boolean {
  const wanted = turn.publicationsOf(topic.id).filter(isWanted);
  if (!wanted.every(isUnsent)) {
    turn.answer("already-out", { id: String(topic.id) });
    return false;
  }
  turn.cancel(turn.unsettled({ topic_id: topic.id }));
  for (const publication of wanted) turn.changePublication(publication, { state: "dropped", problem: null });
  mergeItems(turn, topic);
  turn.changeTopic(topic, { ...change, returns_at: null });
  return true;
}

export function later(turn: Turn, { topic_id }: IntentOf<"later">): void {
  const topic = topicIn(turn, topic_id, ["candidate"]);
  if (!topic) return;
  if (topic.put_off) {
    turn.answer(topic.returns_at ? "put-off" : "put-off-before", { id: String(topic_id) });
    return;
  }
  const returns_at = after(turn.now, DAY);
  turn.changeTopic(topic, {
    put_off: true,
    returns_at,
    expires_at: after(returns_at, turn.settings.review.candidate_days * DAY),
  });
  turn.answer("put-off", { id: String(topic_id) });
}

export function ageCandidates(turn: Turn): void {
  for (const topic of turn.topics.all().filter(({ status }) => status === "candidate")) {
    if (topic.returns_at === null) {
      if (turn.isDue(topic.expires_at)) turn.changeTopic(topic, { status: "expired" });
    } else if (turn.isDue(topic.returns_at)) {
      const expires_at = after(turn.now, turn.settings.review.candidate_days * DAY);
      postTopicCard(turn, turn.changeTopic(topic, { returns_at: null, expires_at }));
    }
  }
}
