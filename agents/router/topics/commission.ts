import { isActive } from "../../../src/domain/assignment.js";
import type { IntentOf, Plan } from "../../../src/domain/intent.js";
import { after } from "../../../src/domain/time.js";
import type { Candidate } from "../../../src/domain/topic.js";
import { confirmHandOver } from "../core/assignments.js";
import { sourceTexts } from "../core/items.js";
import { MATERIAL_AT_HAND, materialAtHand, readLinks } from "../sources/handed-over.js";
import type { Turn } from "../turn.js";
import { openTopic } from "./candidates.js";

/** Telegram sends the owner's comment before the posts that it forwards, so the request waits for its material. */
export function writeAbout(
  turn: Turn,
  { type: _type, links, item_ids, ...plan }: IntentOf<"write-about">,
): void {
  // "This", said with a link, is that link and nothing sent before it.
  if (links.length > 0 || item_ids) turn.facts.at_hand = { item_ids: item_ids ?? [], at: turn.now };
  readLinks(turn, links);
  turn.facts.commission = { plan, at: turn.now, asked: false };
}

export function advanceCommission(turn: Turn): void {
  const { commission, at_hand } = turn.facts;
  if (!commission || turn.unsettled({}).some((work) => work.task === "read-link" && isActive(work))) return;
  const item_ids = materialAtHand(turn);
  const lastArrival = at_hand && at_hand.at > commission.at ? at_hand.at : commission.at;
  if (!turn.isDue(after(lastArrival, turn.settings.waits.paste_seconds))) return;

  if (item_ids.length > 0) {
    const pick = { item_ids, voices: item_ids.length, why: "The owner asked for a piece on these." };
    const material = {
      pick,
      sources: sourceTexts(turn, item_ids),
      platforms: turn.situation.platforms,
      use_model: turn.hasModel("reviewer"),
      max_calls: 12,
    };
    confirmHandOver(
      turn,
      turn.assign("reviewer", "propose", material, { subject: { commission: commission.plan } }),
    );
    Object.assign(turn.facts, { commission: null, at_hand: null });
  } else if (turn.isDue(after(commission.at, MATERIAL_AT_HAND))) {
    turn.facts.commission = null;
  } else if (!commission.asked) {
    commission.asked = true;
    turn.say("ask-material");
  }
}

/** The owner has asked for this piece already, so its card needs no tap. */
export function startCommissioned(turn: Turn, candidate: Candidate, plan: Plan): number {
  const { id } = openTopic(turn, candidate, { reviewed: turn.hasModel("reviewer"), silent: true });
  turn.facts.agenda.push({ type: "write", topic_id: id, ...plan });
  return id;
}
