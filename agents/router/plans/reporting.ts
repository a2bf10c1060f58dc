import { type Envelope, type PlanStep, waysOnFrom } from "../../../src/domain/message.js";
import type { Turn } from "../turn.js";
import { kindOf, openPlans, opensTopic, showPlan } from "./planning.js";

const NOTES_KEPT = 4;

/** Whether a message is a plain notice, with no button, block or text to copy. */
function isRemark({ message, card }: Envelope): boolean {
  return (
    message.kind === "notice" && !card && !message.choices?.length && !message.blocks?.length && !message.copy
  );
}

/**
 * Editing the plan's message does not notify the owner, so a step that holds the plan up gets a message of
 * its own.
 */
function askHowToGoOn(turn: Turn, run_id: number, failed: PlanStep, steps: readonly PlanStep[]): void {
  const choices = waysOnFrom(run_id, steps);
  const about = { topic_id: failed.topic_id ?? undefined };
  turn.post({ kind: "plan-held", step: failed, choices }, { about, card: `plan-held:${run_id}` });
}

/** What a turn has to say for a step of a plan goes into the plan's one message. */
export function reportToPlan(turn: Turn): void {
  const run = turn.partOf && openPlans(turn).find(({ id }) => id === turn.partOf?.run_id);
  const at = turn.partOf?.step ?? -1;
  const step = run?.plan.steps[at];
  if (!run || !step) return;
  const reports = turn.out.messages.filter(
    (envelope) => isRemark(envelope) || envelope.message.kind === "findings",
  );
  turn.out.messages = turn.out.messages.filter((envelope) => !reports.includes(envelope));
  const messages = reports.map(({ message }) => message);
  const notes = messages
    .flatMap((message) => (message.kind === "notice" ? message.lines : []))
    // The workers settle a doubt between them, or else it is put to the owner.
    .filter(({ key }) => key !== "doubt-returned");
  const findings = messages.find((message) => message.kind === "findings")?.findings;
  const opened = opensTopic(step)
    ? turn.topics.changed().find((topic) => !turn.topics.before(topic))
    : undefined;
  const hasFailed = turn.hasFailed && step.state !== "failed";
  if (reports.length === 0 && !opened && !hasFailed) return;

  const reported: PlanStep = {
    ...step,
    notes: [...step.notes, ...notes].slice(-NOTES_KEPT),
    findings: findings ?? step.findings,
    ...(hasFailed && { state: kindOf(step) === "publish" ? "stopped" : "failed", held: undefined }),
  };
  const isOfOpened = (place: number): boolean =>
    run.plan.steps.slice(0, place + 1).findLastIndex(opensTopic) === at;
  const steps = run.plan.steps
    .with(at, reported)
    .map((one, place) =>
      opened && one.topic_id === null && isOfOpened(place) ? { ...one, topic_id: opened.id } : one,
    );
  turn.runs.put({ ...run, plan: { ...run.plan, steps } });
  showPlan(turn, run.id, steps, false);
  if (hasFailed && reported.state === "failed" && !turn.tapped) askHowToGoOn(turn, run.id, reported, steps);
}
