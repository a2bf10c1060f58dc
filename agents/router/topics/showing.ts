import { isStuck } from "../../../src/domain/assignment.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { showBlock } from "../core/blocks.js";
import { hasFailedDraft, postProgress, postTopicCard } from "../core/cards.js";
import { sourceLines } from "../core/items.js";
import { postPreview } from "../core/previews.js";
import { postProblem } from "../core/problem-cards.js";
import { topicIn } from "../core/topic-records.js";
import { putDraftToOwner } from "../drafts/check-results.js";
import type { Turn } from "../turn.js";

/** Everything about a topic that can be acted on, sent afresh. */
export function showTopic(turn: Turn, { topic_id }: RequestOf<"show">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  const publications = turn.publicationsOf(topic_id);
  if (publications.length === 0 || topic.status === "candidate") postTopicCard(turn, topic);
  const draft = turn.drafts.get(topic_id);
  if (
    draft &&
    hasFailedDraft(turn, topic_id) &&
    topic.status === "drafted" &&
    turn.unsettled({ topic_id, platform: undefined }).length === 0
  ) {
    putDraftToOwner(turn, topic, draft);
  }
  for (const publication of publications) {
    if (publication.state === "ready") postPreview(turn, publication, { silent: true });
    if (publication.problem) postProblem(turn, publication);
  }
  for (const assignment of turn.unsettled({ topic_id }).filter(isStuck)) {
    showBlock(turn, assignment);
  }
  if (publications.length > 0 && topic.status !== "candidate") postProgress(turn, topic, {});
}

export function showEvidence(turn: Turn, { topic_id }: RequestOf<"evidence">): void {
  const topic = topicIn(turn, topic_id);
  const { points = [], check } = turn.drafts.get(topic_id) ?? {};
  const not_found = (check?.rows ?? [])
    .filter(({ finding }) => finding.code === "passage-not-found")
    .flatMap(({ finding }) => points[Number(finding.values.point) - 1] ?? []);
  if (topic) {
    turn.post(
      {
        kind: "evidence",
        topic,
        points,
        not_found,
        sources: sourceLines(turn, topic),
        can_ask_model: turn.hasModel("reviewer"),
      },
      { about: { topic_id } },
    );
  }
}
