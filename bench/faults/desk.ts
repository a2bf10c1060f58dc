import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { stringify } from "yaml";
import { type Assignment, isActive, isStuck } from "../../src/domain/assignment.js";
import type { Publication } from "../../src/domain/publication.js";
import { startProgram } from "../../tests/support/program.js";
import type { World } from "../../tests/support/world.js";
import type { Target } from "./target.js";

/** Far beyond any wait that the desk is given here, so that only a desk that has stopped for good reaches it. */
export const PATIENCE_MS = 90_000;

export const POLL_MS = 15;

const waits = {
  retry_seconds: [0.02, 0.05],
  look_seconds: [0.02, 0.05],
  late_look_seconds: [0.3, 0.3, 0.5, 1, 2, 4],
  request_seconds: 0,
  answer_seconds: 30,
  deadline_seconds: 60,
};

export type Desk = Awaited<ReturnType<typeof startDesk>>;

/** The built program in the world's home, with the target as its only platform. */
export async function startDesk(world: World, target: Target) {
  function setWaits(changed: Partial<typeof waits> = {}): void {
    const off = { enabled: false };
    const settings = {
      language: "en",
      timezone: "Asia/Shanghai",
      ...{ folder: off, notion: off, moltbook: off, weibo: off },
      [target.name]: { enabled: true, ...target.settings },
      waits: { ...waits, ...changed },
    };
    // The desk reads its settings at any moment, and must never find half of them.
    const file = join(world.home, "copydesk.yaml");
    writeFileSync(`${file}.new`, stringify(settings));
    renameSync(`${file}.new`, file);
  }

  const launch = () => startProgram(["--home", world.home], { ...world.env, ...target.env });
  setWaits();
  let program = launch();
  let restarting: Promise<void> | undefined;
  let stopped = false;

  function assertAlive(): void {
    const { exitCode, signalCode } = program.child;
    if (restarting || (exitCode === null && signalCode === null)) return;
    throw new Error(`The desk ended by itself: ${program.output.stderr.slice(-1000)}`);
  }

  async function until<T>(what: string, find: () => T | false | undefined): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const found = find();
      if (found) return found;
      assertAlive();
    }
    throw new Error(`Waited in vain for ${what}`);
  }

  await until("the desk to start", () => program.output.stdout.includes("The desk is running"));
  const database = new Sqlite(join(world.home, "copydesk.db"), { readonly: true });
  const query = (sql: string) => database.prepare<unknown[], string>(sql).pluck();
  const publicationOf = query("select record from publications where topic_id = ?");
  const unsettled = query("select record from assignments where settled = 0");
  const undelivered = query("select record from outbox limit 1");

  /** One consistent view of the desk's records. */
  const read = database.transaction((topic: number) => {
    const record = publicationOf.get(topic);
    const publication = record ? (JSON.parse(record) as Publication) : undefined;
    const assignments = unsettled.all().map((text) => JSON.parse(text) as Assignment);
    return {
      publication,
      isWorking: assignments.some(isActive),
      isTroubled: Boolean(publication?.problem) || assignments.some(isStuck),
      hasSaidAll: undelivered.get() === undefined,
    };
  });

  return {
    setWaits,
    assertAlive,
    until,
    read,
    /** kill -9, and a new process once the old one is gone. */
    crash(): Promise<void> {
      restarting ??= program.stop("SIGKILL").then(() => {
        if (!stopped) program = launch();
        restarting = undefined;
      });
      return restarting;
    },
    async stop() {
      stopped = true;
      await restarting;
      const last = setTimeout(() => program.child.kill("SIGKILL"), 5000);
      await program.stop();
      clearTimeout(last);
      database.close();
    },
  };
}
