import { CronExpressionParser } from "cron-parser";
import { DateTime } from "luxon";
import { type Routine, routines } from "../../../src/domain/facts.js";
import type { Settings } from "../../../src/domain/settings.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";
import { collectDueSources } from "./collect.js";
import { sendDigest } from "./overview.js";
import { wantReview } from "./review.js";

/** Not a cron expression, because cron skips the day on which the time falls in the daylight-saving gap. */
export function nextTimeOfDay(time: string, zone: string, now: Instant): Instant {
  const [hour, minute] = time.split(":").map(Number);
  const today = DateTime.fromISO(now, { zone }).startOf("day");
  const on = (day: DateTime): Instant => day.set({ hour, minute }).toJSDate().toISOString();
  return on(today) > now ? on(today) : on(today.plus({ days: 1 }));
}

function nextDue(routine: Routine, { schedule, timezone }: Settings, now: Instant): Instant {
  if (routine !== "collect") return nextTimeOfDay(schedule[routine], timezone, now);
  return CronExpressionParser.parse(schedule.collect, { currentDate: now, tz: timezone })
    .next()
    .toDate()
    .toISOString();
}

const runs: Record<Routine, (turn: Turn) => void> = {
  collect: collectDueSources,
  review(turn) {
    collectDueSources(turn);
    wantReview(turn, { requested: false });
    turn.tickAgain();
  },
  digest(turn) {
    sendDigest(turn);
    turn.facts.last_digest_at = turn.now;
  },
};

/** Due times are stored, so however many runs were missed while the desk was down, one happens. */
export function runRoutines(turn: Turn): void {
  for (const routine of routines) {
    const rule = `${turn.settings.schedule[routine]} ${turn.settings.timezone}`;
    const stored = turn.facts.schedule[routine];
    const due = stored !== undefined && turn.isDue(stored.due_at);
    if (due) runs[routine](turn);
    if (!due && stored?.rule === rule) continue;
    const due_at = nextDue(routine, turn.settings, turn.now);
    turn.facts.schedule[routine] = { rule, due_at };
    turn.isDue(due_at);
  }
}
