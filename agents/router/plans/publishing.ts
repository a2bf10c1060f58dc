import type { PlanStep } from "../../../src/domain/message.js";
import { isWanted, type Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { postTopicCard } from "../core/cards.js";
import { mayGoTo } from "../core/topic-records.js";
import { addTarget } from "../drafts/targets.js";
import { showTime } from "../posts/unapprove.js";
import type { Turn } from "../turn.js";

function wishesIn(step: PlanStep): RequestOf<"publish">[] {
  return step.requests.filter((request) => request.type === "publish");
}

function textsMeant(turn: Turn, { topic_id }: PlanStep, { platforms }: RequestOf<"publish">): Publication[] {
  const all = topic_id === null ? [] : turn.publicationsOf(topic_id).filter(isWanted);
  return all.filter(({ platform }) => platforms?.includes(platform) ?? true);
}

export function timesDue(turn: Turn, step: PlanStep): NonNullable<PlanStep["was_due"]> {
  const texts = wishesIn(step).flatMap((wish) => textsMeant(turn, step, wish));
  return Object.fromEntries(texts.map(({ platform, due_at }) => [platform, due_at]));
}

/** A text that was scheduled before the step began is not thereby approved for the step's new time. */
export function isApproved(turn: Turn, step: PlanStep): boolean {
  const answers = wishesIn(step).flatMap((wish) =>
    textsMeant(turn, step, wish).map(({ state, platform, due_at }) => {
      if (state !== "queued") return state !== "pending" && state !== "ready";
      const wantsAnotherTime = wish.now || (wish.at !== undefined && wish.at !== due_at);
      return !wantsAnotherTime || due_at !== step.was_due?.[platform];
    }),
  );
  return answers.length > 0 && answers.every(Boolean);
}

/** The owner may have chosen another time than the plan's, and the plan then shows theirs. */
export function asApproved(turn: Turn, step: PlanStep): PlanStep {
  const requests = wishesIn(step).map((wish) => {
    const due_at = textsMeant(turn, step, wish).find(({ state }) => state === "queued")?.due_at;
    return { ...wish, at: due_at && due_at > turn.now ? due_at : undefined };
  });
  return { ...step, requests };
}

/** A topic that is still unwritten is written for the platforms that the plan names, and for no other. */
function giveTargets(turn: Turn, step: PlanStep): void {
  const topic = turn.topics.get(step.topic_id);
  const wishes = wishesIn(step);
  if (!topic || wishes.some(({ platforms }) => !platforms)) return;
  const named = [...new Set(wishes.flatMap(({ platforms = [] }) => platforms))].filter((name) =>
    mayGoTo(turn, topic, name),
  );
  if (turn.publicationsOf(topic.id).length === 0 && named.length > 0) {
    turn.changeTopic(topic, { distribution_targets: named });
    return;
  }
  for (const platform of named.filter((name) => !topic.distribution_targets.includes(name))) {
    addTarget(turn, { topic_id: topic.id, platform });
  }
}

/** Ticks the platforms that a waiting step is to write for, so that the card shows them meanwhile. */
export function prepareToWrite(turn: Turn, step: PlanStep): PlanStep {
  const [request] = step.requests;
  const topic = turn.topics.get(step.topic_id);
  if (step.is_prepared || request?.type !== "write" || topic?.status !== "candidate") return step;
  const named = request.platforms?.filter((name) => mayGoTo(turn, topic, name)) ?? [];
  if (named.length > 0)
    postTopicCard(turn, turn.changeTopic(topic, { distribution_targets: named }), { mode: "refresh" });
  return { ...step, is_prepared: true };
}

/** Takes a stopped step's time off the previews that showed it. */
export function forgetTime(turn: Turn, step: PlanStep): void {
  for (const text of wishesIn(step).flatMap((wish) => textsMeant(turn, step, wish)))
    showTime(turn, text, null);
}

/**
 * Puts a waiting step's time on its previews, so that their own button does as the plan says. This approves
 * nothing.
 */
export function prepareToPublish(turn: Turn, step: PlanStep): PlanStep {
  if (step.topic_id === null) return step;
  if (!step.is_prepared) giveTargets(turn, step);
  const wishes = wishesIn(step);
  for (const text of new Set(wishes.flatMap((wish) => textsMeant(turn, step, wish)))) {
    const at =
      wishes.findLast((wish) =>
        textsMeant(turn, step, wish).some(({ platform }) => platform === text.platform),
      )?.at ?? null;
    showTime(turn, text, at);
  }
  return { ...step, is_prepared: true };
}
