import { useOfTake } from "../../../src/checks/grounding/use-of-take.js";
import { REPORT_MARK } from "../../../src/domain/agent.js";
import { dayOf } from "../../../src/domain/budget.js";
import { type Check, judgementIn } from "../../../src/domain/check.js";
import { type Item, isTake } from "../../../src/domain/item.js";
import type { Publication } from "../../../src/domain/publication.js";
import { latest } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { itemsOf } from "../core/items.js";
import { recentTalk } from "../core/talk.js";
import type { Turn } from "../turn.js";
import { queue, sentBefore } from "./approve.js";

function isSpotless({ rows, overridden }: Check): boolean {
  return !overridden && rows.every(({ status }) => status === "pass");
}

/** Whether a take came from a voice note. It may have been misheard, and the owner must have time to say so. */
function wasSpoken(turn: Turn, { text }: Item): boolean {
  return recentTalk(turn, "transcript").some((transcript) => transcript.text.includes(text));
}

function isTouchedByAgent({ agent, merged_source_ids, dropped = [] }: Topic): boolean {
  return agent !== undefined || [...merged_source_ids, ...dropped].some((id) => id.startsWith(REPORT_MARK));
}

/**
 * Whether the owner's `auto` rule may approve a text. Only a writer's first text qualifies, and only if every check
 * of it and of its draft plainly passed. Once the owner has had a hand in a text, it is theirs to send.
 */
export function mayGoByItself(turn: Turn, publication: Publication): boolean {
  const { topic_id, platform, check, history, edited, live, earlier } = publication;
  const draft = turn.drafts.get(topic_id);
  const untouched =
    publication.version === check.returns + 1 &&
    history.length === 0 &&
    !edited &&
    !live &&
    earlier.length === 0;
  const topic = turn.topics.get(topic_id);
  // Words in common could also be those of the opposite view, so a take that is only stated needs the owner's eye.
  if (
    !topic ||
    !draft ||
    topic.restored_from ||
    ["stated", "unused"].includes(useOfTake(itemsOf(turn, topic), draft))
  )
    return false;
  // A warning that is not repeated has not thereby been answered.
  if (isTouchedByAgent(topic) || topic.numbers_seen) return false;
  // Only the owner can tell whether the earlier post that was chosen is the one that they meant.
  if (topic.refers_to) return false;
  // With the budget spent, no model has adapted the text: it is only the core draft in the platform's fields.
  if (turn.budgetIsSpent) return false;
  // What the desk read in the owner's notes and logs was never meant for it to publish unseen.
  if (itemsOf(turn, topic).some((item) => item.own && !isTake(item))) return false;
  if (itemsOf(turn, topic).some((item) => item.own && wasSpoken(turn, item))) return false;
  const byWriter =
    draft.own_text === null && isSpotless(draft.check) && judgementIn(draft.check.rows) !== null;
  return turn.settings.approval.platforms[platform] === "auto" && untouched && byWriter && isSpotless(check);
}

/** Whether nobody has doubted the topic, the owner has asked for no change, and its draft is not being rewritten. */
function isUndisturbed(turn: Turn, topic_id: number): boolean {
  const topic = turn.topics.get(topic_id);
  const changed = topic?.decisions.some(({ intent }) => intent === "revise");
  return (
    topic?.doubted.length === 0 &&
    !changed &&
    !isTouchedByAgent(topic) &&
    turn.unsettled({ topic_id, platform: undefined }).length === 0
  );
}

/** Counts one more against today's cap for topics or for one platform, if there is room. */
export function withinCap(turn: Turn, what: string): boolean {
  const day = dayOf(turn.now, turn.settings);
  const counts = turn.facts.auto_approved.day === day ? turn.facts.auto_approved.counts : {};
  const count = counts[what] ?? 0;
  if (count >= turn.settings.approval.daily_cap) return false;
  turn.facts.auto_approved = { day, counts: { ...counts, [what]: count + 1 } };
  return true;
}

export function approveByRule(turn: Turn): void {
  const { approval } = turn.settings;
  for (const publication of turn.publications.all().filter(({ auto }) => auto)) {
    const { topic_id, platform, state, planned_at } = publication;
    const considered = turn.move(publication, "passOverRule");
    const allowed = state === "ready" && !turn.facts.pause && sentBefore(turn, publication) === undefined;
    if (!allowed || !isUndisturbed(turn, topic_id)) continue;
    if (!withinCap(turn, platform)) {
      const values = { id: String(topic_id), platform, cap: approval.daily_cap };
      turn.post({ kind: "notice", lines: [{ key: "auto-capped", values }] }, { silent: true });
      continue;
    }
    queue(turn, considered, latest(turn.now, planned_at));
    turn.post(
      { kind: "notice", lines: [{ key: "auto-approved", values: { id: String(topic_id), platform } }] },
      { silent: true },
    );
  }
}
