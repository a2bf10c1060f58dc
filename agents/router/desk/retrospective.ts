import type { Materials } from "../../../src/domain/jobs.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { type Figures, LONGEST_LOOK_BACK, type Proposal } from "../../../src/domain/retrospective.js";
import { after, DAY } from "../../../src/domain/time.js";
import { isPiece } from "../../../src/domain/topic.js";
import type { Stage, Turn } from "../turn.js";
import { costOf } from "./cost.js";
import { figuresSince, rewritesSince, wasApproved } from "./figures.js";

export const WEEK_DAYS = 7;

/** Lessons need at least this many decisions, since a single one shows no habit. */
const LEAST_DECISIONS = 2;
const MOST_DECISIONS = 60;
const MOST_REWRITES = 12;
const PROPOSALS_KEPT = 60;

function lessonMaterial(turn: Turn, { from, best }: Figures): Materials["draw-lessons"] {
  const decisions = turn.topics
    .all()
    .filter(isPiece)
    .filter(
      (topic) =>
        (wasApproved(topic) || topic.status === "rejected") && topic.decisions.some(({ at }) => at >= from),
    )
    .map((topic) => ({
      topic_id: topic.id,
      title: topic.title,
      approved: wasApproved(topic),
      reason: wasApproved(topic) ? null : (topic.reject_reason ?? topic.reject_kind ?? null),
    }));
  return {
    decisions: decisions.slice(-MOST_DECISIONS),
    rewrites: rewritesSince(turn, from).slice(-MOST_REWRITES),
    did_best: best,
    refused: turn.facts.proposals
      .filter(({ state }) => state !== "accepted")
      .flatMap(({ add }) => add.map(({ line }) => line)),
  };
}

/** The figures go out at once, from the records. Only lessons need a model, and they follow if it finds any. */
export function lookBack(turn: Turn, days: number, requested: boolean): void {
  const from = after(turn.now, -days * DAY);
  turn.includeTopicsSince(after(turn.now, -LONGEST_LOOK_BACK * DAY));
  const figures = figuresSince(turn, from);
  const material = lessonMaterial(turn, figures);
  const { decisions, rewrites, did_best } = material;
  const { funnel, platforms, blocks } = figures;
  const happened =
    funnel.items + funnel.cards + platforms.length + blocks.length + decisions.length + rewrites.length;
  if (!requested && happened === 0) return;
  const hasEnough = decisions.length + rewrites.length + did_best.length >= LEAST_DECISIONS;
  const draws = hasEnough && turn.situation.models.reviewer !== undefined;
  turn.post({
    kind: "retrospective",
    figures,
    cost: costOf(turn, turn.read("spending", from)),
    ...(requested &&
      !draws && { why_no_lessons: { key: hasEnough ? "lessons-no-model" : "lessons-too-early" } }),
  });
  if (draws && !turn.unsettled({}).some(({ task }) => task === "draw-lessons")) {
    turn.assign("retrospective", "draw-lessons", material, { requested });
  }
}

function show(turn: Turn, proposal: Proposal, mode: "new" | "update"): void {
  const others = turn.facts.proposals.filter(({ id }) => id !== proposal.id);
  turn.facts.proposals = [...others, proposal].slice(-PROPOSALS_KEPT);
  turn.post({ kind: "proposal", proposal }, { card: `proposal:${proposal.id}`, mode, silent: true });
}

function groundsOf(turn: Turn, topicIds: readonly number[]): Proposal["grounds"] {
  turn.topics.lookUp(topicIds);
  const rewritten = new Set(rewritesSince(turn, "").map(({ topic_id }) => topic_id));
  return [...new Set(topicIds)].flatMap((topic_id) => {
    const topic = turn.topics.get(topic_id);
    const agreed = topic?.status === "published" ? "published" : "approved";
    const did = topic?.status === "rejected" ? "rejected" : rewritten.has(topic_id) ? "rewrote" : agreed;
    return topic ? [{ topic_id, title: topic.title, did }] : [];
  });
}

export const lessonsStage: Stage<"draw-lessons"> = {
  done(turn, { requested }, { changes }) {
    if (requested && changes.length === 0) {
      turn.post({ kind: "notice", lines: [{ key: "lessons-none" }] }, { silent: true });
    }
    for (const change of changes) {
      const grounds = groundsOf(
        turn,
        change.add.flatMap(({ topic_ids }) => topic_ids),
      );
      show(turn, { ...change, id: turn.nextId("question"), state: "proposed", grounds }, "new");
    }
  },
};

export function answerProposal(turn: Turn, { id, answer }: RequestOf<"answer-proposal">): void {
  const proposal = turn.facts.proposals.find((one) => one.id === id);
  const beingSaved = turn.unsettled({}).some(({ subject }) => subject.proposal?.id === id);
  if (!proposal || beingSaved || proposal.state !== (answer === "undone" ? "accepted" : "proposed")) {
    turn.answer("out-of-date");
  } else if (answer === "refused") {
    show(turn, { ...proposal, state: answer }, "update");
  } else {
    const { add, remove } = proposal;
    const lessons = answer === "accepted" ? { add, remove } : { add: remove, remove: add };
    turn.assign("keeper", "amend", { lessons }, { subject: { proposal: { id, state: answer } } });
  }
}

/** A proposal counts as accepted or undone only once the file says so. */
export function settleProposal(turn: Turn, { id, state }: Pick<Proposal, "id" | "state">): void {
  const proposal = turn.facts.proposals.find((one) => one.id === id);
  if (proposal) show(turn, { ...proposal, state }, "update");
}
