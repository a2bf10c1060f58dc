import type { PlanStep } from "../../../src/domain/message.js";
import { isOpenStep, NEW_TOPIC } from "../../../src/domain/plan.js";
import { type Request, requests } from "../../../src/domain/requests/index.js";
import type { Plan, RunStep } from "../../../src/domain/run.js";
import { closeQuestion, openQuestions } from "../core/questions.js";
import { openRuns, startRun } from "../core/runs.js";
import type { Turn } from "../turn.js";

export function openPlans(turn: Turn): Plan[] {
  return openRuns(turn).filter((run): run is Plan => run.plan !== undefined);
}

export function kindOf({ requests: [first] }: PlanStep): Request["type"] | undefined {
  return first?.type;
}

export function gathers(step: PlanStep): boolean {
  return step.requests.every(({ type }) => requests[type].step?.gathers);
}

export function opensTopic(step: PlanStep): boolean {
  return step.requests.some(({ type }) => requests[type].step?.opens);
}

export function isClosed(turn: Turn, topic_id: number): boolean {
  turn.topics.lookUp([topic_id]);
  return ["rejected", "shelved", "expired"].includes(turn.topics.get(topic_id)?.status ?? "");
}

function topicOf(request: Request): number | null {
  return ("topic_id" in request && request.topic_id) || null;
}

function awaitsNewTopic(request: Request): boolean {
  return "topic_id" in request && request.topic_id === NEW_TOPIC;
}

function isStep(request: Request): boolean {
  const { step, talk } = requests[request.type];
  return step !== undefined || (talk?.fitsNewTopic === true && awaitsNewTopic(request));
}

function stepOf(request: Request): PlanStep {
  return { requests: [request], topic_id: topicOf(request), state: "waiting", notes: [] };
}

/** Every wish to publish one topic shares a step, and so one confirmation. */
function withRequest(steps: readonly PlanStep[], request: Request): PlanStep[] {
  // A topic that is yet to be opened is the one of the last step that opens any.
  const from = topicOf(request) === null ? steps.findLastIndex(opensTopic) : -1;
  const at = steps.findIndex(
    (step, place) => place > from && kindOf(step) === "publish" && step.topic_id === topicOf(request),
  );
  const step = steps[at];
  if (request.type !== "publish" || !step) return [...steps, stepOf(request)];
  return steps.with(at, { ...step, requests: [...step.requests, request] });
}

/** Splits "write it for eight" into a step that writes and a step that publishes, which asks for approval. */
function withTimeApart(request: Request): Request[] {
  if (request.type !== "write" || !request.at) return [request];
  const { at, ...write } = request;
  return [write, { type: "publish", topic_id: write.topic_id, platforms: write.platforms, at }];
}

/**
 * Merges a new request into a step's earlier ones: "at ten instead" keeps the platforms, and "Weibo too"
 * keeps what was said of the others.
 */
function amended(old: readonly Request[], request: Request): Request[] {
  const [first] = old;
  if (request.type === "write" && first?.type === "write") {
    const take = [first.take, request.take].filter(Boolean).join("\n") || undefined;
    return [{ ...first, ...request, take, at: request.at ?? first.at }];
  }
  if (request.type === "revise" && first?.type === "revise")
    return [{ ...first, instruction: `${first.instruction}\n${request.instruction}` }];
  if (request.type !== "publish") return [request];
  const { platforms, at, now } = request;
  const earlier = old.filter((one) => one.type === "publish");
  const time = at || now ? { at, now } : { at: earlier[0]?.at, now: earlier[0]?.now };
  if (!platforms) return earlier.map((one) => ({ ...one, ...time }));
  const others = earlier.flatMap((one) => {
    const left = one.platforms?.filter((platform) => !platforms.includes(platform)) ?? [];
    return left.length > 0 ? [{ ...one, platforms: left }] : [];
  });
  return [...others, { ...request, ...time }];
}

/** Whether a request changes this step, rather than adding one beside it. */
function isAmendedBy({ requests: [first] }: PlanStep, request: Request): boolean {
  if (first?.type === "revise" && request.type === "revise")
    return String(first.platforms) === String(request.platforms);
  return first?.type === request.type && ["write", "check", "publish"].includes(request.type);
}

/**
 * Fits a request into its topic's open plan, and gives whether it did. Steps are known by their index, so a
 * new one is appended, and `inTheirTurn` says when it is taken.
 */
function changePlan(turn: Turn, request: Request): boolean {
  const topic_id = topicOf(request);
  const isAhead = (step: PlanStep): boolean => step.topic_id === topic_id && step.state === "waiting";
  const run = openPlans(turn).findLast(({ plan }) =>
    plan.steps.some((step) => step.topic_id === topic_id && isOpenStep(step)),
  );
  if (!run || topic_id === null || request.type === "ask") return false;
  // "Just write it", a new wish or another try is the owner's answer to a step that failed, or that asks about material.
  const isHeldUp = (step: PlanStep): boolean =>
    step.state === "failed" ||
    (step.state === "asking" && gathers(step) && !("take" in request && request.take));
  const isPassed = (step: PlanStep): boolean =>
    step.topic_id === topic_id && isHeldUp(step) && ["write", "revise", kindOf(step)].includes(request.type);
  const steps = run.plan.steps.map(
    (step): PlanStep => (isPassed(step) ? { ...step, state: "skipped" } : step),
  );
  const at = steps.findIndex((step) => isAhead(step) && isAmendedBy(step, request));
  const same = steps[at];
  const isBeingAsked = steps.some((step) => kindOf(step) === "publish" && step.state === "asking");
  const hasWritingAhead = steps.some(
    (step) => isAhead(step) && ["write", "revise"].includes(kindOf(step) ?? ""),
  );
  const fits = request.type === "publish" || request.type === "check" ? !isBeingAsked : hasWritingAhead;
  if (!same && !fits && !run.plan.steps.some(isPassed)) return false;
  const changed = same
    ? steps.with(at, { ...same, requests: amended(same.requests, request), is_prepared: false })
    : [...steps, stepOf(request)];
  turn.runs.put({ ...run, plan: { ...run.plan, steps: changed } });
  for (const asking of openQuestions(turn)) {
    const step = asking.part_of?.run_id === run.id ? changed[asking.part_of.step] : undefined;
    if (step?.state === "skipped") closeQuestion(turn, asking, "question-replaced");
  }
  showPlan(turn, run.id, changed, false);
  turn.answer("plan-changed");
  return true;
}

/** Shows a plan: as a new message if `isNews`, and otherwise by editing its message in place. */
export function showPlan(turn: Turn, run_id: number, steps: PlanStep[], isNews: boolean): void {
  const card = `plan:${run_id}`;
  const earlier = turn.out.messages.find((envelope) => envelope.card === card);
  const message = { kind: "plan", run_id, steps } as const;
  const about = { topic_id: steps.findLast(({ topic_id }) => topic_id)?.topic_id ?? undefined };
  if (earlier) Object.assign(earlier, { message, about }, isNews && { mode: "new" });
  else turn.post(message, { card, about, mode: isNews ? "new" : "refresh" });
}

/**
 * Takes what belongs to a plan out of one message's steps: into the plan that its topic has, or into a new one if
 * there is more than one thing to do and some of it is slow. Gives the rest.
 */
export function planFrom(turn: Turn, wanted: readonly RunStep[]): RunStep[] {
  const rest = wanted.filter(({ request }) => !requests[request.type].step || !changePlan(turn, request));
  const planned = rest.map(({ request }) => request).filter(isStep);
  const isSlow = planned.some(({ type }) => requests[type].step?.slow);
  if (planned.length < 2 || !(isSlow || planned.some(awaitsNewTopic))) return rest;
  const steps = planned.flatMap(withTimeApart).reduce<PlanStep[]>(withRequest, []);
  const reviving = steps.flatMap(({ topic_id }) => (topic_id && isClosed(turn, topic_id) ? topic_id : []));
  const { id } = turn.runs.put({ ...startRun(turn, []), plan: { steps, since: turn.now, reviving } });
  showPlan(turn, id, steps, true);
  return rest.filter(({ request }) => !planned.includes(request));
}
