// What stands in the calendar, and which of the owner's usual hours are free.
import { dayOf } from "../../../src/domain/budget.js";
import { type Booking, daysAhead, type Times } from "../../../src/domain/calendar.js";
import { type Hour, hoursIn, slotsOn } from "../../../src/domain/hours.js";
import { isWanted } from "../../../src/domain/publication.js";
import { type Instant, latest, MINUTE, secondsBetween } from "../../../src/domain/time.js";
import { isUndecided, openStatuses, plannedFor, type Topic } from "../../../src/domain/topic.js";
import { postTopicCard } from "../core/cards.js";
import { showTime } from "../posts/unapprove.js";
import type { Turn } from "../turn.js";

/** A usual hour counts as taken if a post is planned this close to it. */
const SAME_SLOT = 30 * MINUTE;
const FURTHEST_SLOT_DAYS = 120;
const WEEK = 7;

export function bookingsOf(turn: Turn, topic: Topic): Booking[] {
  const { id: topic_id, title, status, distribution_targets } = topic;
  if (!openStatuses.includes(status)) return [];
  const publications = turn.publicationsOf(topic_id).filter(isWanted);
  if (publications.length === 0) {
    return distribution_targets.flatMap((platform) => {
      const at = plannedFor(topic, platform);
      return at ? { topic_id, title, platform, at, is: "unwritten" } : [];
    });
  }
  return publications.flatMap(({ platform, state, live, held, due_at, planned_at, updated_at }) => {
    const place = { topic_id, title, platform };
    if (state === "queued" && due_at && (held || due_at > updated_at || due_at > turn.now))
      return { ...place, at: due_at, is: held ? "written" : "scheduled" };
    // A correction that waits takes no slot, whatever time its post once had.
    const isOpen = !live && (state === "pending" || state === "ready");
    return isOpen && planned_at
      ? { ...place, at: planned_at, is: state === "ready" ? "written" : "unwritten" }
      : [];
  });
}

export function allBookings(turn: Turn): Booking[] {
  return turn.topics
    .all()
    .flatMap((topic) => bookingsOf(turn, topic))
    .filter(({ platform }) => turn.platform(platform))
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function bookingsOfOtherTopics(turn: Turn, topic_id: number | undefined): Booking[] {
  return allBookings(turn).filter((booking) => booking.topic_id !== topic_id);
}

export function timesOf(turn: Turn, topic: Topic): Times {
  return Object.fromEntries(bookingsOf(turn, topic).map(({ platform, at }) => [platform, at]));
}

/** The platforms to which a topic has yet to be sent. */
export function platformsAhead(turn: Turn, { id, distribution_targets }: Topic): string[] {
  return distribution_targets.filter((platform) => {
    // A correction that waits is no new post.
    const { state = "pending", live } = turn.publication({ topic_id: id, platform }) ?? {};
    return turn.platform(platform) && !live && ["pending", "ready", "queued"].includes(state);
  });
}

/** Hours that the same message asks to set count already, since one tap confirms them together with its plan. */
export function hoursOf(turn: Turn, platform: string): Hour[] {
  const { offers = [], steps = [] } = turn.run ?? {};
  const wanted = [...offers, ...steps]
    .flatMap(({ request }) =>
      request.type === "set" && request.key === `hours.${platform}` ? request.value : [],
    )
    .at(-1);
  return hoursIn(wanted ?? "") ?? hoursIn(turn.settings.hours[platform] ?? "") ?? [];
}

/** A platform's usual hours on one day that are still ahead, and that none of these bookings has taken. */
export function freeSlots(
  turn: Turn,
  platform: string,
  day: string,
  bookings: readonly Booking[],
): Instant[] {
  const isTaken = (slot: Instant): boolean =>
    bookings.some((one) => one.platform === platform && Math.abs(secondsBetween(one.at, slot)) < SAME_SLOT);
  return slotsOn(day, hoursOf(turn, platform), turn.settings.timezone).filter(
    (slot) => slot > turn.now && !isTaken(slot),
  );
}

/**
 * Gives each platform its `own` time, or else the earliest of the others' times. Undefined if none has a
 * time.
 */
export function filledIn(
  platforms: readonly string[],
  own: (platform: string) => Instant | undefined,
): Times | undefined {
  const times = platforms.map(own);
  const [earliest] = times.filter((time) => time !== undefined).sort();
  return earliest
    ? Object.fromEntries(platforms.map((name, at) => [name, times[at] ?? earliest]))
    : undefined;
}

/** Each platform's next usual hour that no other topic has. */
export function nextSlots(
  turn: Turn,
  topic_id: number | undefined,
  platforms: readonly string[],
): Times | undefined {
  const others = bookingsOfOtherTopics(turn, topic_id);
  return filledIn(platforms, (platform) => {
    if (hoursOf(turn, platform).length === 0) return undefined;
    for (const day of daysAhead(FURTHEST_SLOT_DAYS, turn.settings.timezone, turn.now)) {
      const [slot] = freeSlots(turn, platform, day, others);
      if (slot) return slot;
    }
    return undefined;
  });
}

/**
 * Puts a topic in the calendar. This approves nothing, and a text that is approved already keeps its time.
 */
export function book(turn: Turn, topic: Topic, changed: Times): void {
  const planned_times = { ...timesOf(turn, topic), ...changed };
  const [planned_at = turn.now] = Object.values(planned_times).sort();
  const booked = turn.changeTopic(topic, { planned_at, planned_times, returns_at: null });
  for (const publication of turn.publicationsOf(topic.id)) {
    const at = changed[publication.platform];
    if (at) showTime(turn, publication, at);
  }
  if (booked.status === "candidate") postTopicCard(turn, booked, { mode: "refresh" });
}

export function showCalendar(turn: Turn): void {
  const bookings = allBookings(turn);
  const platforms = turn.situation.platforms.map(({ name }) => name);
  const days = daysAhead(2 * WEEK, turn.settings.timezone, turn.now);
  // Beyond this week, only the gaps between what is planned are of interest.
  const last = latest(days[WEEK - 1] ?? "", ...bookings.map(({ at }) => dayOf(at, turn.settings)));
  const free = days
    .filter((day) => day <= last)
    .flatMap((day) =>
      platforms.flatMap((platform) =>
        freeSlots(turn, platform, day, bookings).map((at) => ({ platform, at })),
      ),
    );
  const kept = turn.topics
    .all()
    .filter((topic) => topic.kept && isUndecided({ ...topic, kept: false }))
    .map(({ id, title, status, returns_at }) => ({ id, title, status, returns_at }));
  const has_hours = platforms.some((platform) => hoursOf(turn, platform).length > 0);
  turn.post({ kind: "calendar", bookings, free, has_hours, kept });
}
