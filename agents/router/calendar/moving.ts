// One piece and its time: moving it, its next slot, and keeping it for some day.
import { dayOf } from "../../../src/domain/budget.js";
import { atHourOf, byTime, type Times } from "../../../src/domain/calendar.js";
import { slotsOn } from "../../../src/domain/hours.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import { postTopicCard } from "../core/cards.js";
import { thenDo } from "../core/runs.js";
import { topicIn } from "../core/topic-records.js";
import { publish } from "../posts/approve.js";
import { bringsBack, offerTimes } from "../posts/offering.js";
import type { Turn } from "../turn.js";
import {
  book,
  bookingsOfOtherTopics,
  filledIn,
  freeSlots,
  hoursOf,
  nextSlots,
  platformsAhead,
  timesOf,
} from "./bookings.js";
import {
  fitsProposedWeek,
  isApprovedInPart,
  linesOfPiece,
  propose,
  proposedFor,
  timesOn,
  weekProposed,
} from "./week.js";

/**
 * A topic's times on another day. A text keeps its hour, but one that was in a usual slot takes a free slot
 * of the new day if there is one.
 */
function movedTo(turn: Turn, topic: Topic, day: string, platforms: readonly string[]): Times | undefined {
  const { timezone } = turn.settings;
  const before = { ...proposedFor(turn, topic.id), ...timesOf(turn, topic) };
  if (Object.keys(before).length === 0) return timesOn(turn, topic, day, platforms);
  const others = bookingsOfOtherTopics(turn, topic.id);
  return filledIn(platforms, (platform) => {
    const was = before[platform];
    if (!was) return undefined;
    const same = atHourOf(was, day, timezone);
    const wasInSlot = slotsOn(dayOf(was, turn.settings), hoursOf(turn, platform), timezone).includes(was);
    const free = wasInSlot ? freeSlots(turn, platform, day, others) : [];
    return free.includes(same) ? same : (free[0] ?? same);
  });
}

function timesAsked(
  turn: Turn,
  topic: Topic,
  request: RequestOf<"reschedule">,
  platforms: string[],
): Times | undefined {
  const { at, is_day, in_slot } = request;
  if (in_slot) return nextSlots(turn, topic.id, platforms);
  if (at && !is_day) return filledIn(platforms, () => at);
  const day = at ? dayOf(at, turn.settings) : request.day;
  return day ? movedTo(turn, topic, day, platforms) : undefined;
}

export function reschedule(turn: Turn, request: RequestOf<"reschedule">): void {
  const { topic_id, in_slot } = request;
  const topic = topicIn(turn, topic_id, openStatuses);
  if (!topic) return;
  const id = String(topic_id);
  const platforms = platformsAhead(turn, topic).filter((name) => request.platforms?.includes(name) ?? true);
  const times = timesAsked(turn, topic, request, platforms);
  if (!times || Object.values(times).some((at) => at <= turn.now)) {
    const isNamed = request.at !== undefined || request.day !== undefined;
    const why = in_slot ? "no-hours" : isNamed ? "time-passed" : "move-when";
    turn.refuse(platforms.length === 0 ? "nothing-to-move" : why, { id, name: platforms[0] ?? "" });
    return;
  }
  const proposed = proposedFor(turn, topic_id);
  const hadTime = Object.keys(timesOf(turn, topic)).length > 0;
  const isNewToWeek = !hadTime && fitsProposedWeek(turn, times);
  if ((proposed || isNewToWeek) && !isApprovedInPart(turn, topic)) {
    const others = weekProposed(turn)?.filter((piece) => piece.topic_id !== topic_id) ?? [];
    propose(turn, [...others, { topic_id, times: { ...proposed, ...times } }]);
    return;
  }
  // An approval is for a text and its time, so another time needs another tap.
  const isApproved = (platform: string): boolean =>
    turn.publication({ topic_id, platform })?.state === "queued";
  const entries = Object.entries(times);
  const approved = Object.fromEntries(entries.filter(([platform]) => isApproved(platform)));
  const unapproved = Object.fromEntries(entries.filter(([platform]) => !isApproved(platform)));
  for (const group of byTime(approved).reverse()) thenDo(turn, { type: "publish", topic_id, ...group });
  if (Object.keys(unapproved).length === 0) return;
  book(turn, topic, unapproved);
  const lines: Phrase[] = [
    { key: hadTime ? "piece-moved" : "piece-planned" },
    ...linesOfPiece(turn, { topic_id, times: unapproved }),
  ];
  turn.post(
    { kind: "notice", lines: [...lines, ...remarksOnMove(turn, topic, times)] },
    { about: { topic_id } },
  );
}

/** Warns if a move puts a piece on the same day as another, or a series out of order. */
function remarksOnMove(turn: Turn, topic: Topic, times: Times): Phrase[] {
  const days = Object.values(times).map((at) => dayOf(at, turn.settings));
  const others = bookingsOfOtherTopics(turn, topic.id);
  const beside = others.find(({ at }) => days.includes(dayOf(at, turn.settings)));
  const order = topic.series?.part_ids ?? [];
  const crossed = others.find(({ topic_id, platform, at }) => {
    const own = times[platform];
    if (!own || !order.includes(topic_id)) return false;
    const isEarlierPart = order.indexOf(topic_id) < order.indexOf(topic.id);
    const goesOutEarlier = at < own;
    return isEarlierPart !== goesOutEarlier;
  });
  return [
    ...(beside ? [{ key: "move-shares-day", values: { id: String(beside.topic_id) } } as const] : []),
    ...(crossed ? [{ key: "move-crosses-part", values: { id: String(crossed.topic_id) } } as const] : []),
  ];
}

/**
 * Approves a topic's texts, each for its own time where the request gives times or asks for the next slots.
 */
export function publishAtTimes(
  turn: Turn,
  { in_slot, times: shown, ...request }: RequestOf<"publish">,
): void {
  const topic = turn.topics.get(request.topic_id);
  if (!request.versions && bringsBack(turn, request)) return;
  if (!topic || !(in_slot || shown)) {
    publish(turn, request);
    return;
  }
  const platforms = request.platforms ?? platformsAhead(turn, topic);
  const times = shown ?? nextSlots(turn, topic.id, platforms);
  if (!times)
    turn.refuse(platforms[0] ? "no-hours" : "nothing-ready", {
      id: String(topic.id),
      name: platforms[0] ?? "",
    });
  for (const group of byTime(times ?? {})) {
    const own = Object.entries(request.versions ?? {}).filter(([name]) => group.platforms.includes(name));
    publish(turn, { ...request, ...group, versions: request.versions && Object.fromEntries(own) });
  }
}

export function chooseTime(turn: Turn, { topic_id, versions }: RequestOf<"choose-time">): void {
  const times = nextSlots(turn, topic_id, Object.keys(versions));
  const [first, ...later] = byTime(times ?? {});
  const slot: Choice[] = first
    ? [
        {
          label: later.length > 0 ? "next-slots" : "next-slot",
          values: { time: first.at },
          request: { type: "publish", topic_id, versions, times },
        },
      ]
    : [];
  offerTimes(turn, { topic_id, versions }, "choose-time", slot);
}

export function keep(turn: Turn, { topic_id }: RequestOf<"keep">): void {
  const topic = topicIn(turn, topic_id, [...openStatuses, "expired", "shelved"]);
  if (!topic) return;
  const isOpen = openStatuses.includes(topic.status);
  const kept = turn.changeTopic(topic, {
    kept: true,
    returns_at: null,
    ...(!isOpen && { status: "candidate", planned_at: null, planned_times: undefined }),
  });
  postTopicCard(turn, kept, { mode: "refresh" });
  turn.answer("kept", { id: String(topic_id) });
}
