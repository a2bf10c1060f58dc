import type { Assignment } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import { modelTasks, type Task } from "../../../src/domain/jobs.js";
import type { ModelRole } from "../../../src/domain/settings.js";
import type { Turn } from "../turn.js";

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

/** The model cannot be had at all, as opposed to answering badly. */
const outages = [
  "model-unreachable",
  "model-busy",
  "model-key",
  "model-no-money",
  "model-not-found",
  "model-not-allowed",
  "model-region",
  "model-firewall",
  "model-no-api",
  "model-address",
  "model-empty",
  "model-broke-off",
];

export function isOutage(block: Block | null): boolean {
  return outages.includes(block?.code ?? "");
}

export function isOverBudget(block: Block | null): boolean {
  return block?.code === "model-budget";
}
