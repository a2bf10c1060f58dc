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

/** With platforms, only their texts change. Without, the core draft does, and every unsent text follows it. */
export function revise(turn: Turn, { topic_id, platforms, instruction }: RequestOf<"revise">): void {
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
