import { isStuck } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import type { Turn } from "../turn.js";
import { resumeAssignment } from "./blocks.js";
import { nextTimeOfDay } from "./times.js";

export function isOverBudget(block: Block | null): boolean {
  return block?.code === "model-budget";
}

/** Says once that the budget is spent, and resumes what waited as soon as a new day or a new budget allows. */
export function watchBudget(turn: Turn): void {
  if (turn.budgetIsSpent) {
    const midnight = nextTimeOfDay("00:00", turn.settings.timezone, turn.now);
    turn.isDue(midnight);
    if (turn.facts.budget_told_until !== midnight) turn.say("budget-spent", { time: midnight });
    turn.facts.budget_told_until = midnight;
    return;
  }
  turn.facts.budget_told_until = null;
  for (const assignment of turn.assignments.all().filter(isStuck)) {
    if (isOverBudget(assignment.block)) resumeAssignment(turn, assignment, { byOwner: false });
  }
}
