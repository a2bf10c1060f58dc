/** Names one step of a plan. Whatever that step sets going carries it. */
export type StepRef = { run_id: number; step: number };

export type StepState =
  "waiting" | "working" | "asking" | "stuck" | "failed" | "done" | "skipped" | "stopped";

export function isOpenStep({ state }: { state: StepState }): boolean {
  return !["done", "skipped", "stopped"].includes(state);
}

export function isSameStep(one: StepRef | undefined, other: StepRef): boolean {
  return one?.run_id === other.run_id && one.step === other.step;
}

/** One topic's steps of these kinds go last and in this order, whenever they were said or added. */
const LAST_STEPS = ["write", "revise", "check", "publish"];
/** These follow whatever the owner said before them. */
const FREE_STEPS = ["ask", "write-about"];

type Ordered = { topic_id: number | null; requests: readonly { type: string }[] };

/** Sorts steps into the order in which they are taken. All steps share this one order, so that no two can wait for each other. */
export function inTheirTurn<Step extends Ordered>(steps: readonly Step[]): Step[] {
  const highest = new Map<number | null, number>();
  const ranked = steps.map((step) => {
    const kind = step.requests[0]?.type ?? "";
    const soFar = highest.get(step.topic_id) ?? -1;
    const rank = FREE_STEPS.includes(kind) ? soFar : LAST_STEPS.indexOf(kind);
    highest.set(step.topic_id, Math.max(soFar, rank));
    return { step, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ step }) => step);
}

/** The `topic_id` of a request whose topic an earlier step has yet to open. */
export const NEW_TOPIC = 0;
