import type { Logger } from "pino";
import { createPump } from "../../src/dispatch/pump.js";
import { describeError } from "../../src/domain/block.js";
import { initialFacts } from "../../src/domain/facts.js";
import type { Intent } from "../../src/domain/intent.js";
import type { Phrase } from "../../src/domain/message.js";
import { DAY, secondsBetween } from "../../src/domain/time.js";
import { readReport, readReportTickets } from "../../src/store/assignments.js";
import { writeChanges } from "../../src/store/changes.js";
import { markUpdateSeen } from "../../src/store/chat.js";
import { exclusively } from "../../src/store/database.js";
import { readFact } from "../../src/store/facts.js";
import type { Db } from "../../src/store/tables.js";
import { decide } from "./decide.js";
import type { Event } from "./event.js";
import { loadRecords } from "./load.js";
import type { Decision, Situation } from "./turn.js";

/** `updateId` names the chat's update, so that one delivered twice acts once. */
export type Origin = { tapped: boolean; updateId?: string };

export type Router = {
  start(): Promise<void>;
  /** Stores what follows from the intent and returns, with the answer for a tapped button. */
  hear(intent: Intent, origin: Origin): Promise<Phrase | null>;
  /** Takes in what workers have reported, and starts whatever has come due. */
  tick(): void;
  /** Only takes in reports. */
  collect(): void;
  isBusy(): boolean;
  stop(): Promise<void>;
};

type RouterParts = { db: Db; log: Logger; situation(): Situation; onCommit(): void };

export function createRouter({ db, log, situation, onCommit }: RouterParts): Router {
  let tickWanted = false;
  let alarm: NodeJS.Timeout | undefined;

  /** The one place where state, assignments and messages are committed, together or not at all. */
  async function commit(event: Event, updateId?: string): Promise<Decision | undefined> {
    const decision = await exclusively(db, async (transaction) => {
      const current = situation();
      if (updateId && !(await markUpdateSeen(transaction, updateId, current.now))) return undefined;
      const decided = decide(await loadRecords(transaction, event, current.now), event, current);
      await writeChanges(transaction, decided.changes);
      return decided;
    });
    onCommit();
    return decision;
  }

  async function takeReports(): Promise<void> {
    for (const ticket of await readReportTickets(db)) {
      const report = await readReport(db, ticket);
      if (!report) continue;
      const decision = await commit({ kind: "report", report }).catch((error: unknown) => {
        // A result that we cannot take in must end in a block too, and must not hold up the ones behind it.
        log.error({ err: error, assignment: report.id }, "could not take in a result");
        const block = { code: "unexpected", values: { detail: describeError(error) } };
        return commit({ kind: "report", report: { ...report, outcome: { kind: "blocked", block } } });
      });
      const midCollection = decision?.changes.facts?.collection && decision.changes.sources.length > 0;
      tickWanted ||= !midCollection;
      await new Promise(setImmediate);
    }
  }

  async function workThroughAgenda(): Promise<void> {
    const next = async (): Promise<Intent | undefined> =>
      (await readFact(db, "desk", initialFacts)).agenda[0];
    for (let intent = await next(); intent; intent = await next()) {
      await commit({ kind: "intent", intent, tapped: false, planned: true }).catch((error: unknown) => {
        log.error({ err: error, intent: intent?.type }, "could not act on a request");
        return commit({
          kind: "intent",
          intent: { type: "unclear", complaint: { key: "update-failed" } },
          tapped: false,
          planned: true,
        });
      });
    }
  }

  const pump = createPump(
    async () => {
      await takeReports();
      if (!tickWanted) return;
      tickWanted = false;
      await workThroughAgenda();
      const decision = await commit({ kind: "tick" });
      clearTimeout(alarm);
      if (!decision?.wakeAt) return;
      const seconds = Math.min(secondsBetween(situation().now, decision.wakeAt), DAY);
      if (seconds <= 0) tick();
      else alarm = setTimeout(tick, seconds * 1000).unref();
    },
    (error) => log.error({ err: error }, "the Router could not commit"),
  );

  function tick(): void {
    tickWanted = true;
    pump.wake();
  }

  return {
    async start() {
      // What was reported before the last stop is no loss, so it goes in before the dead are counted.
      await takeReports();
      await commit({ kind: "start" });
      tick();
    },
    async hear(intent, { tapped, updateId }) {
      const decision = await commit({ kind: "intent", intent, tapped }, updateId);
      tick();
      return decision?.answer ?? null;
    },
    tick,
    collect: pump.wake,
    isBusy: pump.isBusy,
    async stop() {
      await pump.stop();
      clearTimeout(alarm);
    },
  };
}
