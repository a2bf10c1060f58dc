import { watchWorkers } from "./flow/absence.js";
import { approveByRule } from "./flow/auto.js";
import { watchBudget } from "./flow/budget.js";
import { watchCauses } from "./flow/causes.js";
import { noticeClockGoneBack, onceClockIsSure } from "./flow/clock.js";
import { advanceCommission } from "./flow/commission.js";
import { expireItems } from "./flow/items.js";
import { noticeOutsideLogins } from "./flow/login.js";
import { watchMemory } from "./flow/memory.js";
import { endPauseWhenDue } from "./flow/pause.js";
import { advanceReview, retryReviewWhenDue } from "./flow/review.js";
import { runRoutine } from "./flow/schedule.js";
import { resumeWithPages } from "./flow/self-help.js";
import { keepLooking, startDueSends } from "./flow/sending.js";
import { ageCandidates } from "./flow/topics.js";
import { timeOutLate } from "./flow/track.js";
import { shelveUntouched } from "./flow/untouched.js";
import { pruneWhenDue } from "./flow/upkeep.js";
import type { Turn } from "./turn.js";

/**
 * Whatever the records say is due, in order. A tick follows every event, so no stage has to remember to call the
 * next. Each step must be sound by itself, since after a failure each gets a turn of its own.
 */
export const tickSteps = {
  clock: noticeClockGoneBack,
  deadlines: timeOutLate,
  pages: resumeWithPages,
  budget: watchBudget,
  blocks: watchCauses,
  memory: watchMemory,
  commission: advanceCommission,
  inbox: onceClockIsSure(expireItems),
  cards: onceClockIsSure(ageCandidates),
  previews: onceClockIsSure(shelveUntouched),
  reviewing: advanceReview,
  "review-retry": retryReviewWhenDue,
  pause: endPauseWhenDue,
  logins: noticeOutsideLogins,
  approving: approveByRule,
  sending: startDueSends,
  looking: keepLooking,
  collect: (turn) => runRoutine(turn, "collect"),
  review: (turn) => runRoutine(turn, "review"),
  digest: (turn) => runRoutine(turn, "digest"),
  retrospective: (turn) => runRoutine(turn, "retrospective"),
  workers: watchWorkers,
  pruning: onceClockIsSure(pruneWhenDue),
} satisfies Record<string, (turn: Turn) => void>;

export type TickStep = keyof typeof tickSteps;
