import { isStuck } from "../../../src/domain/assignment.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { Turn } from "../turn.js";
import { resumeAssignment } from "./blocks.js";
import { recordByHand } from "./delivery.js";
import { isDoubtfulFind } from "./problems.js";
import { isWaiting, queue } from "./publish.js";
import { askFor } from "./questions.js";
import { lookFor, otherPosts } from "./sending.js";
import { topicIn } from "./topic-records.js";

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

function mayBeByHand(turn: Turn, publication: Publication | undefined): publication is Publication {
  const open =
    publication &&
    (isTroubled(publication) ||
      isWaiting(turn, publication) ||
      ["pending", "ready"].includes(publication.state));
  if (!open) turn.answer("out-of-date");
  return open === true;
}

export function askForPostLink(turn: Turn, { topic_id, platform }: IntentOf<"posted-by-hand">): void {
  const publication = turn.publication({ topic_id, platform });
  if (!mayBeByHand(turn, publication)) return;
  // From this tap on, a new login must not send what the owner has already posted.
  if (publication.state === "queued" || publication.state === "failed") {
    turn.cancel(turn.unsettled({ topic_id, platform }));
    turn.changePublication(publication, {
      state: "queued",
      held: true,
      problem: null,
      offered_at: publication.offered_at ?? turn.now,
    });
  }
  askFor(turn, { topic_id, platform, expects: "post-link" }, "ask-post-link");
}

export function takePostLink(turn: Turn, topic_id: number, platform: string, links: readonly string[]): void {
  const publication = turn.publication({ topic_id, platform });
  if (!mayBeByHand(turn, publication)) return;
  const pattern = new RegExp(turn.platform(platform)?.link_pattern ?? "$^");
  const url = links.find((link) => pattern.test(link));
  const remote_id = url && pattern.exec(url)?.[1];
  const taken = otherPosts(turn, publication).some(
    (post) => post.notes.remote_id === remote_id || pattern.exec(post.url ?? "")?.[1] === remote_id,
  );
  if (!url || !remote_id || taken) {
    askFor(turn, { topic_id, platform, expects: "post-link" }, "not-a-post-link");
    return;
  }
  recordByHand(turn, publication, remote_id, url);
  turn.answer("post-link-taken", { id: String(topic_id), platform });
}
