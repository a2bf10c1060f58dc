import { type Assignment, isStuck } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Materials, Task } from "../../../src/domain/jobs.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Turn } from "../turn.js";
import { dropChoice, platformHelp } from "./problems.js";

export function blockCard({ id }: Assignment): string {
  return `block:${id}`;
}

function waysOn(
  { id, round, task, subject: { topic_id, platform } }: Assignment,
  help: readonly Choice[],
): Choice[] {
  const retry: Choice = { label: "retry", intent: { type: "resume", assignment_id: id, round } };
  const giveUp: Choice = { label: "give-up", intent: { type: "give-up", assignment_id: id } };
  if (topic_id === undefined || task === "withdraw") return [retry, ...help, giveUp];
  if (platform === undefined) return [retry, { label: "shelve", intent: { type: "shelve", topic_id } }];
  const otherTexts: Choice[] = [
    { label: "edit", intent: { type: "ask-text", topic_id, platform } },
    { label: "format-plainly", intent: { type: "format-plainly", topic_id, platform } },
  ];
  return [retry, ...(task === "adapt" ? otherTexts : []), ...help, dropChoice(topic_id, platform)];
}

/** Who stopped, why, what it needs, and the ways on. */
export function putToOwner(turn: Turn, assignment: Assignment, block: Block): void {
  const { id, worker, subject } = assignment;
  const { topic_id, platform } = subject;
  const help = platformHelp(turn, turn.publication(subject), block);
  // A writer without a model needs no model: the owner's own text does as well.
  const shown =
    assignment.task === "write" && block.code === "model-none"
      ? { ...block, code: "writer-no-model" }
      : block;
  turn.post(
    {
      kind: "block",
      stuck: { worker, topic_id: topic_id ?? null, block: shown },
      details: [],
      choices: waysOn(assignment, help.choices),
      copy: help.copy,
    },
    { card: blockCard(assignment), about: { assignment_id: id, topic_id, platform } },
  );
}

/** Queues a blocked assignment again, with a fresh share of retries. */
export function resumeAssignment(turn: Turn, assignment: Assignment, material?: Materials[Task]): void {
  const publication = turn.publication(assignment.subject);
  if (assignment.task === "send" && publication) {
    // Other posts may have left meanwhile, so it takes its turn in the queue again and is briefed afresh.
    turn.cancel([assignment]);
    turn.changePublication(publication, { insisted: true, waits_until: turn.now });
    return;
  }
  turn.requeue(
    assignment,
    { round: assignment.round + 1, retries: 0, interruptions: 0, requested: true },
    material,
  );
}

export function resume(turn: Turn, { assignment_id, round }: IntentOf<"resume">): void {
  const assignment = turn.assignments.get(assignment_id);
  const current = assignment && isStuck(assignment) && assignment.round === round;
  if (current) resumeAssignment(turn, assignment);
  turn.answer(current ? "resumed" : "out-of-date", { worker: assignment?.worker ?? "" });
}

export function giveUp(turn: Turn, { assignment_id }: IntentOf<"give-up">): void {
  const assignment = turn.assignments.get(assignment_id);
  if (assignment && isStuck(assignment)) {
    turn.cancel([assignment]);
    turn.answer("given-up");
  } else {
    turn.answer("out-of-date");
  }
}
