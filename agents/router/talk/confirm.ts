import type { Amendment } from "../../../src/domain/amendment.js";
import { isStuck } from "../../../src/domain/assignment.js";
import type { Intent, IntentOf } from "../../../src/domain/intent.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import { settingValue } from "../../../src/domain/settings.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { postPreview } from "../core/previews.js";
import { expectAnswer, once } from "../core/questions.js";
import { topicIn } from "../core/topic-records.js";
import { isWaiting } from "../posts/approve.js";
import { planTime } from "../posts/choosing-time.js";
import { isTroubled, retryTopic } from "../posts/recover.js";
import { asRemoteAddress } from "../sources/following.js";
import { lastLinkAtHand } from "../sources/handed-over.js";
import type { Turn } from "../turn.js";

function subjectOf(intent: Intent): string | undefined {
  if ("topic_id" in intent) return `${intent.type}:${intent.topic_id}`;
  return intent.type === "amend" && "setting" in intent.amendment ? intent.amendment.setting : undefined;
}

function askToConfirm(turn: Turn, lines: Phrase[], intent: Intent): void {
  once(turn, { lines, choices: [{ label: "confirm", intent }] }, subjectOf(intent));
}

/** Whether a change to a topic's targets could undo a text or an approval, or bring a sent post back to life. */
function hasTextsAtStake(turn: Turn, topicId: number): boolean {
  return turn
    .publicationsOf(topicId)
    .some(
      ({ state, first_attempt_at }) => state === "ready" || state === "queued" || first_attempt_at !== null,
    );
}

/** What the owner must be shown before this happens, or nothing if it is harmless as things stand. */
function consequenceOf(turn: Turn, intent: Intent): Phrase | undefined {
  const topic = "topic_id" in intent ? turn.topics.get(intent.topic_id) : undefined;
  const named = { id: String(topic?.id), title: topic?.title ?? "" };
  const atStake = topic !== undefined && hasTextsAtStake(turn, topic.id);
  const { pause } = turn.facts;
  switch (intent.type) {
    case "amend":
      return describeAmendment(turn, intent.amendment);
    case "reset-taste":
      return { key: "confirm-reset-taste" };
    case "unpause":
      return pause ? { key: "confirm-resume" } : undefined;
    case "pause": {
      const endsSooner = pause && intent.until && (!pause.until || intent.until < pause.until);
      return endsSooner ? { key: "confirm-shorter-pause", values: { time: intent.until ?? "" } } : undefined;
    }
    case "set-source": {
      const source = turn.sources.get(intent.source_id);
      return (
        source && {
          key: "confirm-source",
          values: { state: intent.state, title: source.title || source.address },
        }
      );
    }
    case "remove-photos":
      return topic && { key: "confirm-remove-photos", values: named };
    case "reject":
    case "shelve":
      return atStake ? { key: "confirm-put-away", values: named } : undefined;
    case "write":
    case "set-targets":
      return atStake && intent.platforms
        ? { key: "confirm-targets", values: { ...named, platforms: intent.platforms.join(",") } }
        : undefined;
    default:
      throw new Error(`No confirmation is worded for ${intent.type}`);
  }
}

/** Shows exactly what will happen, and waits for the tap. */
export function confirm(turn: Turn, { intent }: IntentOf<"confirm">): void {
  const consequence = consequenceOf(turn, intent);
  if (consequence) askToConfirm(turn, [consequence], intent);
  else turn.facts.agenda.unshift(intent);
}

export function offerFollow(turn: Turn, { address: named }: IntentOf<"offer-follow">): void {
  const written = named ?? lastLinkAtHand(turn);
  if (!written) {
    expectAnswer(turn, { expects: "address" });
    turn.say("ask-address");
    return;
  }
  const address = asRemoteAddress(turn, written);
  askToConfirm(turn, [{ key: "confirm-follow", values: { address } }], { type: "add-source", address });
}

export function offerPublish(turn: Turn, { topic_id, platforms, at, now }: IntentOf<"offer-publish">): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted"]);
  if (!topic) return;
  const named = turn
    .publicationsOf(topic_id)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const offered = named.filter((one) => one.state === "ready" || isWaiting(turn, one));
  const unwritten = topic.status !== "drafted" || named.some(({ state }) => state === "pending");
  if (unwritten && at) planTime(turn, topic, at, platforms);
  if (offered.length === 0) {
    const id = String(topic_id);
    const write: Choice[] =
      topic.status === "candidate" ? [{ label: "write", intent: { type: "approve", topic_id } }] : [];
    turn.say(
      !unwritten ? "nothing-ready" : at ? "time-remembered" : "not-written-yet",
      { id, time: at ?? turn.now },
      write,
    );
    return;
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
  // The tap approves these very texts, so they stand right above it.
  for (const publication of offered.filter(({ state }) => state === "ready")) {
    postPreview(turn, publication, { silent: true }, false);
  }
  const versions = Object.fromEntries(offered.map(({ platform, version }) => [platform, version]));
  const untimed = !at && offered.every(({ planned_at }) => !planned_at || planned_at <= turn.now);
  askToConfirm(turn, lines, { type: "publish", topic_id, versions, at, now: now || untimed });
}

/** Retrying a writer costs only tokens. Retrying a post can publish it, so that is shown first. */
export function offerRetry(turn: Turn, { topic_id, platform }: IntentOf<"offer-retry">): void {
  const retry = { type: "retry", topic_id, platform } as const;
  const stuck = turn
    .unsettled({ topic_id })
    .filter((work) => isStuck(work) && ["send", "withdraw"].includes(work.task));
  const posts = turn
    .publicationsOf(topic_id)
    .filter((one) => (platform ?? one.platform) === one.platform)
    .filter((one) => isTroubled(one) || stuck.some(({ subject }) => subject.platform === one.platform));
  const title = turn.topics.get(topic_id)?.title ?? "";
  const lines: Phrase[] = posts.map((one) => ({
    key: "confirm-retry",
    values: { id: String(topic_id), title, platform: one.platform, state: one.state },
  }));
  if (lines.length > 0) askToConfirm(turn, lines, retry);
  else retryTopic(turn, retry);
}

export function describeAmendment(turn: Turn, amendment: Amendment): Phrase {
  if ("lessons" in amendment) throw new Error("A lesson is confirmed on its own card");
  if ("forget" in amendment) {
    return { key: "confirm-forget", values: { line: withoutLessonMarks(amendment.forget) } };
  }
  if ("remember" in amendment) {
    return { key: "confirm-remember", values: { line: amendment.remember, section: amendment.section } };
  }
  const { setting, value } = amendment;
  const values = {
    key: setting,
    name: setting.replace(".", "-"),
    from: String(settingValue(turn.settings, setting) ?? "—"),
    to: String(value ?? "—"),
  };
  return { key: "confirm-setting", values };
}
