import { DateTime } from "luxon";
import type { Usage } from "./assignment.js";
import type { Settings } from "./settings.js";
import type { Instant } from "./time.js";

export type Tokens = Pick<Usage, "prompt_tokens" | "completion_tokens">;

/** One day's tokens, those of calls under way included. `refused_under` is the budget that has turned a call away. */
export type Ledger = Tokens & { day: string; refused_under: string | null };

export const emptyLedger: Ledger = { day: "", prompt_tokens: 0, completion_tokens: 0, refused_under: null };

/** Guards the daily budget for every worker at once. */
export type Meter = {
  /** Books a call's likely size before it leaves. On false it must not. */
  reserve(tokens: Tokens): Promise<boolean>;
  /** Puts the true size in the estimate's place. */
  settle(reserved: Tokens, used: Tokens): Promise<void>;
};

export function dayOf(now: Instant, { timezone }: Settings): string {
  return DateTime.fromISO(now, { zone: timezone }).toISODate() ?? "";
}

export function priceOf({ prompt_tokens, completion_tokens }: Tokens, { price }: Settings["model"]): number {
  return price ? (prompt_tokens * price.prompt + completion_tokens * price.completion) / 1e6 : 0;
}

function budgetOf({ model: { daily_tokens, daily_money, price } }: Settings): string {
  return JSON.stringify([daily_tokens, daily_money, price]);
}

/** The day stays closed, even to a smaller call, until it ends or the owner changes the budget. */
export function isSpent(ledger: Ledger, settings: Settings, now: Instant): boolean {
  return ledger.day === dayOf(now, settings) && ledger.refused_under === budgetOf(settings);
}

export function withTokens(ledger: Ledger, tokens: Tokens, sign: 1 | -1 = 1): Ledger {
  return {
    ...ledger,
    prompt_tokens: ledger.prompt_tokens + sign * tokens.prompt_tokens,
    completion_tokens: ledger.completion_tokens + sign * tokens.completion_tokens,
  };
}

/** The ledger with the call booked, or closed if the call would pass the budget. */
export function book(ledger: Ledger, tokens: Tokens, settings: Settings, now: Instant): Ledger {
  if (isSpent(ledger, settings, now)) return ledger;
  const day = dayOf(now, settings);
  const today = ledger.day === day ? ledger : { ...emptyLedger, day };
  const booked = withTokens(today, tokens);
  const { daily_tokens = Infinity, daily_money = Infinity } = settings.model;
  const fits =
    booked.prompt_tokens + booked.completion_tokens <= daily_tokens &&
    priceOf(booked, settings.model) <= daily_money;
  return fits ? { ...booked, refused_under: null } : { ...today, refused_under: budgetOf(settings) };
}
