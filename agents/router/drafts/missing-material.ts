import { type Assignment, isActive, isStuck } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import { putToOwner } from "../core/blocks.js";
import { fetchFullText, itemsAtHand, sizeOfSources } from "../core/items.js";
import { resumeAssignment } from "../core/resuming.js";
import type { Turn } from "../turn.js";
import { withMoreSources } from "./core-draft.js";

/** A source shorter than this may well have more on its page. */
const THIN = 1000;

export function lacksMaterial({ code }: Block): boolean {
  return code === "too-little-material" || code === "no-material";
}

/** A writer that lacks material first gets the pages behind its thin sources. The owner hears only if that does not help. */
export function tryMissingPages(turn: Turn, assignment: Assignment, block: Block): boolean {
  const topic = turn.topics.get(assignment.subject.topic_id);
  if (!topic || assignment.round > 1 || !lacksMaterial(block)) {
    return false;
  }
  const thin = itemsAtHand(turn, topic.merged_source_ids).filter(
    ({ url, text }) => url && text.length < THIN,
  );
  for (const item of thin) fetchFullText(turn, item, { subject: { topic_id: topic.id } });
  if (thin.length > 0) {
    turn.assignments.put({ ...assignment, awaits_pages: sizeOfSources(turn, topic.merged_source_ids) });
  }
  return thin.length > 0;
}

export function resumeWithPages(turn: Turn): void {
  for (const waiting of turn.assignments.all().filter(isStuck)) {
    const topic = turn.topics.get(waiting.subject.topic_id);
    if (!topic || waiting.awaits_pages === null || turn.unsettled({ topic_id: topic.id }).some(isActive)) {
      continue;
    }
    const assignment = turn.assignments.put({ ...waiting, awaits_pages: null });
    const gained = sizeOfSources(turn, topic.merged_source_ids) > waiting.awaits_pages;
    if (gained)
      resumeAssignment(turn, assignment, { byOwner: false, material: withMoreSources(turn, waiting, topic) });
    else putToOwner(turn, assignment, waiting.block);
  }
}
