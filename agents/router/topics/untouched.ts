import { isActive } from "../../../src/domain/assignment.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import { isOpenCorrection, isUnsent, isWanted, type Publication } from "../../../src/domain/publication.js";
import { after, DAY, latest } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { confirmationsOf, withdrawConfirmations } from "../core/questions.js";
import { restoreLive } from "../posts/corrections.js";
import type { Turn } from "../turn.js";

const UNTOUCHED_DAYS = 14;
const MOST_NAMED = 12;
const MOST_BUTTONS = 4;

/** Whether a text only waits for approval, so that putting it away changes nothing that readers can see. */
function onlyWaits(publication: Publication): boolean {
  const isUnapproved = publication.state === "ready" || publication.state === "pending";
  return isUnapproved && (isUnsent(publication) || isOpenCorrection(publication));
}

function shelve(turn: Turn, topic: Topic, waiting: readonly Publication[]): void {
  turn.cancel(turn.unsettled({ topic_id: topic.id }));
  withdrawConfirmations(turn, topic.id);
  for (const publication of waiting) {
    if (isOpenCorrection(publication)) restoreLive(turn, publication);
    else turn.move(publication, "drop");
  }
  if (waiting.length === 0) turn.changeTopic(topic, { status: "shelved" });
}

/** Every open topic is read for every decision, so one whose previews nobody taps is shelved. Its texts are kept. */
export function shelveUntouched(turn: Turn): void {
  const idleSince = after(turn.now, -UNTOUCHED_DAYS * DAY);
  const shelved: number[] = [];
  const lines: Phrase[] = [];
  for (const topic of turn.topics.all()) {
    if (!["approved", "drafted"].includes(topic.status) || topic.kept || topic.updated_at > idleSince)
      continue;
    const open = turn.publicationsOf(topic.id).filter((one) => isWanted(one) && one.state !== "success");
    const touched = latest(
      "",
      topic.planned_at,
      // An owner who has asked to publish a topic, and has yet to confirm, has not left it untouched.
      ...confirmationsOf(turn, topic.id).map(({ waits }) => waits.question.asked_at ?? null),
      ...open.flatMap(({ updated_at, planned_at }) => [updated_at, planned_at]),
    );
    const isAtWork = turn
      .unsettled({ topic_id: topic.id })
      .some((work) => isActive(work) || work.task === "withdraw");
    if (touched > idleSince || isAtWork || !open.every(onlyWaits)) continue;
    shelve(turn, topic, open);
    if (topic.answers)
      lines.push({ key: "reply-shelved", values: { id: String(topic.id), days: UNTOUCHED_DAYS } });
    else shelved.push(topic.id);
  }
  if (shelved.length > 0) lines.unshift(lineOnPieces(shelved));
  const choices = shelved.slice(-MOST_BUTTONS).flatMap((topic_id) => wayBack(turn, topic_id));
  if (lines.length > 0)
    turn.post({ kind: "notice", lines: lines.slice(0, MOST_NAMED), choices }, { silent: true });
}

function wayBack(turn: Turn, topic_id: number): Choice[] {
  if (!turn.drafts.get(topic_id)) return [];
  return [
    { label: "bring-back", values: { id: String(topic_id) }, request: { type: "bring-back", topic_id } },
  ];
}

function lineOnPieces(shelved: readonly number[]): Phrase {
  const topics = shelved
    .slice(-MOST_NAMED)
    .map((id) => `#${id}`)
    .join(" ");
  const values = {
    topics: shelved.length > MOST_NAMED ? `… ${topics}` : topics,
    days: UNTOUCHED_DAYS,
  };
  return { key: "untouched-shelved", values };
}
