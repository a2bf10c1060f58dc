import { setTimeout as sleep } from "node:timers/promises";
import { GrammyError } from "grammy";
import type { Settings } from "../../src/domain/settings.js";

/** Telegram allows one chat about a message a second, edits included, and lets short bursts pass. */
const GAP_SECONDS = 1;
const BURST = 20;

type InTurn = <T>(call: () => Promise<T>) => Promise<T>;

/** Holds back only a backlog, so that an ordinary exchange never waits. */
export function createPace(settings: () => Settings): InTurn {
  let caughtUpAt = 0;
  let resumesAt = 0;

  return async (call) => {
    const gap = (settings().waits.request_seconds ?? GAP_SECONDS) * 1000;
    const now = performance.now();
    caughtUpAt = Math.max(caughtUpAt, now) + gap;
    const wait = Math.max(caughtUpAt - BURST * gap, resumesAt) - now;
    if (wait > 0) await sleep(wait, undefined, { ref: false });
    try {
      return await call();
    } catch (error) {
      // The connection waits out a short limit by itself. A long one arrives here.
      const seconds = error instanceof GrammyError ? error.parameters.retry_after : undefined;
      if (seconds) resumesAt = performance.now() + seconds * 1000;
      throw error;
    }
  };
}
