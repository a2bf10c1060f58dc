import { type Assignment, isActive } from "../../../src/domain/assignment.js";
import type { PlanStep } from "../../../src/domain/message.js";
import { inTheirTurn, isOpenStep, isSameStep, type StepRef } from "../../../src/domain/plan.js";
import type { Request } from "../../../src/domain/requests/index.js";
import { isAsking, type Plan } from "../../../src/domain/run.js";
import { after, DAY } from "../../../src/domain/time.js";
import { closeQuestion } from "../core/questions.js";
import { openRuns, startRun } from "../core/runs.js";
import { awaitedOf } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { gathers, isClosed, kindOf, openPlans, showPlan } from "./planning.js";
import { asApproved, isApproved, prepareToPublish, prepareToWrite, timesDue } from "./publishing.js";

/** A plan that nobody has unstuck for this long is given up. Its topic stays as it is. */
const LONGEST_PLAN = 7 * DAY;

/**
 * A step of these kinds ends only when the topic's texts are ready, however often they are checked and
 * rewritten.
 */
const WRITING: (Request["type"] | undefined)[] = ["write", "write-about", "revise"];

function writingOn(turn: Turn, topic_id: number | null): Assignment[] {
  const posting = ["send", "look", "inspect", "withdraw"];
  return topic_id === null ? [] : turn.unsettled({ topic_id }).filter(({ task }) => !posting.includes(task));
}

function mayStart(turn: Turn, steps: readonly PlanStep[], step: PlanStep): boolean {
  const order = inTheirTurn(steps);
  const ahead = order
    .slice(0, order.indexOf(step))
    .filter((other) => other.topic_id === step.topic_id && isOpenStep(other));
  if (gathers(step)) return ahead.every(gathers);
  return ahead.length === 0 && !writingOn(turn, step.topic_id).some(isActive);
}

function start(turn: Turn, plan: Plan, step: PlanStep, ref: StepRef): PlanStep {
  const steps = step.requests.map((request) => ({
    request: { ...request, ...(step.topic_id && { topic_id: step.topic_id }) },
    by: "model" as const,
  }));
  turn.runs.put({
    ...startRun(turn, steps),
    goal: kindOf(step) ?? plan.goal,
    speaker: plan.speaker,
    part_of: ref,
  });
  return { ...step, state: "working", ...(kindOf(step) === "publish" && { was_due: timesDue(turn, step) }) };
}

function isWritten(turn: Turn, topic_id: number): boolean {
  const isPending = turn.publicationsOf(topic_id).some(({ state }) => state === "pending");
  return turn.drafts.get(topic_id) !== undefined && !isPending;
}

/**
 * Reads a step's state from the records. The step is over when all the runs and assignments that it started
 * are.
 */
function observe(turn: Turn, step: PlanStep, ref: StepRef): PlanStep {
  const runs = openRuns(turn).filter(({ part_of }) => isSameStep(part_of, ref));
  const writes = WRITING.includes(kindOf(step)) && step.topic_id !== null;
  const work = [
    ...turn.unsettled({}).filter(({ part_of }) => isSameStep(part_of, ref)),
    ...(writes ? writingOn(turn, step.topic_id) : []),
  ];
  const active = work.find(isActive);
  const standing = (state: PlanStep["state"]): PlanStep => ({ ...step, state, held: undefined });
  if (active) {
    const isSame = step.held?.worker === active.worker;
    return {
      ...step,
      state: "working",
      held: isSame ? step.held : { worker: active.worker, until: active.deadline },
    };
  }
  if (kindOf(step) === "publish" && isApproved(turn, step)) {
    // The owner may have tapped the preview's own button.
    for (const run of runs.filter(isAsking)) closeQuestion(turn, run, "question-confirmed");
    if (runs.every(isAsking)) return asApproved(turn, standing("done"));
  }
  if (runs.length > 0) return standing(runs.some(isAsking) ? "asking" : "working");
  const topic = turn.topics.get(step.topic_id);
  if (writes && topic && awaitedOf(turn, topic)) return standing("asking");
  if (work.length > 0 || (writes && !isWritten(turn, step.topic_id ?? 0))) return standing("stuck");
  return standing(kindOf(step) === "publish" ? "stopped" : "done");
}

function advance(turn: Turn, run: Plan): void {
  const isTooOld = after(run.plan.since, LONGEST_PLAN) < turn.now;
  const refOf = (step: number): StepRef => ({ run_id: run.id, step });
  // A topic that is put away ends its plan, unless it was so already and the plan is to bring it back.
  const reviving = run.plan.reviving.filter((id) => isClosed(turn, id));
  const isGivenUp = ({ topic_id }: PlanStep): boolean =>
    topic_id !== null && isClosed(turn, topic_id) && !reviving.includes(topic_id);
  const observed = run.plan.steps.map((step, at): PlanStep => {
    if (!isOpenStep(step)) return step;
    if (isTooOld || isGivenUp(step)) return { ...step, state: "stopped", held: undefined };
    if (step.state === "waiting")
      return kindOf(step) === "publish" ? prepareToPublish(turn, step) : prepareToWrite(turn, step);
    return step.state === "failed" ? step : observe(turn, step, refOf(at));
  });
  const steps = observed.map((step, at) =>
    step.state === "waiting" && mayStart(turn, observed, step) ? start(turn, run, step, refOf(at)) : step,
  );
  const plan = { ...run.plan, steps, reviving };
  if (JSON.stringify(plan) === JSON.stringify(run.plan)) return;
  turn.runs.put({ ...run, plan });
  for (const part of openRuns(turn).filter(isAsking)) {
    const step = part.part_of?.run_id === run.id ? steps[part.part_of.step] : undefined;
    if (step?.state === "stopped") closeQuestion(turn, part, "given-up");
  }
  // An edit makes no sound, and nothing follows the findings that a plan ends with.
  const endsWithFindings = !steps.some(isOpenStep) && inTheirTurn(steps).at(-1)?.findings !== undefined;
  showPlan(turn, run.id, steps, endsWithFindings);
}

export function advancePlans(turn: Turn): void {
  for (const run of openPlans(turn)) advance(turn, run);
}
