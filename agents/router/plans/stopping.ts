import type { PlanStep } from "../../../src/domain/message.js";
import { isOpenStep, isSameStep, type StepState } from "../../../src/domain/plan.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { isAsking, type Plan } from "../../../src/domain/run.js";
import { closeQuestion } from "../core/questions.js";
import { endRun, openRuns } from "../core/runs.js";
import { cancel, stopWork } from "../topics/cancel.js";
import type { Turn } from "../turn.js";
import { kindOf, openPlans, showPlan } from "./planning.js";
import { forgetTime } from "./publishing.js";

/** Gives whether any of the plan's open steps was among those chosen. */
function endSteps(turn: Turn, run: Plan, state: StepState, isChosen: (step: PlanStep) => boolean): boolean {
  const steps = run.plan.steps.map((step, at): PlanStep => {
    if (!isOpenStep(step) || !isChosen(step)) return step;
    const ref = { run_id: run.id, step: at };
    stopWork(
      turn,
      turn.unsettled({}).filter(({ part_of }) => isSameStep(part_of, ref)),
    );
    for (const part of openRuns(turn).filter(({ part_of }) => isSameStep(part_of, ref))) {
      if (isAsking(part)) closeQuestion(turn, part, "given-up");
      else endRun(turn, part);
    }
    forgetTime(turn, step);
    return { ...step, state, held: undefined };
  });
  if (steps.every((step, at) => step === run.plan.steps[at])) return false;
  turn.runs.put({ ...run, plan: { ...run.plan, steps } });
  showPlan(turn, run.id, steps, false);
  return true;
}

export function stopPlan(turn: Turn, { run_id }: RequestOf<"stop-plan">): void {
  const run = openPlans(turn).find(({ id }) => id === run_id);
  turn.answer(run && endSteps(turn, run, "stopped", () => true) ? "plan-stopped" : "out-of-date");
}

export function skipStep(turn: Turn, { run_id, topic_id, kind }: RequestOf<"skip-step">): void {
  const isChosen = (step: PlanStep): boolean =>
    (topic_id ?? step.topic_id) === step.topic_id && (kind ? kindOf(step) === kind : step.state === "failed");
  const plans = openPlans(turn).filter(({ id }) => (run_id ?? id) === id);
  const run = plans.findLast(({ plan }) => plan.steps.some((step) => isOpenStep(step) && isChosen(step)));
  if (run && endSteps(turn, run, "skipped", isChosen)) turn.answer("plan-changed");
  else turn.answer(run_id ? "out-of-date" : "no-such-step");
}

/** Stopping a topic, or everything, stops what was planned for it too. */
export function cancelWithPlans(turn: Turn, request: RequestOf<"cancel">): void {
  const isChosen = (step: PlanStep): boolean => (request.topic_id ?? step.topic_id) === step.topic_id;
  const hasPlan = openPlans(turn).some(({ plan }) =>
    plan.steps.some((step) => isOpenStep(step) && isChosen(step)),
  );
  cancel(turn, request, hasPlan);
  for (const run of openPlans(turn)) endSteps(turn, run, "stopped", isChosen);
}
