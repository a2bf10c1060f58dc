import type { Subject } from "../../../src/domain/assignment.js";
import type { Check } from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import type { Materials } from "../../../src/domain/jobs.js";
import type { Adaptation, Publication } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { sourceTexts } from "./items.js";

/** Every draft and every adaptation passes all of these before the owner sees it. */
const checkers = ["checker-grounding"];

export function newCheck(returns = 0): Check {
  return { awaited: [...checkers], rows: [], returns };
}

function assignCheckers(
  turn: Turn,
  subject: Subject,
  material: Materials["check"],
  not_before = turn.now,
): void {
  for (const checker of checkers) turn.assign(checker, "check", material, { subject, not_before });
}

export function checkDraft(turn: Turn, topic: Topic, draft: Draft): void {
  const text = `${draft.title}\n\n${draftBody(draft)}`;
  const sources = sourceTexts(turn, topic.merged_source_ids);
  assignCheckers(
    turn,
    { topic_id: topic.id, version: draft.version },
    { text, points: draft.points, sources },
  );
}

export function checkAdaptation(
  turn: Turn,
  topic: Topic,
  { platform, version }: Publication,
  adaptation: Adaptation,
  not_before: Instant,
): void {
  const { title, body, summary, category, tags } = adaptation;
  const text = [title, body, summary, category, ...tags].filter(Boolean).join("\n\n");
  const sources = sourceTexts(turn, topic.merged_source_ids);
  assignCheckers(turn, { topic_id: topic.id, platform, version }, { text, points: [], sources }, not_before);
}
