import { isStuck } from "../../../src/domain/assignment.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Publication } from "../../../src/domain/publication.js";
import { isDoubtfulFind } from "../core/problem-cards.js";
import { resumeAssignment } from "../core/resuming.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { queue } from "./approve.js";
import { lookFor } from "./send.js";

/** Approved, sent, and put to the owner since. */
export function isTroubled({ state, problem }: Publication): boolean {
  return problem !== null && (state === "failed" || state === "unknown" || state === "mismatch");
}

/** The publication that a problem's button was made for, unless it has moved on since. */
function troubled(turn: Turn, intent: IntentOf<"retry-post" | "resend">): Publication | undefined {
  const publication = turn.publication(intent);
  if (publication && isTroubled(publication) && publication.attempts === intent.attempts) return publication;
  turn.answer("out-of-date");
  return undefined;
}

/** Sends again only what the platform refused. For anything else it looks, repairs and reads back. */
export function tryAgain(turn: Turn, publication: Publication): void {
  if (publication.state === "failed") {
    queue(turn, publication);
    return;
  }
  turn.cancel(turn.unsettled({ topic_id: publication.topic_id, platform: publication.platform }));
  // One search short of asking again, so that the owner hears what came of it.
  const looks = turn.settings.waits.look_seconds.length - 1;
  const insisted = publication.insisted || publication.state === "mismatch";
  lookFor(turn, turn.changePublication(publication, { looks, insisted, problem: null }));
}

export function retryPost(turn: Turn, intent: IntentOf<"retry-post">): void {
  const publication = troubled(turn, intent);
  if (!publication) return;
  const remote_id = intent.adopt ? publication.problem?.values.remote_id : undefined;
  tryAgain(turn, remote_id ? { ...publication, notes: { ...publication.notes, remote_id } } : publication);
  turn.answer("resumed", { worker: `publisher-${intent.platform}` });
}

/** Retries whatever has stopped on a topic, or on one of its platforms. */
export function retryTopic(turn: Turn, { topic_id, platform }: IntentOf<"retry">): void {
  if (!topicIn(turn, topic_id)) return;
  const stuck = turn.unsettled({ topic_id, ...(platform && { platform }) }).filter(isStuck);
  const posts = turn
    .publicationsOf(topic_id)
    .filter((one) => isTroubled(one) && !one.problem?.final && (!platform || one.platform === platform));
  for (const assignment of stuck) resumeAssignment(turn, assignment);
  for (const publication of posts) tryAgain(turn, publication);
  turn.answer(stuck.length + posts.length > 0 ? "retrying" : "nothing-stuck", { id: String(topic_id) });
}

/** The one way that a post of unknown fate is sent again: the owner's tap, on a button that warns. */
export function resend(turn: Turn, intent: IntentOf<"resend">): void {
  const publication = troubled(turn, intent);
  if (!publication) return;
  if (publication.state !== "unknown" || publication.notes.remote_id) {
    turn.answer("out-of-date");
    return;
  }
  queue(turn, {
    ...publication,
    send_blind: publication.problem?.code === "post-unsearchable" || isDoubtfulFind(publication.problem),
  });
  turn.answer("publishing", { id: String(intent.topic_id) });
}

/** The owner's answer to what a problem asked, such as a posting challenge. */
export function answerProblem(turn: Turn, publication: Publication, note: string, answer: string): void {
  tryAgain(turn, { ...publication, notes: { ...publication.notes, [note]: answer } });
  turn.answer("resumed", { worker: `publisher-${publication.platform}` });
}
