import type { Assignment } from "../../../src/domain/assignment.js";
import { newCheck } from "../../../src/domain/check.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { confirmHandOver } from "../core/assignments.js";
import { addTake } from "../core/items.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { assignWriter, takesNewText } from "./core-draft.js";
import { assignAdapter, awaitText } from "./texts.js";

/** Whether the writer has a topic in hand or wrote its draft, and any of its texts is still unsent. */
export function canBeRewritten(turn: Turn, topic: Topic): boolean {
  const publications = turn.publicationsOf(topic.id).filter(isWanted);
  const byWriter =
    topic.status === "approved" ||
    (topic.status === "drafted" && turn.drafts.get(topic.id)?.own_text === null);
  return byWriter && (publications.length === 0 || publications.some(isUnsent));
}

/** Research on the topic, and a question about it, go on. */
function stopWriting(turn: Turn, topic_id: number): void {
  const work = turn.unsettled({ topic_id, platform: undefined });
  turn.cancel(work.filter(({ task }) => task === "write" || task === "check"));
}

export function rewrite(turn: Turn, topic: Topic): void {
  stopWriting(turn, topic.id);
  confirmHandOver(turn, assignWriter(turn, topic));
}

export function rewriteWithTake(turn: Turn, topic: Topic, take: string): boolean {
  if (!canBeRewritten(turn, topic)) return false;
  rewrite(turn, addTake(turn, topic, take));
  return true;
}

/** With platforms, only their texts change. Without, the core draft does, and every unsent text follows it. */
export function revise(turn: Turn, { topic_id, platforms, instruction }: RequestOf<"revise">): void {
  const topic = topicIn(turn, topic_id, ["drafted", "published"]);
  const draft = turn.drafts.get(topic_id);
  if (!topic || !draft) return;
  if (platforms.length === 0 && draft.own_text === null) {
    if (!takesNewText(turn, topic)) return;
    stopWriting(turn, topic_id);
    confirmHandOver(turn, assignWriter(turn, topic, { draft, rows: [], instruction }));
    return;
  }

  const named = turn
    .publicationsOf(topic_id)
    .filter(isWanted)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const assigned = named.filter(isUnsent).flatMap(({ platform, text }): Assignment[] => {
    const awaiting = awaitText(turn, topic_id, platform);
    const pending = awaiting && turn.move(awaiting, "noteCheck", newCheck(0, instruction));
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
