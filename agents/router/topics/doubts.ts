import type { Assignment } from "../../../src/domain/assignment.js";
import type { Row } from "../../../src/domain/check.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sourceTexts } from "../core/items.js";
import { assignWriter } from "../drafts/core-draft.js";
import type { Turn } from "../turn.js";

/** The writer doubts the reviewer's card: the reviewer reads its sources again, while the draft goes on. */
function backToReviewer(turn: Turn, topic: Topic, doubts: string[]): void {
  const pick = { item_ids: topic.merged_source_ids, voices: topic.voices, why: topic.recommended_angle };
  const material = {
    pick,
    sources: sourceTexts(turn, topic),
    platforms: turn.situation.platforms,
    use_model: true,
    max_calls: 3,
    doubts,
  };
  turn.assign("reviewer", "propose", material, { subject: { topic_id: topic.id, second_look: true } });
}

/** A publisher doubts the core draft: the writer gets it back, and every unsent text will follow the new version. */
function backToWriter(turn: Turn, topic: Topic, from: string, doubts: string[]): boolean {
  const draft = turn.drafts.get(topic.id);
  const ownerHasActed = turn
    .publicationsOf(topic.id)
    .some(({ state, edited }) => edited || !["pending", "ready", "dropped"].includes(state));
  if (!draft || draft.own_text !== null || ownerHasActed) return false;
  const rows = doubts.map(
    (doubt): Row => ({
      checker: from,
      status: "warn",
      line: null,
      finding: { code: "doubt", values: { doubt } },
    }),
  );
  assignWriter(turn, topic, { draft, rows });
  return true;
}

/**
 * A worker's doubt about the result that it built on goes back to that result's author, once for a topic.
 * The Router settles nothing itself, and the owner hears of every doubt.
 */
export function passOnDoubts(turn: Turn, { worker, task, subject }: Assignment, doubts: string[]): void {
  const topic = turn.topics.get(subject.topic_id);
  if (!topic) return;
  const author = task === "write" ? "reviewer" : "writer-core";
  let returned = !topic.doubted.includes(author);
  if (returned && task === "write") backToReviewer(turn, topic, doubts);
  else returned &&= backToWriter(turn, topic, worker, doubts);
  turn.changeTopic(topic, { doubted: [...new Set([...topic.doubted, author])] });

  const values = { worker, author, id: String(topic.id), doubt: doubts.join(" ") };
  turn.post(
    { kind: "notice", lines: [{ key: returned ? "doubt-returned" : "doubt-stands", values }] },
    { silent: true, about: { topic_id: topic.id } },
  );
}
