import type { PlanStep } from "../../../src/domain/message.js";
import { isWanted, type Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { postPreview } from "../core/previews.js";
import { mayGoTo } from "../core/topic-records.js";
import { addTarget } from "../drafts/targets.js";
import type { Turn } from "../turn.js";

function wishesIn(step: PlanStep): RequestOf<"publish">[] {
  return step.requests.filter((request) => request.type === "publish");
}

function textsMeant(turn: Turn, { topic_id }: PlanStep, { platforms }: RequestOf<"publish">): Publication[] {
  const all = topic_id === null ? [] : turn.publicationsOf(topic_id).filter(isWanted);
  return all.filter(({ platform }) => platforms?.includes(platform) ?? true);
}

export function isApproved(turn: Turn, step: PlanStep): boolean {
  const texts = wishesIn(step).flatMap((wish) => textsMeant(turn, step, wish));
  return texts.length > 0 && texts.every(({ state }) => state !== "pending" && state !== "ready");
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

/** While it waits, its previews come to show its time, so that their own button does as the plan says. It approves nothing. */
export function prepareToPublish(turn: Turn, step: PlanStep): PlanStep {
  if (step.topic_id === null) return step;
  if (!step.is_prepared) giveTargets(turn, step);
  const wishes = wishesIn(step);
  for (const text of new Set(wishes.flatMap((wish) => textsMeant(turn, step, wish)))) {
    const at =
      wishes.findLast((wish) =>
        textsMeant(turn, step, wish).some(({ platform }) => platform === text.platform),
      )?.at ?? null;
    if (text.planned_at === at || (text.state !== "pending" && text.state !== "ready")) continue;
    const planned = turn.move(text, "plan", at);
    if (planned.state === "ready") postPreview(turn, planned, { mode: "refresh" });
  }
  return { ...step, is_prepared: true };
}
