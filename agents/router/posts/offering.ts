import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { isWaiting } from "./approve.js";
import { planTime } from "./choosing-time.js";

/** Names each text and its time, so that the tap approves those versions and no others. */
export function offerToPublish(
  turn: Turn,
  { topic_id, platforms = [], at, now }: RequestOf<"publish">,
): Offer | undefined {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted"]);
  if (!topic) return undefined;
  const named = turn
    .publicationsOf(topic_id)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const offered = named.filter((one) => one.state === "ready" || isWaiting(turn, one));
  const unwritten = topic.status !== "drafted" || named.some(({ state }) => state === "pending");
  if (unwritten && at) planTime(turn, topic, at, platforms);
  if (offered.length === 0) {
    const id = String(topic_id);
    const write: Choice[] =
      topic.status === "candidate" ? [{ label: "write", request: { type: "write", topic_id } }] : [];
    turn.say(
      !unwritten ? "nothing-ready" : at ? "time-remembered" : "not-written-yet",
      { id, time: at ?? turn.now },
      write,
    );
    return undefined;
  }

  const lines = offered.map(({ platform, planned_at, text }): Phrase => {
    const time = at ?? (now ? undefined : planned_at);
    const values = {
      id: String(topic_id),
      platform,
      opening: text?.title || text?.body.slice(0, 60).toWellFormed() || "",
    };
    return time && time > turn.now
      ? { key: "confirm-publish-at", values: { ...values, time } }
      : { key: "confirm-publish", values };
  });
  const versions = Object.fromEntries(offered.map(({ platform, version }) => [platform, version]));
  const untimed = !at && offered.every(({ planned_at }) => !planned_at || planned_at <= turn.now);
  return {
    lines,
    request: { type: "publish", topic_id, versions, at, now: now || untimed },
    subjects: offered.map(({ platform }) => `publish:${topic_id}:${platform}`),
  };
}
