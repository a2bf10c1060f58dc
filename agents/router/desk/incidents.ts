import type { Subject } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import { after } from "../../../src/domain/time.js";
import { REFUSALS } from "../articles/intake.js";
import { admit } from "../core/items.js";
import { RECENT } from "../core/topic-records.js";
import type { Stage, Turn } from "../turn.js";

/** A writer that lacks material is first sent more, and the owner hears nothing of that stop. */
function isLookingForMaterial(turn: Turn, { topic_id }: Subject): boolean {
  return turn.unsettled({ topic_id, for_writer: true }).length > 0;
}

/**
 * Records what went wrong in this turn, since a block is wiped when its work resumes and the retrospective
 * needs it later.
 */
export function noteIncidents(turn: Turn): void {
  function note(worker: string, topic_id: number | undefined, { code, values }: Block): void {
    turn.out.incidents.push({ at: turn.now, worker, topic_id: topic_id ?? null, block: { code, values } });
  }

  for (const assignment of turn.assignments.changed()) {
    const { worker, task, subject, block } = assignment;
    const isNew = block !== null && !turn.assignments.before(assignment)?.block;
    // Pages refuse to load all day, and the desk does without them. To refuse a private text is its duty.
    const isSeen = task !== "read-full-text" && !(task === "write" && isLookingForMaterial(turn, subject));
    if (isNew && isSeen && !REFUSALS.includes(block.code)) note(worker, subject.topic_id, block);
  }
  for (const { topic_id, platform, error } of turn.out.publish_records) {
    const isNoted = turn.out.incidents.some((incident) => incident.topic_id === topic_id);
    if (error && !isNoted) note(`publisher-${platform}`, topic_id, error);
  }
}

/**
 * Has the publishers' recent incidents written up as the owner's own material, since a failed post is an
 * experience to write about.
 */
export function logIncidents(turn: Turn): void {
  const incidents = turn
    .read("incidents", turn.facts.last_digest_at ?? after(turn.now, -RECENT))
    .filter(({ at, worker }) => at > (turn.facts.last_digest_at ?? "") && worker.startsWith("publisher-"))
    .map((incident) => ({
      ...incident,
      title: turn.topics.get(incident.topic_id)?.title ?? null,
    }));
  if (incidents.length > 0) {
    turn.assign("collector-ops-log", "log-incidents", { incidents }, { requested: false });
  }
}

export const incidentsStage: Stage<"log-incidents"> = {
  done: (turn, _assignment, { items }) =>
    void admit(turn, items, { source_id: null, own: true, handed_over: false, dated: true }),
  stopped: () => true,
};
