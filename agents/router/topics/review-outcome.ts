import type { Review } from "../../../src/domain/facts.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import { after, HOUR } from "../../../src/domain/time.js";
import { isUndecided } from "../../../src/domain/topic.js";
import { postTopicCard } from "../core/cards.js";
import { noteTalk } from "../core/talk.js";
import { activeSources, failingSources } from "../sources/collecting.js";
import type { Turn } from "../turn.js";

/** A review groups the whole inbox first, so it is tried less often than other work. */
const RETRY_AFTER = HOUR;

const lookAgain: Choice = { label: "review-again", request: { type: "review", again: true } };

/** Names the sources that fail, so that the owner can tell a broken day from a quiet one. */
function sourceHealth(turn: Turn): Phrase[] {
  const failing = failingSources(turn);
  if (failing.length === 0) return [];
  const names = failing.slice(0, 3).map(({ title, address }) => title || address);
  const values = { failed: failing.length, count: activeSources(turn).length, names: names.join(" · ") };
  return [{ key: "review-sources-failed", values }];
}

function cardsWaiting(turn: Turn): Choice[] {
  const waiting = turn.topics.all().some(({ status }) => status === "candidate");
  return waiting ? [{ label: "topics", request: { type: "topics" } }] : [];
}

/** Ends a review that had no reason to call the reviewer. */
export function sayNothingNew(turn: Turn, review: Review, rawItems: number): void {
  turn.facts.review = null;
  const undecided = turn.topics.all().filter(isUndecided).slice(-turn.settings.review.cards);
  if (review.requested && undecided.length > 0) {
    turn.post({
      kind: "notice",
      lines: [{ key: "review-still-open" }, ...sourceHealth(turn)],
      choices: rawItems > 0 ? [lookAgain] : [],
    });
    for (const topic of undecided) postTopicCard(turn, topic, { silent: true });
    noteTalk(turn, { kind: "listed", topic_ids: undecided.map(({ id }) => id) });
    return;
  }
  const health = sourceHealth(turn);
  const noSources = rawItems === 0 && activeSources(turn).length === 0;
  if (review.is_first && rawItems === 0 && !noSources) return;
  const isRoutine = !review.requested && health.length === 0;
  if (isRoutine && undecided.length > 0) return;
  if (!review.requested) turn.facts.quiet.reviews += 1;
  // One line tells a quiet morning from a desk that has stopped. Every morning, it would be noise.
  if (isRoutine && turn.facts.quiet.reviews > 1) return;
  const quiet = noSources ? "no-sources" : rawItems === 0 ? "review-empty" : "review-nothing-new";
  const lines: Phrase[] = [{ key: health.length > 0 ? "review-blind" : quiet }, ...health];
  const choices: Choice[] = [...cardsWaiting(turn), ...(rawItems > 0 ? [lookAgain] : [])];
  turn.post({ kind: "notice", lines, choices }, { silent: !review.requested && health.length === 0 });
}

/**
 * Ends a review and tells the owner its result. `carryingOn` means that the model is down, and that cards
 * made without it will follow.
 */
export function endReview(turn: Turn, review: Review, carryingOn: boolean): void {
  const { block, cards, remark, use_model } = review;
  turn.facts.review = null;
  turn.facts.quiet.reviews = 0;
  if (use_model && !block && turn.facts.review_block) {
    turn.post(
      { kind: "notice", lines: [{ key: "block-closed" }] },
      { card: "review-block", mode: "refresh" },
    );
  }
  if (use_model || block) turn.facts.review_block = block;

  if (carryingOn) {
    turn.facts.review_retry_at = after(turn.now, RETRY_AFTER);
    turn.isDue(turn.facts.review_retry_at);
    if (review.retry) return;
  }
  if (block) {
    const lines: Phrase[] = [{ key: carryingOn ? "review-model-down" : "review-stopped", values: { cards } }];
    const withoutModel: Choice = {
      label: "review-without-model",
      request: { type: "review", again: true, without_model: true },
    };
    const choices: Choice[] = [
      { ...lookAgain, label: "retry" },
      ...(use_model && !carryingOn ? [withoutModel] : []),
    ];
    turn.post({ kind: "notice", lines, blocks: [block], choices }, { card: "review-block" });
    return;
  }

  turn.facts.reviewed_mark = review.inbox_mark;
  const health = sourceHealth(turn);
  const verdict: Phrase[] = [{ key: health.length > 0 ? "review-blind" : "review-quiet" }];
  if (remark) verdict.push({ key: "review-remark", values: { remark } });
  const lines = cards > 0 || review.joined ? health : [...verdict, ...health];
  if (lines.length > 0) turn.post({ kind: "notice", lines }, { silent: cards > 0 });
}
