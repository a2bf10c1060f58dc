import { DateTime } from "luxon";
import { after, HOUR, type Instant, secondsBetween } from "./time.js";

/** Not a cron expression, because cron skips the day on which the time falls in the daylight-saving gap. */
export function nextTimeOfDay(time: string, zone: string, now: Instant): Instant {
  const [hour, minute] = time.split(":").map(Number);
  const today = DateTime.fromISO(now, { zone }).startOf("day");
  const on = (day: DateTime): Instant => day.set({ hour, minute }).toJSDate().toISOString();
  return on(today) > now ? on(today) : on(today.plus({ days: 1 }));
}

export function nextTimeOfWeek(
  { weekday, time }: { weekday: number; time: string },
  zone: string,
  now: Instant,
): Instant {
  let next = nextTimeOfDay(time, zone, now);
  while (DateTime.fromISO(next, { zone }).weekday !== weekday) next = nextTimeOfDay(time, zone, next);
  return next;
}

/** Times to offer when the owner has named none. */
export function usualTimes(zone: string, now: Instant): Instant[] {
  const soon = after(now, HOUR);
  const fixed = ["09:00", "12:30", "20:00"].map((time) => nextTimeOfDay(time, zone, now));
  const isTaken = fixed.some((time) => Math.abs(secondsBetween(soon, time)) < HOUR / 4);
  return [...(isTaken ? [] : [soon]), ...fixed].sort();
}
