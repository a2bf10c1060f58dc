import { CronExpressionParser } from "cron-parser";
import { type Routine, routines } from "../../../src/domain/facts.js";
import type { Settings } from "../../../src/domain/settings.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";
import { collectDueSources } from "./collect.js";
import { sendDigest } from "./overview.js";
import { wantReview } from "./review.js";
import { nextTimeOfDay } from "./times.js";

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
    // Collecting goes on through a pause, so that the first review after it has missed nothing.
    if (due && (routine === "collect" || !turn.facts.pause)) runs[routine](turn);
    if (!due && stored?.rule === rule) continue;
    const due_at = nextDue(routine, turn.settings, turn.now);
    turn.facts.schedule[routine] = { rule, due_at };
    turn.isDue(due_at);
  }
}
