import { type Assignment, isActive, isStuck } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import { modelTasks } from "../../../src/domain/jobs.js";
import { after } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";
import { resumeAssignment, showBlock } from "./blocks.js";
import { usualModel } from "./self-help.js";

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

/** Assignments that stop for the same cause share one message, and resume together. */
export function causeOf({ id, task, subject }: Assignment, block: Block): string {
  if (isOutage(block)) return "model";
  return task === "send" ? `${subject.platform}:${block.code}` : `assignment:${id}`;
}

export function stoppedBy(turn: Turn, cause: string): (Assignment & { block: Block })[] {
  return turn.assignments
    .all()
    .filter(isStuck)
    .filter((one) => causeOf(one, one.block) === cause);
}

/** One good answer from a model shows that it is back for everyone who uses it. */
export function resumeWhatCleared(turn: Turn, answered: Assignment): void {
  const model = answered.model ?? usualModel(turn, answered);
  if (turn.facts.review_retry_at && !turn.facts.review && model === turn.situation.models.reviewer) {
    turn.facts.review_retry_at = turn.now;
  }
  for (const assignment of stoppedBy(turn, "model")) {
    if (usualModel(turn, assignment) === model) resumeAssignment(turn, assignment, { byOwner: false });
  }
}

/** Closes the message of a cause that stops nothing any more. While the model is down, one assignment tries it now and then. */
export function watchCauses(turn: Turn): void {
  for (const [cause, watch] of Object.entries(turn.facts.causes)) {
    const stopped = stoppedBy(turn, cause);
    const probe = turn.assignments.get(watch.probe_id ?? undefined);
    if (probe && isActive(probe)) continue;
    if (stopped.length === 0) {
      delete turn.facts.causes[cause];
      turn.post(
        { kind: "notice", lines: [{ key: "block-closed" }] },
        { card: `block:${cause}`, mode: "refresh" },
      );
    }
    // The message's buttons are its first assignment's, and that one may have been shelved since.
    if (stopped[0] && stopped[0].id !== watch.shown_id) {
      watch.shown_id = stopped[0].id;
      showBlock(turn, stopped[0], "update");
    }
    const next = stopped.find(({ task }) => cause === "model" && modelTasks.includes(task));
    if (next && turn.isDue(after(watch.tried_at, turn.settings.waits.probe_seconds))) {
      turn.facts.causes[cause] = { ...watch, tried_at: turn.now, probe_id: next.id };
      turn.requeue(next, { model: null, calls_before: next.usage.calls });
    }
  }
}
