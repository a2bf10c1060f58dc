import { createHash } from "node:crypto";
import type { Assignment } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import type { Facts, InboxMark, Review } from "../../../src/domain/facts.js";
import type { Item } from "../../../src/domain/item.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { after } from "../../../src/domain/time.js";
import { isStandIn } from "../../../src/domain/topic.js";
import { movedPageStarts } from "../../../src/text/pages.js";
import { saysMoreThan } from "../../../src/text/same-article.js";
import { startBriefing } from "../briefing/briefing.js";
import { confirmHandOver } from "../core/assignments.js";
import { postTopicCard } from "../core/cards.js";
import { asSourceText, fetchFullText, leadingItems, rewriteItem } from "../core/items.js";
import { isOutage, isOverBudget } from "../core/models.js";
import { noteTalk, topicsListed } from "../core/talk.js";
import { RECENT, wantReview } from "../core/topic-records.js";
import type { Stage, Turn } from "../turn.js";
import { openTopic } from "./candidates.js";
import { startCommissioned } from "./commission.js";
import { joinTopic } from "./joining.js";
import { takeReshapedCard } from "./reshaping.js";
import { endReview, sayNothingNew } from "./review-outcome.js";

/** The most model calls that one review may make, retries included. */
const MOST_CALLS = 12;

const RECENT_TOPICS = 40;
const MOST_SECTIONS_OF_SHORT_NOTE = 5;

/** A review waits for the sources that are being read. */
function isReadyForTriage({ review, collection }: Facts): boolean {
  return review?.stage === "wanted" && collection === null;
}

function isModelDown(block: Block | null): boolean {
  return isOutage(block) || block?.code === "timed-out";
}

/**
 * Repeats a review that an outage stopped, since the cards that were made without a model only stand in for
 * it.
 */
export function retryReviewWhenDue(turn: Turn): void {
  const { review, review_retry_at, review_block } = turn.facts;
  if (review || !review_retry_at || !turn.isDue(review_retry_at)) return;
  turn.facts.review_retry_at = null;
  if (isModelDown(review_block) && turn.hasModel("reviewer") && turn.read("raw_items").count > 0) {
    wantReview(turn, { requested: false, again: true, retry: true });
    turn.tickAgain();
  }
}

export function requestReview(turn: Turn, { again = false, without_model }: RequestOf<"review">): void {
  if (turn.facts.review) turn.answer("review-under-way");
  else if (turn.facts.collection) turn.answer("reviewing");
  if (turn.facts.review) turn.facts.review.requested = true;
  if (without_model) turn.facts.review_block = null;
  wantReview(turn, { requested: true, again, ...(without_model && { use_model: false }) });
}

function orderFor(review: Review, subject: Assignment["subject"] = {}) {
  return { subject: { ...subject, review_id: review.id }, requested: review.requested };
}

function markOf(turn: Turn, review: Review): InboxMark {
  const circumstances = createHash("sha256").update(
    JSON.stringify([turn.situation.memory, review.use_model]),
  );
  return {
    newest: turn.read("raw_items").last_collected_at ?? "",
    circumstances: circumstances.digest("base64url"),
  };
}

function isNew(mark: InboxMark, reviewed: InboxMark | null): boolean {
  return !reviewed || mark.newest > reviewed.newest || mark.circumstances !== reviewed.circumstances;
}

type Inbox = Pick<Item, "id" | "source_id">[];

/**
 * The items of short notes that the owner added one by one. Like links they always reach the reviewer, which
 * a long journal's sections do not.
 */
function shortNotesIn(turn: Turn, inbox: Inbox): string[] {
  const files = turn.sources.all().filter(({ handed_over, cursor }) => handed_over && cursor.kind === "note");
  const sections = files.map(({ id }) => inbox.filter(({ source_id }) => source_id === id));
  return sections.flatMap((all) =>
    all.length <= MOST_SECTIONS_OF_SHORT_NOTE ? all.map(({ id }) => id) : [],
  );
}

/** Items stay raw behind cards that a failing model left unreviewed. Those must not get a second such card. */
function alreadyOnCards(turn: Turn, review: Review, inbox: Inbox): string[] {
  if (review.use_model) return [];
  const onCards = new Set(turn.topics.all().flatMap(({ merged_source_ids }) => merged_source_ids));
  return inbox.flatMap(({ id }) => (onCards.has(id) ? id : []));
}

function startTriage(turn: Turn, review: Review): void {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  const inbox = turn.read("inbox", turn.now);
  const without_ids = alreadyOnCards(turn, review, inbox);
  const count = inbox.length - without_ids.length;
  review.inbox_mark = markOf(turn, review);
  if (count === 0 || !(review.again || isNew(review.inbox_mark, turn.facts.reviewed_mark))) {
    sayNothingNew(turn, review, count);
    return;
  }
  const { cards } = turn.settings.review;
  const recent_topics = turn.topics
    .all()
    .filter((topic) => !isStandIn(topic))
    .slice(-RECENT_TOPICS)
    .map(({ id, title, status }) => ({ id, title, status }));
  // A card that only stands in for the model is there to be replaced, not joined.
  const standIns = review.use_model ? turn.topics.all().filter(isStandIn) : [];
  const material = {
    inbox: { at: turn.now, first_ids: shortNotesIn(turn, inbox), without_ids },
    learnt_terms: turn.facts.learnt_terms,
    precedents: turn
      .read("precedents", turn.facts.taste_since, turn.now)
      .filter(({ topic_id }) => !standIns.some(({ id }) => id === topic_id)),
    recent_topics,
    cards,
    use_model: review.use_model,
    max_calls: MOST_CALLS - cards,
  };
  const assignment = turn.assign("reviewer", "triage", material, orderFor(review));
  if (review.requested) confirmHandOver(turn, assignment, review.use_model);
  review.stage = "triage";
}

function fetchFullTexts(turn: Turn, review: Review): void {
  review.stage = "full-text";
  if (!review.use_model) return;
  for (const item of review.picks.flatMap(({ item_ids }) => leadingItems(turn, item_ids))) {
    if (item.teaser) fetchFullText(turn, item, orderFor(review));
  }
}

function startProposals(turn: Turn, review: Review): void {
  const max_calls = Math.floor((MOST_CALLS - review.calls) / review.picks.length);
  for (const pick of review.picks) {
    const { platforms } = turn.situation;
    const material = {
      pick,
      sources: leadingItems(turn, pick.item_ids).map(asSourceText),
      platforms,
      use_model: review.use_model,
      max_calls,
    };
    turn.assign("reviewer", "propose", material, orderFor(review, { item_id: pick.item_ids[0] }));
  }
  review.stage = "proposing";
}

/** Moves the review on once all the assignments of its stage have ended. */
export function advanceReview(turn: Turn): void {
  const { review } = turn.facts;
  if (!review || (turn.facts.pause && !review.requested)) return;
  const stageIsOver = (stage: Review["stage"]): boolean =>
    review.stage === stage && turn.unsettled({ review_id: review.id }).length === 0;

  if (review.stage === "wanted" && turn.unsettled({ first_step: true }).length > 0) return;
  if (isReadyForTriage(turn.facts)) startTriage(turn, review);
  else if (stageIsOver("triage")) fetchFullTexts(turn, review);
  if (stageIsOver("full-text")) startProposals(turn, review);
  if (!stageIsOver("proposing")) return;

  if (review.use_model && isOverBudget(review.block)) {
    // The owner has been told that the budget is spent, so the review starts again without a model and says
    // nothing more.
    turn.facts.review = null;
    wantReview(turn, { requested: review.requested, use_model: false });
    turn.tickAgain();
    return;
  }
  const down = review.use_model && review.cards === 0 && isModelDown(review.block);
  endReview(turn, review, down);
  if (!review.block) startBriefing(turn, review);
  if (down && !review.retry) {
    wantReview(turn, { requested: review.requested, use_model: false });
    turn.tickAgain();
  }
}

function noteFailure(turn: Turn, _assignment: Assignment, block: Block): boolean {
  if (turn.facts.review) turn.facts.review.block = block;
  return true;
}

/**
 * Expires the items that a content filter refused, since in the inbox they would make the next review fail
 * too.
 */
function setAside(turn: Turn, ids: string[]): void {
  turn.out.item_statuses.push({ ids, status: "expired" });
  turn.say("items-filtered", { count: ids.length });
}

export const triageStage: Stage<"triage"> = {
  done(turn, { usage, calls_before }, { picks, joins, remark, filtered_ids, shortlisted_ids, others }) {
    turn.out.shortlisted = { ids: shortlisted_ids, at: turn.now };
    const joined = joins.filter((join) => joinTopic(turn, join)).length > 0;
    if (turn.facts.review) {
      Object.assign(turn.facts.review, { picks, others, remark, joined, calls: usage.calls - calls_before });
    }
    if (filtered_ids.length > 0) setAside(turn, filtered_ids);
  },
  stopped: noteFailure,
};

export const fullTextStage: Stage<"read-full-text"> = {
  done(turn, { subject }, page) {
    const item = turn.items.get(subject.item_id);
    if (!item || page.text.length <= item.text.length) return;
    // A feed's teaser is the page's own opening, but a forwarded message or a link blog says something of its own.
    const text =
      item.handed_over || saysMoreThan(item.text, page) ? `${item.text}\n\n${page.text}` : page.text;
    const page_starts = page.page_starts && movedPageStarts(page.page_starts, page.text, text);
    rewriteItem(turn, { ...item, text, page_starts, teaser: false });
  },
  // The reviewer and the writer are told that they have only an excerpt.
  stopped: () => true,
};

export const proposeStage: Stage<"propose"> = {
  done(turn, assignment, candidate) {
    const { review } = turn.facts;
    const { subject } = assignment;
    const doubted = turn.topics.get(subject.topic_id);
    // Tying the assignment to the new topic makes its cost count as that topic's.
    const chargeTo = (topic_id: number) =>
      turn.assignments.put({ ...assignment, subject: { ...subject, topic_id } });
    if (subject.reshaping) {
      takeReshapedCard(turn, subject, candidate, subject.reshaping);
    } else if (doubted) {
      const { title: _title, merged_source_ids: _ids, platforms: _platforms, ...judgement } = candidate;
      postTopicCard(turn, turn.changeTopic(doubted, judgement), { mode: "refresh" });
    } else if (subject.commission) {
      chargeTo(startCommissioned(turn, candidate, subject.commission));
    } else if (subject.wants_card) {
      chargeTo(openTopic(turn, candidate, { reviewed: turn.hasModel("reviewer"), silent: false }).id);
    } else if (review) {
      const { id } = openTopic(turn, candidate, { reviewed: review.use_model, silent: review.cards > 0 });
      noteTalk(turn, { kind: "listed", topic_ids: [...(review.cards > 0 ? topicsListed(turn) : []), id] });
      review.cards += 1;
      chargeTo(id);
    }
  },
  stopped(turn, assignment, block) {
    // A second look that fails leaves the doubt standing, and the owner has heard of it.
    if (assignment.subject.review_id === undefined) return assignment.subject.second_look === true;
    const pick = turn.facts.review?.picks.find(({ item_ids }) => item_ids[0] === assignment.subject.item_id);
    if (block.code !== "model-filtered" || !pick) return noteFailure(turn, assignment, block);
    setAside(turn, pick.item_ids);
    return true;
  },
};
