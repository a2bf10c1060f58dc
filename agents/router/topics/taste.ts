import type { Choice } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { postTopicCard } from "../core/cards.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";

export function giveReason(turn: Turn, { topic_id, kind }: RequestOf<"give-reason">): void {
  const topic = topicIn(turn, topic_id, ["rejected"]);
  if (!topic) return;
  postTopicCard(turn, turn.changeTopic(topic, { reject_kind: kind }), { mode: "refresh" });
  turn.answer("reason-taken", { kind });
}

export function showTaste(turn: Turn): void {
  const likings = turn.read("precedents", turn.facts.taste_since, turn.now).map(({ liking }) => liking);
  const values = {
    approved: likings.filter((liking) => liking > 0).length,
    rejected: likings.filter((liking) => liking < 0).length,
  };
  const reset: Choice = {
    label: "reset-taste",
    request: { type: "reset-taste" },
  };
  if (values.approved + values.rejected === 0) turn.say("taste-none");
  else turn.say("taste", values, [reset]);
}

export function resetTaste(turn: Turn): void {
  turn.facts.taste_since = turn.now;
  turn.say("taste-reset");
}
