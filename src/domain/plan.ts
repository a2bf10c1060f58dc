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
/** These go where the owner said them. */
const FREE_STEPS = ["ask", "write-about"];

/** Below 0 if the first of two steps must go before the second, above if after, and 0 if either will do. */
export function fixedOrder(...steps: [readonly { type: string }[], readonly { type: string }[]]): number {
  const [one = "", other = ""] = steps.map(([first]) => first?.type);
  if (FREE_STEPS.includes(one) || FREE_STEPS.includes(other)) return 0;
  return LAST_STEPS.indexOf(one) - LAST_STEPS.indexOf(other);
}
