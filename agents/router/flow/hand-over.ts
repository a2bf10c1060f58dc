import { type Assignment, isActive, laneOf } from "../../../src/domain/assignment.js";
import type { Turn } from "../turn.js";

/** Says at once what was given to whom, by when, and how much that worker already holds. */
export function confirmHandOver(turn: Turn, assignment: Assignment): void {
  const { id, worker, task, subject, deadline } = assignment;
  const held = turn.assignments
    .all()
    .filter((other) => other.id !== id && isActive(other) && laneOf(other) === laneOf(assignment));
  const topic = subject.topic_id === undefined ? "" : ` #${subject.topic_id}`;
  turn.answer("handed-over", { worker, task, topic, time: deadline, held: held.length });
}
