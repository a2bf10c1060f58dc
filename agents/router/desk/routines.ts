import { CronExpressionParser } from "cron-parser";
import { nextTimeOfDay, nextTimeOfWeek } from "../../../src/domain/calendar.js";
import type { Routine } from "../../../src/domain/facts.js";
import { type Settings, timeOfWeek } from "../../../src/domain/settings.js";
import { after, HOUR, type Instant, NEVER } from "../../../src/domain/time.js";
import { wantReview } from "../core/topic-records.js";
import { askForResponses } from "../readers/responses.js";
import { collectDueSources } from "../sources/collecting.js";
import type { Turn } from "../turn.js";
import { logIncidents } from "./incidents.js";
import { sendEveningDigest } from "./overview.js";
import { lookBack, WEEK_DAYS } from "./retrospective.js";

function nextDue(routine: Routine, { schedule, timezone }: Settings, now: Instant): Instant {
  if (routine === "retrospective") {
    const weekly = timeOfWeek(schedule.retrospective);
    return weekly ? nextTimeOfWeek(weekly, timezone, now) : NEVER;
  }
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
    sendEveningDigest(turn);
    // What these bring is in the inbox for the morning's review.
    askForResponses(turn);
    logIncidents(turn);
    turn.facts.last_digest_at = turn.now;
  },
  retrospective: (turn) => lookBack(turn, WEEK_DAYS, false),
};

/** Due times are stored, so however many runs were missed while the desk was down, one happens. */
export function runRoutine(turn: Turn, routine: Routine): void {
  const rule = `${turn.settings.schedule[routine]} ${turn.settings.timezone}`;
  const stored = turn.facts.schedule[routine];
  const due = stored !== undefined && turn.isDue(stored.due_at);
  // Collecting goes on through a pause, so that the first review after it has missed nothing.
  if (due && (routine === "collect" || !turn.facts.pause)) runs[routine](turn);
  if (!due && stored?.rule === rule) return;
  const due_at = nextDue(routine, turn.settings, turn.now);
  turn.facts.schedule[routine] = { rule, due_at };
  turn.isDue(due_at);
}

const PRUNE_EVERY = 6 * HOUR;

export function pruneWhenDue(turn: Turn): void {
  if (turn.facts.pruned_at && after(turn.facts.pruned_at, PRUNE_EVERY) > turn.now) return;
  turn.facts.pruned_at = turn.now;
  turn.out.pruning = { now: turn.now, keep_days: turn.settings.keep_days };
}
