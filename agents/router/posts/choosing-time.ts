import { usualTimes } from "../../../src/domain/calendar.js";
import type { Choice } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { About } from "../../../src/domain/talk.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Key } from "../../../src/domain/words.js";
import { expectAnswer } from "../core/questions.js";
import type { Turn } from "../turn.js";

/** A longer message is not an attempt at a time. */
const LONGEST_TIME = 16;

type Texts = Pick<RequestOf<"choose-time">, "topic_id" | "versions">;

function offer(turn: Turn, { topic_id, versions }: Texts, key: Key, times: readonly Instant[]): void {
  const choices: Choice[] = times.map(
    (at): Choice => ({
      label: "at",
      values: { time: at },
      request: { type: "publish", topic_id, versions, at },
    }),
  );
  const about = { topic_id, timing: versions };
  expectAnswer(turn, about);
  turn.post({ kind: "notice", lines: [{ key, values: { id: String(topic_id) } }], choices }, { about });
}

export function offerTimes(turn: Turn, texts: Texts, key: Key = "choose-time"): void {
  offer(turn, texts, key, usualTimes(turn.settings.timezone, turn.now));
}

/** Plain words never approve a post, so a typed time becomes a button, which also shows how it was read. */
export function takeTypedTime(
  turn: Turn,
  { topic_id, timing }: About,
  message: RequestOf<"message">,
): boolean {
  if (!topic_id || !timing) return false;
  const texts = { topic_id, versions: timing };
  if (message.when) {
    offer(turn, texts, "confirm-time", [message.when]);
    return true;
  }
  const isUnread = !turn.hasModel("router") && message.text.length <= LONGEST_TIME;
  if (isUnread) offerTimes(turn, texts, "time-unread");
  return isUnread;
}

/** A time named before the texts exist. Their previews will show it, and still need approval. */
export function planTime(
  turn: Turn,
  topic: Topic,
  planned_at: Instant,
  platforms: readonly string[] = [],
): void {
  const publications = turn.publicationsOf(topic.id);
  if (platforms.length === 0 || publications.length === 0) turn.changeTopic(topic, { planned_at });
  for (const publication of publications.filter(({ state }) => state === "pending")) {
    if (platforms.length === 0 || platforms.includes(publication.platform)) {
      turn.changePublication(publication, { planned_at });
    }
  }
}
