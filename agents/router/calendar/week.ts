// A week of pieces, proposed by code from what the owner has open, for one confirmation.
import { dayOf } from "../../../src/domain/budget.js";
import { atHourOf, byTime, daysAhead, type Times, weekdayOf } from "../../../src/domain/calendar.js";
import { slotsOn } from "../../../src/domain/hours.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { DAY, type Instant, secondsBetween } from "../../../src/domain/time.js";
import { isPiece, openStatuses, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { inert } from "../../../src/text/inert.js";
import { hasJustAskedForTap, openOffers } from "../core/questions.js";
import { earlierParts } from "../drafts/series.js";
import type { Turn } from "../turn.js";
import {
  allBookings,
  book,
  bookingsOfOtherTopics,
  filledIn,
  freeSlots,
  hoursOf,
  platformsAhead,
  timesOf,
} from "./bookings.js";

export type Pieces = RequestOf<"keep-plan">["pieces"];

/** The days and hour that are proposed to an owner who has named neither. */
const USUAL_WEEKDAYS = [1, 3, 5];
const USUAL_HOUR = [{ weekdays: [1, 2, 3, 4, 5, 6, 7], hour: 9, minute: 0 }];
const MOST_WRITE_BUTTONS = 4;

/** The week that waits for the owner's word. */
export function weekProposed(turn: Turn): Pieces | undefined {
  return openOffers(turn)
    .flatMap(({ request }) => (request.type === "keep-plan" ? [request.pieces] : []))
    .at(-1);
}

/** Whether these times fall into a week that has only just been proposed, so that they are a change to that. */
export function fitsProposedWeek(turn: Turn, times: Times): boolean {
  const starts = (weekProposed(turn) ?? []).flatMap((piece) => Object.values(piece.times));
  const isNear = (at: Instant): boolean =>
    starts.some((other) => Math.abs(secondsBetween(at, other)) < 7 * DAY);
  return hasJustAskedForTap(turn) && Object.values(times).every(isNear);
}

export function proposedFor(turn: Turn, topic_id: number): Times | undefined {
  return weekProposed(turn)?.find((piece) => piece.topic_id === topic_id)?.times;
}

/** A plan never changes the time of a text that the owner has approved. */
export function isApprovedInPart(turn: Turn, { id }: Topic): boolean {
  return turn.publicationsOf(id).some(({ state }) => state === "queued");
}

/** Each platform's free usual hour on that day, or else its usual hour of any day. Undefined once those have passed. */
export function timesOn(
  turn: Turn,
  topic: Topic,
  day: string,
  platforms: readonly string[],
): Times | undefined {
  const { timezone } = turn.settings;
  const others = bookingsOfOtherTopics(turn, topic.id);
  const onAnyDay = (platform: string): Instant | undefined => {
    const hours = hoursOf(turn, platform).map((hour) => ({ ...hour, weekdays: [weekdayOf(day)] }));
    return slotsOn(day, hours, timezone).find((slot) => slot > turn.now);
  };
  return (
    filledIn(platforms, (platform) => freeSlots(turn, platform, day, others)[0] ?? onAnyDay(platform)) ??
    filledIn(platforms, () => slotsOn(day, USUAL_HOUR, timezone).find((slot) => slot > turn.now))
  );
}

function daysWanted(
  turn: Turn,
  { days = [], weekdays = [], next_week, count }: RequestOf<"plan-week">,
): string[] {
  if (days.length > 0) return days.toSorted();
  const ahead = daysAhead(15, turn.settings.timezone, turn.now).slice(1);
  const week = ahead.slice(next_week ? ahead.findIndex((day) => weekdayOf(day) === 1) : 0).slice(0, 7);
  const hours = turn.situation.platforms.flatMap(({ name }) => hoursOf(turn, name));
  const usual = hours.length > 0 ? hours.flatMap((hour) => hour.weekdays) : USUAL_WEEKDAYS;
  const wanted = week.filter((day) => (weekdays.length > 0 ? weekdays : usual).includes(weekdayOf(day)));
  if (!count) return wanted;
  // The requested number of pieces is spread evenly over the days.
  const among = count <= wanted.length ? wanted : week;
  const most = Math.min(count, among.length);
  return Array.from({ length: most }, (_, at) => among[Math.floor((at * among.length) / most)] ?? "");
}

/**
 * The order in which topics fill a week: those that missed their day, drafted ones, approved ones, the
 * owner's own ideas, and last the reviewer's cards, newest first.
 */
function rankOf({ id, status, kept, thesis, series, planned_at }: Topic): [number, number] {
  if (planned_at) return [-1, id];
  if (status !== "candidate") return [status === "drafted" ? 0 : 1, id];
  return kept || thesis || series ? [2, id] : [3, -id];
}

function unplanned(turn: Turn): Topic[] {
  const isFree = (topic: Topic): boolean => Object.values(timesOf(turn, topic)).every((at) => at <= turn.now);
  return turn.topics
    .all()
    .filter((topic) => openStatuses.includes(topic.status) && isPiece(topic) && !topic.returns_at)
    .filter(({ id }) => turn.publicationsOf(id).every(({ presence }) => presence === "none"))
    .filter(
      (topic) => isFree(topic) && !isApprovedInPart(turn, topic) && platformsAhead(turn, topic).length > 0,
    )
    .sort((a, b) => rankOf(a)[0] - rankOf(b)[0] || rankOf(a)[1] - rankOf(b)[1]);
}

/** No part of a series goes out before an earlier one. */
function isInTurn(turn: Turn, topic: Topic, day: string, pieces: Pieces): boolean {
  return earlierParts(turn, topic).every((part) => {
    const times = pieces.find(({ topic_id }) => topic_id === part.id)?.times ?? timesOf(turn, part);
    const isOut = turn.publicationsOf(part.id).some(({ presence }) => presence === "live");
    return isOut || Object.values(times).some((at) => dayOf(at, turn.settings) <= day);
  });
}

export function linesOfPiece(turn: Turn, { topic_id, times }: Pieces[number]): Phrase[] {
  const { title = "", status = "candidate" } = turn.topics.get(topic_id) ?? {};
  const [first] = byTime(times);
  const values = {
    id: String(topic_id),
    title: inert(clip(title, 50)),
    status,
    on_day: first?.at ?? turn.now,
  };
  return [
    { key: "plan-piece", values },
    ...byTime(times).map(({ at, platforms }): Phrase => {
      const isSameDay = dayOf(at, turn.settings) === dayOf(values.on_day, turn.settings);
      const when = { on_day: at, clock: at, platforms: platforms.join(",") };
      return { key: isSameDay ? "plan-time" : "plan-time-other-day", values: when };
    }),
  ];
}

export function propose(turn: Turn, unsorted: Pieces, remarks: Phrase[] = []): void {
  const firstOf = ({ times }: Pieces[number]): Instant => byTime(times)[0]?.at ?? "";
  const isOpen = ({ topic_id }: Pieces[number]): boolean =>
    openStatuses.includes(turn.topics.get(topic_id)?.status ?? "expired");
  const pieces = unsorted.filter(isOpen).sort((a, b) => firstOf(a).localeCompare(firstOf(b)));
  turn.run?.offers.push({
    lines: [
      { key: "plan-heading" },
      ...pieces.flatMap((piece) => linesOfPiece(turn, piece)),
      ...remarks,
      { key: "plan-approves-nothing" },
    ],
    label: "keep-plan",
    request: { type: "keep-plan", pieces },
    subjects: ["week"],
  });
}

export function planWeek(turn: Turn, request: RequestOf<"plan-week">): void {
  const { topic_id, at } = request;
  const topic_ids = [...(request.topic_ids ?? []), ...(topic_id ? [topic_id] : [])];
  const { timezone } = turn.settings;
  const named = topic_ids.flatMap((id) => turn.topics.get(id) ?? []);
  const open = named.filter(
    (one) => openStatuses.includes(one.status) && platformsAhead(turn, one).length > 0,
  );
  const approved = open.filter((topic) => isApprovedInPart(turn, topic));
  const left = [
    ...open.filter((topic) => !approved.includes(topic)),
    ...unplanned(turn).filter(({ id }) => !topic_ids.includes(id)),
  ];
  const standing = allBookings(turn).filter((one) => one.at > turn.now && !topic_ids.includes(one.topic_id));
  const pieces: Pieces = [];
  const remarks = approved.map(
    ({ id }): Phrase => ({ key: "plan-piece-left-out", values: { id: String(id) } }),
  );

  for (const day of daysWanted(turn, request)) {
    const there = standing.find((one) => dayOf(one.at, turn.settings) === day);
    const topic = left.find((one) => open.includes(one) || isInTurn(turn, one, day, pieces));
    const platforms = topic ? platformsAhead(turn, topic) : [];
    const hour = at && atHourOf(at, day, timezone);
    const times = topic && (hour ? filledIn(platforms, () => hour) : timesOn(turn, topic, day, platforms));
    if (there) {
      remarks.push({ key: "plan-day-taken", values: { on_day: day, id: String(there.topic_id) } });
    } else if (!topic) {
      remarks.push({ key: "plan-day-empty", values: { on_day: day } });
    } else if (!times || Object.values(times).some((time) => time <= turn.now)) {
      remarks.push({ key: "plan-day-passed", values: { on_day: day } });
    } else {
      pieces.push({ topic_id: topic.id, times });
      left.splice(left.indexOf(topic), 1);
    }
  }
  const review: Choice[] = left.length === 0 ? [{ label: "review", request: { type: "review" } }] : [];
  if (pieces.length > 0) propose(turn, pieces, remarks);
  else turn.post({ kind: "notice", lines: [{ key: "plan-nothing" }, ...remarks], choices: review });
}

export function keepPlan(turn: Turn, { pieces }: RequestOf<"keep-plan">): void {
  const lines: Phrase[] = [];
  const choices: Choice[] = [];
  for (const { topic_id, times } of pieces) {
    const topic = turn.topics.get(topic_id);
    const values = { id: String(topic_id) };
    const hasPassed = Object.values(times).some((at) => at <= turn.now);
    if (!topic || !openStatuses.includes(topic.status) || hasPassed || isApprovedInPart(turn, topic)) {
      lines.push({ key: "plan-piece-left-out", values });
      continue;
    }
    book(turn, topic, times);
    const isWritten = topic.status !== "candidate";
    choices.push({
      label: isWritten ? "look-at-planned" : "write-planned",
      values,
      request: {
        type: isWritten ? "show" : turn.situation.models.writer ? "write" : "write-myself",
        topic_id,
      },
    });
  }
  turn.post(
    {
      kind: "notice",
      lines: [{ key: "plan-kept", values: { count: choices.length } }, ...lines],
      choices: choices.slice(0, MOST_WRITE_BUTTONS),
    },
    { silent: true },
  );
}
