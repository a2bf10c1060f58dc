import { usualTimes } from "../../../src/domain/calendar.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import { versionsOf } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import type { About } from "../../../src/domain/talk.js";
import type { Instant } from "../../../src/domain/time.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Key } from "../../../src/domain/words.js";
import { clip } from "../../../src/text/clip.js";
import { shownAt, showTexts } from "../core/previews.js";
import { askToChoose, expectAnswer, type Option } from "../core/questions.js";
import { thenDo } from "../core/runs.js";
import { awaitedOf, topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { isWaiting } from "./approve.js";

/** A longer message is not an attempt at a time. */
const LONGEST_TIME = 16;

type Texts = Pick<RequestOf<"choose-time">, "topic_id" | "versions">;

function offer(
  turn: Turn,
  { topic_id, versions }: Texts,
  key: Key,
  times: readonly Instant[],
  first: Choice[] = [],
): void {
  const choices: Choice[] = times.map(
    (at): Choice => ({
      label: "at",
      values: { time: at },
      request: { type: "publish", topic_id, versions, at },
    }),
  );
  const about = { topic_id, timing: versions };
  expectAnswer(turn, about);
  turn.post(
    { kind: "notice", lines: [{ key, values: { id: String(topic_id) } }], choices: [...first, ...choices] },
    { about },
  );
}

export function offerTimes(turn: Turn, texts: Texts, key: Key = "choose-time", first: Choice[] = []): void {
  offer(turn, texts, key, usualTimes(turn.settings.timezone, turn.now), first);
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

/** Keeps a time that was named before the texts exist. Their previews will show it, and still need approval. */
export function planTime(
  turn: Turn,
  topic: Topic,
  planned_at: Instant,
  platforms: readonly string[] = [],
): void {
  const publications = turn.publicationsOf(topic.id);
  const named = Object.fromEntries(platforms.map((platform) => [platform, planned_at]));
  const planned_times = platforms.length > 0 ? { ...topic.planned_times, ...named } : undefined;
  if (platforms.length === 0 || publications.length === 0)
    turn.changeTopic(topic, { planned_at, planned_times });
  for (const publication of publications.filter(({ state }) => state === "pending")) {
    if (platforms.length === 0 || platforms.includes(publication.platform)) {
      turn.move(publication, "plan", planned_at);
    }
  }
}

function askAfterTimePassed(turn: Turn, texts: Texts, time: Instant): void {
  const optionFor = (when: { at: Instant } | { now: true }): Option["steps"] => [
    { request: { type: "publish", ...texts, ...when }, by: "tap", agreed: true },
  ];
  const later = usualTimes(turn.settings.timezone, turn.now).map(
    (at): Option => ({ label: "at", values: { time: at }, steps: optionFor({ at }) }),
  );
  const platforms = Object.keys(texts.versions);
  const now: Option = {
    label: "send-held",
    values: { count: platforms.length },
    steps: optionFor({ now: true }),
  };
  const lines: Phrase[] = [{ key: "planned-time-passed", values: { id: String(texts.topic_id), time } }];
  askToChoose(turn, lines, [now, ...later], {
    subjects: platforms.map((name) => `publish:${texts.topic_id}:${name}`),
  });
}

/** A request to publish texts that were put away shows them again, for a new approval. Returns whether it was one. */
export function bringsBack(turn: Turn, { topic_id, platforms = [], at }: RequestOf<"publish">): boolean {
  const topic = turn.topics.get(topic_id);
  if (!topic || !["shelved", "published"].includes(topic.status) || !turn.drafts.get(topic_id)) return false;
  const putAway = (platforms.length > 0 ? platforms : topic.distribution_targets).filter((platform) => {
    const { state, presence } = turn.publication({ topic_id, platform }) ?? {};
    return state === "dropped" && presence === "none";
  });
  if (putAway.length > 0) thenDo(turn, { type: "bring-back", topic_id, platforms: putAway, at });
  return putAway.length > 0;
}

/** A preview older than this is shown again before the owner is asked to approve it. */
const FRESH = 30 * MINUTE;

/** Names each text and its time, so that the tap approves those versions and no others. */
export function offerToPublish(turn: Turn, request: RequestOf<"publish">): Offer | undefined {
  const { topic_id, platforms = [], at, now } = request;
  if (bringsBack(turn, request)) return undefined;
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted"]);
  if (!topic) return undefined;
  const named = turn
    .publicationsOf(topic_id)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const offered = named.filter((one) => one.state === "ready" || isWaiting(turn, one));
  const unwritten = topic.status !== "drafted" || named.some(({ state }) => state === "pending");
  if (unwritten && at) planTime(turn, topic, at, platforms);
  if (offered.length === 0 && awaitedOf(turn, topic) === "draft") {
    // Asking to publish shows that the owner accepts the draft. The texts made from it still need their approval.
    thenDo(turn, { type: "proceed", topic_id });
    return undefined;
  }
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

  const versions = versionsOf(offered);
  if (at && at <= turn.now) {
    askAfterTimePassed(turn, { topic_id, versions }, at);
    return undefined;
  }
  const lines = offered.map(({ platform, planned_at, text, live }): Phrase => {
    const time = at ?? (now ? undefined : planned_at);
    const values = {
      id: String(topic_id),
      platform,
      opening: text?.title || clip(text?.body ?? "", 60),
    };
    return time && time > turn.now
      ? { key: "confirm-publish-at", values: { ...values, time } }
      : { key: live ? "confirm-correction" : "confirm-publish", values };
  });
  // The tap approves these very texts, so any whose preview is old is shown again above the question.
  const stale = offered.filter((publication) => {
    // A plan asks as soon as a text is ready, when its preview is still on its way.
    const since = shownAt(turn, publication) ?? (turn.partOf ? publication.updated_at : "1970");
    return publication.state === "ready" && after(since, FRESH) < turn.now;
  });
  showTexts(turn, stale, { silent: true });
  const untimed = !at && offered.every(({ planned_at }) => !planned_at || planned_at <= turn.now);
  return {
    lines,
    request: { type: "publish", topic_id, versions, at, now: now || untimed },
    subjects: offered.map(({ platform }) => `publish:${topic_id}:${platform}`),
  };
}
