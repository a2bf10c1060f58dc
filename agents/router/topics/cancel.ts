import { type Assignment, isStuck, isWriting } from "../../../src/domain/assignment.js";
import { jobs } from "../../../src/domain/jobs.js";
import type { Phrase } from "../../../src/domain/message.js";
import { isOpenCorrection, isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { withoutTarget } from "../../../src/domain/topic.js";
import { withdrawConfirmations } from "../core/questions.js";
import { endRun, openRuns, thenDo } from "../core/runs.js";
import { topicIn } from "../core/topic-records.js";
import { offerAgain } from "../drafts/texts.js";
import { isWaiting } from "../posts/approve.js";
import { restoreLive } from "../posts/corrections.js";
import { refOf, unqueue } from "../posts/unapprove.js";
import type { Turn } from "../turn.js";
import { dropWishesOf } from "../writing/waiting.js";
import { choiceToShow } from "./showing.js";

/** Work on a post that may have been sent is never stopped, or nobody would know what became of it. */
function canStop(turn: Turn, { task, subject }: Assignment): boolean {
  const publication = turn.publication(subject);
  // An article's check waits for all of its checkers, and ends by itself.
  if (subject.article_id !== undefined && (task === "proofread" || task === "check-by-skill")) return false;
  if (task === "send") return publication?.state === "queued";
  return jobs[task].cancellable !== false;
}

/** Leaves a topic whose work was stopped where the owner can pick it up again. */
function leaveResumable(turn: Turn, topic_id: number, stopped: readonly Assignment[]): void {
  dropWishesOf(turn, topic_id, stopped);
  if (turn.drafts.get(topic_id)?.awaits_owner) return;
  const isRevising = stopped.some(
    ({ worker, subject }) => worker === "writer" && subject.topic_id === topic_id,
  );
  for (const publication of turn.publicationsOf(topic_id).filter(({ state }) => state === "pending")) {
    const topic = turn.topics.get(topic_id);
    const [shown] = publication.history;
    if (isOpenCorrection(publication)) {
      restoreLive(turn, publication);
    } else if (topic && shown && (isRevising || publication.check.instruction)) {
      // Calling a change off must not cost the text that was there before it.
      offerAgain(turn, topic, publication, shown);
    } else if (topic) {
      turn.move(publication, "drop");
      if (turn.publicationsOf(topic_id).some(({ text }) => text)) {
        turn.changeTopic(topic, { distribution_targets: withoutTarget(topic, publication.platform) });
      }
    }
  }
  const topic = turn.topics.get(topic_id);
  if (topic?.status === "approved") turn.changeTopic(topic, { status: "shelved" });
}

export function stopWork(turn: Turn, work: readonly Assignment[]): void {
  const stopped = work.filter((one) => canStop(turn, one));
  turn.cancel(stopped);
  const writing = stopped.filter(isWriting);
  for (const id of new Set(writing.flatMap(({ subject }) => subject.topic_id ?? [])))
    leaveResumable(turn, id, stopped);
}

function onlyAwaitsTap(turn: Turn, topic_id: number): boolean {
  const wanted = turn.publicationsOf(topic_id).filter(isWanted);
  return wanted.length > 0 && wanted.every((one) => one.state === "ready" && isUnsent(one));
}

export function cancel(turn: Turn, { topic_id }: RequestOf<"cancel">, hasPlan: boolean): void {
  if (topic_id !== undefined && !topicIn(turn, topic_id)) return;
  // With no topic named, only work under way is stopped. Work that waits for the owner stays.
  const work =
    topic_id === undefined
      ? turn.unsettled({}).filter((one) => !isStuck(one) || one.awaits_pages !== null)
      : turn.unsettled({ topic_id });
  const stopped = work.filter((one) => canStop(turn, one));
  const topicIds = new Set(
    [topic_id, ...stopped.map(({ subject }) => subject.topic_id)].filter((id) => id !== undefined),
  );
  turn.cancel(stopped);

  const queued = [...topicIds].flatMap((id) => turn.publicationsOf(id)).filter((one) => isWaiting(turn, one));
  if (queued.length > 0) unqueue(turn, { type: "unqueue", posts: queued.map(refOf) });
  for (const id of topicIds) leaveResumable(turn, id, stopped);
  if (topic_id === undefined) {
    Object.assign(turn.facts, { review: null, collection: null });
    for (const run of openRuns(turn)) if (run.waits?.for === "work") endRun(turn, run);
  }

  const withdrawn = withdrawConfirmations(turn, topic_id);
  if (stopped.length === 0 && queued.length > 0) return;
  if (
    topic_id !== undefined &&
    stopped.length === 0 &&
    !hasPlan &&
    withdrawn === 0 &&
    onlyAwaitsTap(turn, topic_id)
  ) {
    // With no work to stop, "call it off" means the texts that wait. The owner is asked before they are put away.
    thenDo(turn, { type: "shelve", topic_id });
    return;
  }
  const inFlight = work.some((one) => ["send", "look"].includes(one.task) && !stopped.includes(one));
  const key = hasPlan ? "plan-stopped" : stopped.length === 0 && withdrawn > 0 ? "given-up" : "cancelled";
  const lines: Phrase[] = [
    { key, values: { count: stopped.length } },
    ...(inFlight ? [{ key: "paused-in-flight" } as const] : []),
  ];
  turn.post({ kind: "notice", lines, choices: [...topicIds].slice(0, 4).map(choiceToShow) });
}
