import { DateTime } from "luxon";
import type { Ticket, Usage } from "./assignment.js";
import type { Settings } from "./settings.js";
import type { Instant } from "./time.js";

export type Tokens = Pick<Usage, "prompt_tokens" | "completion_tokens">;

/** What is set aside for one call: its prompt, and the most that its answer may take. */
export type Booking = Tokens & { id: string; isCapped: boolean };

/** A call under way, and the attempt that makes it. */
export type Hold = Tokens & { id: string; ticket: Ticket };

/** One day's spent tokens. `refused_under` is the budget that has turned a call away. */
export type Ledger = Tokens & { day: string; refused_under: string | null; holds: Hold[] };

export const emptyLedger: Ledger = {
  day: "",
  prompt_tokens: 0,
  completion_tokens: 0,
  refused_under: null,
  holds: [],
};

/** Guards the daily budget for every worker at once. */
export type Meter = {
  /** Sets aside as much of what is wanted as the budget allows. Without a booking, the call must not leave. */
  reserve(wanted: Tokens, signal: AbortSignal): Promise<Booking | undefined>;
  /** Puts the true size in the booking's place. */
  settle(booking: Booking, used: Tokens): Promise<void>;
};

/** In tokens. With less room for its answer, a call would be paid for and then cut off. */
const SHORTEST_ANSWER = 600;
/** In tokens. With less room for its answer, a call waits for the calls under way, which may leave some of theirs unused. */
const ROOMY_ANSWER = 8000;

export function dayOf(now: Instant, { timezone }: Settings): string {
  return DateTime.fromISO(now, { zone: timezone }).toISODate() ?? "";
}

export function priceOf({ prompt_tokens, completion_tokens }: Tokens, { price }: Settings["model"]): number {
  return price ? (prompt_tokens * price.prompt + completion_tokens * price.completion) / 1e6 : 0;
}

function budgetOf({ model: { daily_tokens, daily_money, price } }: Settings): string {
  return JSON.stringify([daily_tokens, daily_money, price]);
}

/** Once the budget has refused a call, it refuses smaller ones too, until the day ends or the owner changes the budget. */
export function isSpent(ledger: Ledger, settings: Settings, now: Instant): boolean {
  return ledger.refused_under === budgetOf(settings) && ledger.day === dayOf(now, settings);
}

export function hasBudget({ model }: Settings): boolean {
  return model.daily_tokens !== undefined || model.daily_money !== undefined;
}

/** How much of today's budget is used, from 0 to 1. Without a budget it is 0. */
export function shareUsed(ledger: Ledger, settings: Settings, now: Instant): number {
  if (ledger.day !== dayOf(now, settings)) return 0;
  const { daily_tokens, daily_money } = settings.model;
  const ofTokens = daily_tokens ? (ledger.prompt_tokens + ledger.completion_tokens) / daily_tokens : 0;
  const ofMoney = daily_money ? priceOf(ledger, settings.model) / daily_money : 0;
  return Math.min(1, Math.max(ofTokens, ofMoney));
}

function sumOf(all: readonly Tokens[]): Tokens {
  return {
    prompt_tokens: all.reduce((sum, { prompt_tokens }) => sum + prompt_tokens, 0),
    completion_tokens: all.reduce((sum, { completion_tokens }) => sum + completion_tokens, 0),
  };
}

/** How many tokens of answer the budget still pays for. */
function roomAfter(taken: Tokens, { model }: Settings): number {
  const { daily_tokens = Infinity, daily_money = Infinity } = model;
  const money = daily_money - priceOf(taken, model);
  const perToken = priceOf({ prompt_tokens: 0, completion_tokens: 1 }, model);
  const affordable = perToken > 0 ? Math.floor(money / perToken) : Infinity;
  const byMoney = money < 0 ? 0 : affordable;
  return Math.min(daily_tokens - taken.prompt_tokens - taken.completion_tokens, byMoney);
}

/**
 * Gives the ledger with as much held for the call as fits. If the result has no hold for the call, either the day's
 * budget is spent, or the call has to wait for those under way.
 */
export function book(ledger: Ledger, wanted: Hold, settings: Settings, now: Instant): Ledger {
  if (isSpent(ledger, settings, now)) return ledger;
  const day = dayOf(now, settings);
  const today = ledger.day === day ? { ...ledger, refused_under: null } : { ...emptyLedger, day };
  const room = roomAfter(sumOf([today, ...today.holds, { ...wanted, completion_tokens: 0 }]), settings);
  const isAlone = today.holds.length === 0;
  if (room < Math.min(wanted.completion_tokens, isAlone ? SHORTEST_ANSWER : ROOMY_ANSWER)) {
    return isAlone ? { ...today, refused_under: budgetOf(settings) } : today;
  }
  const hold = { ...wanted, completion_tokens: Math.min(wanted.completion_tokens, room) };
  return { ...today, holds: [...today.holds, hold] };
}

/** The ledger with a call's true size in place of its hold. */
export function settle(ledger: Ledger, id: string, used: Tokens): Ledger {
  const hold = ledger.holds.find((one) => one.id === id);
  if (!hold) return ledger;
  return { ...ledger, ...sumOf([ledger, used]), holds: ledger.holds.filter((one) => one !== hold) };
}

/**
 * Settles a call that will never report. It was probably billed, but hardly for all that was held, so a short answer is
 * assumed.
 */
export function writeOff(ledger: Ledger, { id, prompt_tokens, completion_tokens }: Hold): Ledger {
  return settle(ledger, id, {
    prompt_tokens,
    completion_tokens: Math.min(completion_tokens, SHORTEST_ANSWER),
  });
}
