import type { Block } from "../../../src/domain/block.js";
import type { Turn } from "../turn.js";

/** Keeps what went wrong in this turn. A block is wiped when its work resumes, and a week is judged later. */
export function noteIncidents(turn: Turn): void {
  function note(worker: string, topic_id: number | undefined, { code, values }: Block): void {
    turn.out.incidents.push({ at: turn.now, worker, topic_id: topic_id ?? null, block: { code, values } });
  }

  for (const assignment of turn.assignments.changed()) {
    const { worker, task, subject, block } = assignment;
    const isNew = block !== null && !turn.assignments.before(assignment)?.block;
    // Pages refuse to load all day, and the desk does without them.
    if (isNew && task !== "read-full-text") note(worker, subject.topic_id, block);
  }
  for (const { topic_id, platform, error } of turn.out.publish_records) {
    const isNoted = turn.out.incidents.some((incident) => incident.topic_id === topic_id);
    if (error && !isNoted) note(`publisher-${platform}`, topic_id, error);
  }
}
