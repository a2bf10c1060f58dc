import { DateTime } from "luxon";
import { byTime, usualTimes } from "../../../src/domain/calendar.js";
import type { Choice, PlanStep } from "../../../src/domain/message.js";
import { isOpenStep, NEW_TOPIC } from "../../../src/domain/plan.js";
import type { Declaration, WishReading } from "../../../src/domain/requests/declaration.js";
import {
  type Request,
  type RequestOf,
  type RequestType,
  requests,
  spokenTypes,
} from "../../../src/domain/requests/index.js";
import type { RunStep } from "../../../src/domain/run.js";
import { isSameSpeaker, type Utterance } from "../../../src/domain/talk.js";
import type { Instant } from "../../../src/domain/time.js";
import { openStatuses } from "../../../src/domain/topic.js";
import type { Wish } from "../../../src/domain/wish.js";
import type { Key, Label } from "../../../src/domain/words.js";
import { TAKEN_OUT } from "../../../src/privacy/secrets.js";
import { clip } from "../../../src/text/clip.js";
import { HIDDEN } from "../../../src/text/secrets.js";
import { nextSlots, platformsAhead } from "../calendar/bookings.js";
import { itemsOf } from "../core/items.js";
import { askToChoose, type Option } from "../core/questions.js";
import { recentTalk } from "../core/talk.js";
import { kindOf, openPlans, planFrom } from "../plans/planning.js";
import type { Turn } from "../turn.js";

const MOST_OPTIONS = 6;
const LOCAL_TIME = "yyyy-MM-dd'T'HH:mm";

function talkOf({ do: name }: Wish): Declaration["talk"] {
  return spokenTypes.includes(name as RequestType) ? requests[name as RequestType].talk : undefined;
}

export function needsTopic(wish: Wish): boolean {
  const needs = talkOf(wish)?.needsTopic ?? false;
  return typeof needs === "function" ? needs(wish) : needs;
}

function ownText({ text }: Wish, message: Utterance): string {
  const whole = message.with_quotations ?? message.text;
  // Screening hid the message's secrets. In a text that goes out they get the mark that makes its check fail.
  return whole.slice(Math.max(0, whole.indexOf(text))).replaceAll(HIDDEN, TAKEN_OUT);
}

type Unsettled = {
  key: Key;
  options: { label: Label; values: Choice["values"]; change: Partial<Wish> }[];
};

function possiblePlatforms(turn: Turn, wish: Wish): string[] {
  if (wish.platforms.length > 0) return wish.platforms;
  const fitting = turn
    .publicationsOf(wish.topic[0] ?? 0)
    .filter(({ state, live }) => talkOf(wish)?.among?.includes(live ? "success" : state));
  return fitting.map(({ platform }) => platform);
}

/** The one thing that must be asked before this wish can be acted on, if any. */
function questionFor(turn: Turn, wish: Wish): Unsettled | undefined {
  const topicIds = [...new Set(wish.topic)];
  turn.topics.lookUp(topicIds);
  const isDoubtful = topicIds.length > 1 && !talkOf(wish)?.severalTopics;
  if (isDoubtful || (needsTopic(wish) && topicIds.length === 0)) {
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
  if (talkOf(wish)?.among && platforms.length > 1) {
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
  // A week's hour holds for each of its days, so it may have passed on the first.
  if (wish.at === "" || wish.at === "now" || wish.do === "plan-week" || (time && time > turn.now))
    return undefined;
  const options = usualTimes(turn.settings.timezone, turn.now).map((at) => ({
    label: "at" as const,
    values: { time: at },
    change: { at: localTime(turn, at) },
  }));
  return { key: time ? "ask-later-time" : wish.at === "slot" ? "ask-time-no-hours" : "ask-time", options };
}

/** A time on the owner's clock, as the routing model reads and writes it. */
export function localTime(turn: Turn, at: Instant, format = LOCAL_TIME): string {
  return DateTime.fromISO(at, { zone: turn.settings.timezone, locale: "en" }).toFormat(format);
}

/** "The next slot" becomes a time, and one wish for each time where the platforms' hours differ. */
function inItsSlots(turn: Turn, wish: Wish): Wish[] {
  const topic = turn.topics.get(wish.topic[0]);
  if (wish.at !== "slot" || wish.topic.length > 1 || (needsTopic(wish) && wish.topic.length === 0))
    return [wish];
  const usual = topic ? platformsAhead(turn, topic) : turn.situation.platforms.map(({ name }) => name);
  const groups = byTime(nextSlots(turn, topic?.id, wish.platforms.length > 0 ? wish.platforms : usual) ?? {});
  const isApart = topic && groups.length > 1 && (wish.do === "publish" || wish.do === "reschedule");
  if (isApart) return groups.map(({ at, platforms }) => ({ ...wish, platforms, at: localTime(turn, at) }));
  return [groups[0] ? { ...wish, at: localTime(turn, groups[0].at) } : wish];
}

function timeOf(turn: Turn, { at }: Wish): Instant | undefined {
  const time = DateTime.fromFormat(at, LOCAL_TIME, { zone: turn.settings.timezone });
  return time.isValid ? time.toJSDate().toISOString() : undefined;
}

function read(turn: Turn, wish: Wish, message: Utterance): WishReading {
  const time = timeOf(turn, wish);
  const topic = wish.sources?.length ? turn.topics.get(wish.topic[0]) : undefined;
  const sources = topic ? itemsOf(turn, topic) : [];
  const aim = {
    ...(wish.take && { take: message.text }),
    ...(wish.platforms.length > 0 && { platforms: wish.platforms }),
    at: time,
    ...(wish.number && { length: wish.number }),
    ...(wish.key === "long" && { is_long: true }),
    ...(wish.key === "no-outline" && { skips_outline: true, is_long: true }),
    ...(wish.text && message.text.includes(wish.text) && { wish: wish.text }),
  };
  return {
    ...wish,
    topic_id: wish.topic[0] ?? 0,
    platform: possiblePlatforms(turn, wish)[0] ?? "",
    time,
    aim,
    own_text: ownText(wish, message),
    item_ids: (wish.sources ?? []).flatMap((number) => sources[number - 1]?.id ?? []),
    message,
  };
}

function stepFor(turn: Turn, wish: Wish, message: Utterance): RunStep {
  const talk = talkOf(wish);
  const request = talk ? { type: wish.do, ...talk.read?.(read(turn, wish, message)) } : { type: "unclear" };
  return { request: request as Request, by: "model" };
}

/**
 * Applies the owner's answer to the wish that was asked about. A chosen topic also goes to the other wishes
 * that left the same choice open.
 */
export function completed(wishes: readonly Wish[], asked: number, change: Partial<Wish>): Wish[] {
  const open = String(wishes[asked]?.topic);
  const isAsOpen = (wish: Wish): boolean => String(wish.topic) === open && (open !== "" || needsTopic(wish));
  return wishes.map((wish, at) => {
    if (at === asked) return { ...wish, ...change };
    return change.topic && isAsOpen(wish) ? { ...wish, topic: change.topic } : wish;
  });
}

function askAbout(
  turn: Turn,
  { key, options }: Unsettled,
  wishes: Wish[],
  asked: number,
  message: Utterance,
): void {
  const buttons = options.map(({ change, ...button }): Option => {
    const request: Request = { type: "wishes", wishes: completed(wishes, asked, change), message };
    return { ...button, steps: [{ request, by: "tap" }] };
  });
  askToChoose(turn, [{ key }], buttons, { unfinished: { wishes, asked, message } });
  const said = recentTalk(turn, "said").findLast(
    ({ understood, speaker }) => understood && isSameSpeaker(speaker, turn.speaker),
  );
  if (said)
    turn.talk.put({ ...said, asked: `${key}: ${JSON.stringify(options.map(({ change }) => change))}` });
}

/** A wish that can be about several posts at once stands for one wish each. */
function splitByPlatform(named: Wish): Wish[] {
  const platforms = [...new Set(named.platforms.map((name) => name.toLowerCase()))];
  return talkOf(named)?.eachPlatform && platforms.length > 1
    ? platforms.map((platform) => ({ ...named, platforms: [platform] }))
    : [{ ...named, platforms }];
}

function hasItsPlatforms(turn: Turn, { platforms, topic: [topic_id] }: Wish, { text }: Utterance): boolean {
  const missing = platforms.find((platform) => !turn.platform(platform));
  if (missing === undefined) return true;
  const platform = clip(missing, 20);
  const how: Choice = {
    label: "how-to-reach",
    values: { platform },
    request: { type: "cannot", question: text, topic_id, terms: [platform, "connect", "setup"] },
  };
  turn.say("no-such-platform", { platform }, [how]);
  return false;
}

function declared({ do: name }: Wish): Declaration | undefined {
  return requests[name as RequestType];
}

/**
 * Turns a move into a change of the plan that is to publish the topic, since that plan would otherwise
 * restore its own time.
 */
function asChangeOfPlan(turn: Turn, wish: Wish): Wish {
  const isInPlan = (step: PlanStep): boolean =>
    kindOf(step) === "publish" && step.topic_id === wish.topic[0] && isOpenStep(step);
  const isPlanned = wish.do === "reschedule" && openPlans(turn).some(({ plan }) => plan.steps.some(isInPlan));
  return isPlanned ? { ...wish, do: "publish", at: wish.at || "ask" } : wish;
}

/** After a wish that opens a topic, one that names none means that new one. A week takes it beside any others. */
function withNewTopic(wish: Wish, at: number, all: readonly Wish[]): Wish {
  const step = declared(wish)?.step;
  const fits = step ? !step.opens : talkOf(wish)?.fitsNewTopic;
  const follows = all.slice(0, at).some((earlier) => declared(earlier)?.step?.opens);
  const hasRoom = wish.topic.length === 0 || wish.do === "plan-week";
  return fits && follows && hasRoom ? { ...wish, topic: [...wish.topic, NEW_TOPIC] } : wish;
}

/**
 * Makes each wish a step of the run, or of a plan. If one needs a question, the later ones wait for its answer. So
 * does all that could be part of a plan or needs consent, which is then asked for once. A pause never waits.
 */
export function grant(turn: Turn, { wishes, message }: RequestOf<"wishes">): void {
  const possible = wishes
    .flatMap(splitByPlatform)
    .filter((wish) => hasItsPlatforms(turn, wish, message))
    .map(withNewTopic)
    .map((wish) => asChangeOfPlan(turn, wish))
    .flatMap((wish) => inItsSlots(turn, wish));
  const asked = possible.find((wish) => questionFor(turn, wish));
  const question = asked && questionFor(turn, asked);
  function waits(wish: Wish, at: number): boolean {
    if (!asked || (wish.do === "pause" && wish !== asked)) return false;
    return (
      at >= possible.indexOf(asked) ||
      declared(wish)?.effect === "consent" ||
      declared(wish)?.step !== undefined ||
      wish.topic.includes(NEW_TOPIC)
    );
  }
  const waiting = possible.filter(waits);
  if (asked && question) askAbout(turn, question, waiting, waiting.indexOf(asked), message);
  const ready = possible
    .filter((wish) => !waiting.includes(wish))
    .map((wish) => stepFor(turn, wish, message));
  turn.run?.steps.unshift(...planFrom(turn, ready));
}
