import { setTimeout as sleep } from "node:timers/promises";

const BEAT_SECONDS = 15;

/** node-cron would print a warning for every beat that a busy moment made it miss. */
function noop(): void {}

/**
 * Due times are stored, and the Router sets its own alarm. This beat catches a machine that slept through one.
 * A start ends in a tick of its own, so the scheduler is loaded only when the first beat is near.
 */
export function startHeartbeat(tick: () => void): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const beating = sleep(BEAT_SECONDS * 1000, undefined, { signal: stopping.signal }).then(
    async () =>
      (await import("node-cron")).schedule(`*/${BEAT_SECONDS} * * * * *`, tick, {
        logger: { info: noop, warn: noop, debug: noop, error: noop },
      }),
    noop,
  );
  return {
    async stop() {
      stopping.abort();
      await (await beating)?.destroy();
    },
  };
}
