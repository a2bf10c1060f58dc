import { DateTime } from "luxon";
import { usualTimes } from "../../../src/domain/calendar.js";
import type { Intent, IntentOf, Plan } from "../../../src/domain/intent.js";
import type { Choice } from "../../../src/domain/message.js";
import { LONGEST_LOOK_BACK } from "../../../src/domain/retrospective.js";
import type { Instant } from "../../../src/domain/time.js";
import { openStatuses } from "../../../src/domain/topic.js";
import {
  type Action,
  type Exchange,
  memorySections,
  topicActions,
  type Utterance,
  type Wish,
} from "../../../src/domain/wish.js";
import type { Key, Label } from "../../../src/domain/words.js";
import { TAKEN_OUT } from "../../../src/privacy/secrets.js";
import { clip } from "../../../src/text/clip.js";
import { HIDDEN } from "../../../src/text/secrets.js";
import { once } from "../core/questions.js";
import type { Turn } from "../turn.js";

const MOST_OPTIONS = 6;
const LOCAL_TIME = "yyyy-MM-dd'T'HH:mm";

/** A wish with its topic and its time settled. */
type Reading = Wish & {
  topic_id: number;
  platform: string;
  time: Instant | undefined;
  plan: Plan;
  site: string | undefined;
  message: Utterance;
};

function say(key: Key): Intent {
  return { type: "unclear", complaint: { key } };
}

/** The owner's own text runs from the words that the model pointed at to the end. The model never retypes it. */
function ownText({ message, text }: Reading): string {
  const whole = message.with_quotations ?? message.text;
  // It was screened as talk. As a text that goes out, its secrets must fail the check.
  return whole.slice(Math.max(0, whole.indexOf(text))).replaceAll(HIDDEN, TAKEN_OUT);
}

function confirmed(intent: Intent): Intent {
  return { type: "confirm", intent };
}

function setSource(state: "active" | "paused" | "removed"): (reading: Reading) => Intent {
  return ({ number = 0 }) => confirmed({ type: "set-source", source_id: number, state });
}

/**
 * All that a model's reading can lead to. Nothing here publishes, deletes, or changes a setting, a source or
 * the memory: those intents are reached only through `confirm` and `offer-*`, and so through the owner's tap.
 */
const intents: Record<Action, (reading: Reading) => Intent> = {
  review: () => ({ type: "review" }),
  collect: () => ({ type: "collect" }),
  status: () => ({ type: "status" }),
  digest: () => ({ type: "digest" }),
  retrospective: ({ number }) => ({ type: "retrospective", days: Math.min(number || 7, LONGEST_LOOK_BACK) }),
  "reset-taste": () => confirmed({ type: "reset-taste" }),
  topics: () => ({ type: "list-topics" }),
  sources: () => ({ type: "list-sources" }),
  memory: () => ({ type: "memory" }),
  doctor: () => ({ type: "doctor" }),
  help: () => ({ type: "help" }),
  cost: ({ number }) => ({ type: "cost", days: Math.min(number || 7, 366) }),
  search: ({ terms, site }) =>
    site ? { type: "search-site", kind: site, terms } : { type: "search", terms },
  why: ({ topic, topic_id, terms }) =>
    topic.length > 0 ? { type: "why", topic_id } : { type: "why-not", terms },
  check(reading) {
    const { topic, text, message } = reading;
    if (topic.length > 0) return { type: "check", topic_id: topic[0] };
    return text && !/^https?:/.test(text)
      ? { type: "check", text: ownText(reading) }
      : { type: "check", address: message.links[0] };
  },
  show: ({ topic_id }) => ({ type: "show-topic", topic_id }),
  evidence: ({ topic_id }) => ({ type: "show-sources", topic_id }),
  write: ({ topic_id, plan }) => confirmed({ type: "write", topic_id, ...plan }),
  "write-about": ({ message, plan }) => ({ type: "write-about", links: message.links, ...plan }),
  "own-draft": (reading) => ({ type: "own-draft", topic_id: reading.topic_id, text: ownText(reading) }),
  "own-post": (reading) => ({
    type: "own-post",
    text: ownText(reading),
    platforms: reading.plan.platforms,
    at: reading.time,
  }),
  note: ({ message: { text, links } }) => ({ type: "message", text, links, literal: true }),
  revise: ({ topic_id, platforms, message }) => ({
    type: "revise",
    topic_id,
    platforms,
    instruction: message.text,
  }),
  undo: ({ topic_id, platforms }) => ({ type: "go-back", topic_id, platform: platforms[0] }),
  changes: ({ topic_id, platforms }) => ({ type: "show-changes", topic_id, platform: platforms[0] }),
  edit: ({ topic_id, platform }) => ({ type: "ask-text", topic_id, platform }),
  reject: ({ topic_id, text }) => confirmed({ type: "reject", topic_id, ...(text && { reason: text }) }),
  later: ({ topic_id }) => ({ type: "later", topic_id }),
  shelve: ({ topic_id }) => confirmed({ type: "shelve", topic_id }),
  targets: ({ topic_id, platforms }) => confirmed({ type: "set-targets", topic_id, platforms }),
  publish: ({ topic_id, platforms, time, at }) => ({
    type: "offer-publish",
    topic_id,
    platforms,
    at: time,
    now: at === "now",
  }),
  unschedule: ({ topic_id, platforms }) => ({ type: "unschedule", topic_id, platforms }),
  retry: ({ topic_id, platforms }) => ({
    type: "offer-retry",
    topic_id,
    platform: platforms.length === 1 ? platforms[0] : undefined,
  }),
  cancel: ({ topic, key }) => ({ type: "cancel", topic_id: key === "all" ? undefined : topic[0] }),
  "take-down": ({ topic_id, platform }) => ({ type: "withdraw", topic_id, platform }),
  "posted-myself": ({ topic_id, platform }) => ({ type: "posted-by-hand", topic_id, platform }),
  "remove-photos": ({ topic_id }) => confirmed({ type: "remove-photos", topic_id }),
  pause: ({ time }) => confirmed({ type: "pause", until: time }),
  resume: () => confirmed({ type: "unpause" }),
  login: ({ platforms }) => ({ type: "login", platform: platforms[0] }),
  follow: ({ text, message }) => ({
    type: "offer-follow",
    address: text === "this" ? message.links[0] : text,
  }),
  "mute-source": setSource("paused"),
  "unmute-source": setSource("active"),
  "remove-source": setSource("removed"),
  set: ({ key, text }) => ({ type: "set", key, value: text, confirm: true }),
  remember({ key, text }) {
    const section = memorySections.find((known) => known === key) ?? "focus";
    return confirmed({ type: "amend", amendment: { remember: clip(text, 200), section } });
  },
  forget: ({ text }) => ({ type: "offer-forget", words: text }),
  chat: () => say("chat"),
  unclear: () => say("ask-meaning"),
  cannot: () => say("cannot"),
};

/** Actions on one platform's post, with the states in which a publication could be the one meant. */
const platformActions: Partial<Record<Action, readonly string[]>> = {
  edit: ["pending", "ready", "queued", "failed", "success"],
  "take-down": ["success", "mismatch"],
  "posted-myself": ["pending", "ready", "queued", "failed", "unknown"],
};

type Question = {
  key: Key;
  options: { label: Label; values: Choice["values"]; change: Partial<Wish> }[];
};

function possiblePlatforms(turn: Turn, wish: Wish): string[] {
  if (wish.platforms.length > 0) return wish.platforms;
  const fitting = turn
    .publicationsOf(wish.topic[0] ?? 0)
    .filter(({ state }) => platformActions[wish.do]?.includes(state));
  return fitting.map(({ platform }) => platform);
}

/** The one thing that must be asked before this wish can be acted on, if any. */
function questionFor(turn: Turn, wish: Wish): Question | undefined {
  const topicIds = [...new Set(wish.topic)];
  turn.topics.lookUp(topicIds);
  const needsTopic =
    topicActions.includes(wish.do) ||
    (wish.do === "why" && wish.terms.length === 0) ||
    (wish.do === "cancel" && wish.key !== "all");
  if (topicIds.length > 1 || (needsTopic && topicIds.length === 0)) {
    const meant = turn.topics
      .all()
      .filter(({ id, status }) =>
        topicIds.length > 0 ? topicIds.includes(id) : openStatuses.includes(status),
      );
    const options = meant.slice(-MOST_OPTIONS).map(({ id, title }) => ({
      label: "topic" as const,
      values: { id: String(id), title: clip(title, 28) },
      change: { topic: [id] },
    }));
    return { key: options.length > 0 ? "ask-topic" : "no-topics", options };
  }

  const platforms = possiblePlatforms(turn, wish);
  if (wish.do in platformActions && platforms.length > 1) {
    return {
      key: "ask-platform",
      options: platforms.map((platform) => ({
        label: "platform",
        values: { platform },
        change: { platforms: [platform] },
      })),
    };
  }

  if (wish.do === "set" && wish.text === "") return { key: "ask-value", options: [] };

  const time = timeOf(turn, wish);
  if (wish.at === "" || wish.at === "now" || (time && time > turn.now)) return undefined;
  const local = (at: Instant): string =>
    DateTime.fromISO(at, { zone: turn.settings.timezone }).toFormat(LOCAL_TIME);
  const options = usualTimes(turn.settings.timezone, turn.now).map((at) => ({
    label: "at" as const,
    values: { time: at },
    change: { at: local(at) },
  }));
  return { key: time ? "ask-later-time" : "ask-time", options };
}

function timeOf(turn: Turn, { at }: Wish): Instant | undefined {
  const time = DateTime.fromFormat(at, LOCAL_TIME, { zone: turn.settings.timezone });
  return time.isValid ? time.toJSDate().toISOString() : undefined;
}

function read(turn: Turn, wish: Wish, message: Utterance): Reading {
  const time = timeOf(turn, wish);
  const plan = {
    ...(wish.take && { take: message.text }),
    ...(wish.platforms.length > 0 && { platforms: wish.platforms }),
    at: time,
  };
  return {
    ...wish,
    topic_id: wish.topic[0] ?? 0,
    platform: possiblePlatforms(turn, wish)[0] ?? "",
    time,
    plan,
    site: turn.catalogue.sources.find(
      ({ search }) => search && message.text.toLowerCase().includes(search.site.toLowerCase()),
    )?.kind,
    message,
  };
}

/** Puts each wish on the agenda, up to the first that needs a question. That one and the rest wait on its buttons. */
export function grant(turn: Turn, { wishes, message }: IntentOf<"wishes">): void {
  for (const [index, named] of wishes.entries()) {
    const wish = { ...named, platforms: [...new Set(named.platforms.map((name) => name.toLowerCase()))] };
    const missing = wish.platforms.find((platform) => !turn.platform(platform));
    if (missing !== undefined) {
      turn.say("no-such-platform", { platform: clip(missing, 20) });
      return;
    }
    const question = questionFor(turn, wish);
    if (question) {
      const answered = (change: Partial<Wish>): Intent => ({
        type: "wishes",
        wishes: [{ ...wish, ...change }, ...wishes.slice(index + 1)],
        message,
      });
      const question_id = once(turn, {
        lines: [{ key: question.key }],
        choices: question.options.map(({ label, values, change }) => ({
          label,
          values,
          intent: answered(change),
        })),
      });
      turn.facts.unfinished = { question_id, wishes: [wish, ...wishes.slice(index + 1)], message };
      noteExchange(turn, {
        asked: `${question.key}: ${JSON.stringify(question.options.map(({ change }) => change))}`,
      });
      return;
    }
    turn.facts.agenda.push(intents[wish.do](read(turn, wish, message)));
  }
}

/** Adds to what the next routing call is told of the latest exchange. */
export function noteExchange(turn: Turn, more: Omit<Exchange, "said">): void {
  Object.assign(turn.facts.exchanges.at(-1) ?? {}, more);
}
