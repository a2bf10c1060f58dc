import type { Assignment } from "../../../src/domain/assignment.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { Topic } from "../../../src/domain/topic.js";
import { keyOfMessage } from "../core/items.js";
import type { Turn } from "../turn.js";
import { canBeRewritten } from "../writing/revising.js";
import { assignCard, pickOf } from "./reshaping.js";

/** The writer doubts the reviewer's card: the reviewer reads its sources again, while the draft goes on. */
function backToReviewer(turn: Turn, topic: Topic, doubts: string[]): void {
  const subject = { topic_id: topic.id, second_look: true } as const;
  assignCard(turn, pickOf(topic, topic.recommended_angle), topic, subject, { doubts });
}

/** A publisher doubts the core draft. The owner may have shaped it and its texts, so it is rewritten only on their tap. */
function putToOwner(turn: Turn, topic: Topic, line: Phrase, doubt: string): void {
  const topic_id = topic.id;
  const revise = {
    type: "revise",
    topic_id,
    platforms: [] as string[],
    instruction: doubt,
    suggested: true,
  } as const;
  const choices: Choice[] = canBeRewritten(turn, topic)
    ? [{ label: "have-it-looked-at", request: revise }]
    : [];
  turn.post({ kind: "notice", lines: [line], choices }, { silent: true, about: { topic_id } });
}

/**
 * Tells the owner of a worker's doubts. The writer's first doubt about a topic also goes back to the
 * reviewer.
 */
export function passOnDoubts(turn: Turn, { worker, task, subject }: Assignment, doubts: string[]): void {
  const topic = turn.topics.get(subject.topic_id);
  if (!topic) return;
  const author = task === "write" ? "reviewer" : "writer-core";
  const values = { worker, author, id: String(topic.id), doubt: doubts.join(" ") };
  const { doubts_told = [] } = topic;
  const digest = keyOfMessage(values.doubt);
  // A writer whose draft comes back from its check is apt to repeat its doubt.
  if (task === "write" && doubts_told.includes(digest)) return;
  turn.changeTopic(topic, {
    doubted: [...new Set([...topic.doubted, author])],
    doubts_told: [...doubts_told, digest],
  });
  if (task !== "write") {
    putToOwner(turn, topic, { key: "doubt-stands", values }, values.doubt);
    return;
  }
  const goesBack = !topic.doubted.includes(author);
  if (goesBack) backToReviewer(turn, topic, doubts);
  turn.post(
    { kind: "notice", lines: [{ key: goesBack ? "doubt-returned" : "doubt-stands", values }] },
    { silent: true, about: { topic_id: topic.id } },
  );
}
