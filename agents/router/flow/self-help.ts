import { type Assignment, isActive, isStuck } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import { modelTasks, type Task } from "../../../src/domain/jobs.js";
import type { ModelRole } from "../../../src/domain/settings.js";
import type { Turn } from "../turn.js";
import { putToOwner, resumeAssignment } from "./blocks.js";
import { writerMaterial } from "./draft.js";
import { fetchFullText, itemsAtHand, sizeOfSources } from "./items.js";

/** A source shorter than this may well have more on its page. */
const THIN = 1000;

const roles: Partial<Record<Task, ModelRole>> = {
  understand: "router",
  triage: "reviewer",
  propose: "reviewer",
  "draw-lessons": "reviewer",
  write: "writer",
  check: "checker",
  proofread: "checker",
  fix: "checker",
  adapt: "publisher",
};

export function usualModel(turn: Turn, { task }: Assignment): string | undefined {
  return turn.situation.models[roles[task] ?? "publisher"];
}

/** A model that the owner has set somewhere, other than the one that this assignment just used. */
export function otherModel(turn: Turn, assignment: Assignment): string | undefined {
  const known = [turn.settings.model.fallback, ...Object.values(turn.situation.models)];
  return known.find((name) => name && name !== usualModel(turn, assignment) && name !== assignment.model);
}

export function tryFallbackModel(turn: Turn, assignment: Assignment, { code }: Block): boolean {
  const { fallback } = turn.settings.model;
  const modelFailed =
    (code.startsWith("model-") && code !== "model-none" && code !== "model-budget") || code === "timed-out";
  const usesModel = modelTasks.includes(assignment.task) || assignment.task === "understand";
  if (!fallback || !modelFailed || !usesModel || assignment.model !== null) return false;
  turn.requeue(assignment, { model: fallback, retries: 0, calls_before: assignment.usage.calls });
  return true;
}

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
    if (gained) resumeAssignment(turn, assignment, { byOwner: false, material: writerMaterial(turn, topic) });
    else putToOwner(turn, assignment, waiting.block);
  }
}
