import { setTimeout as sleep } from "node:timers/promises";
import type { Ticket } from "../domain/assignment.js";
import { readDueLanes, readDueTickets, readRunningTickets } from "../store/assignments.js";
import { createPump } from "./pump.js";
import { type RunnerParts, runTicket, STOPPING } from "./runner.js";

/** The seam between the Router and whatever runs its assignments. The assignment table is the truth. */
export type Dispatch = {
  /** The table has changed: start what is due, and abort what was given up. */
  wake(): void;
  stop(): Promise<void>;
};

type Run = Ticket & { lane: string; controller: AbortController; finished: Promise<void> };

/** How long a stopping desk lets work at hand finish, and then lets aborted work report. */
const GRACE_MS = 3000;

const USUAL_LIMIT = 4;

/** Runs assignments in this process, within a limit for each kind of worker. */
export function dispatchLocally(
  parts: RunnerParts & { limits(): Record<string, number>; onReport(): void },
): Dispatch {
  const { db, log } = parts;
  const runs = new Set<Run>();
  const onError = (error: unknown): void => log.error({ err: error }, "dispatch failed");

  function start(ticket: Ticket, lane: string): void {
    const controller = new AbortController();
    const finished = runTicket(parts, ticket, controller.signal)
      .then(parts.onReport, onError)
      .finally(() => runs.delete(run));
    const run: Run = { ...ticket, lane, controller, finished };
    runs.add(run);
  }

  const pump = createPump(async () => {
    const wanted = await readRunningTickets(db);
    for (const run of runs) {
      if (!wanted.some(({ id, attempt }) => id === run.id && attempt === run.attempt)) run.controller.abort();
    }
    const now = parts.clock();
    for (const lane of await readDueLanes(db, now)) {
      const limit = parts.limits()[lane] ?? parts.workers[lane]?.limit ?? USUAL_LIMIT;
      const held = [...runs].filter((run) => run.lane === lane && !run.controller.signal.aborted);
      for (const ticket of await readDueTickets(db, lane, now, Math.max(0, limit - held.length))) {
        start(ticket, lane);
      }
    }
  }, onError);

  function allFinished(): Promise<unknown> {
    return Promise.race([
      Promise.all([...runs].map(({ finished }) => finished)),
      sleep(GRACE_MS, null, { ref: false }),
    ]);
  }

  return {
    wake: pump.wake,
    async stop() {
      await pump.stop();
      await allFinished();
      for (const { controller } of runs) controller.abort(STOPPING);
      await allFinished();
    },
  };
}
