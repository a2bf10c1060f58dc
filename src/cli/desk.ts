import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { schedule } from "node-cron";
import type { Logger } from "pino";
import { createRouter } from "../../agents/router/router.js";
import type { Situation } from "../../agents/router/turn.js";
import type { DeskForChat } from "../../handlers/chat.js";
import { createCourier } from "../../handlers/courier.js";
import { Wording } from "../../handlers/render/wording.js";
import { dispatchLocally } from "../dispatch/local.js";
import type { Pump } from "../dispatch/pump.js";
import type { Workers } from "../dispatch/worker.js";
import { initialFacts } from "../domain/facts.js";
import { modelRoles } from "../domain/settings.js";
import { after, type Clock, MINUTE, systemClock } from "../domain/time.js";
import { furnish, type Home } from "../home/home.js";
import { lockHome } from "../home/lock.js";
import { readLogins } from "../home/logins.js";
import { packagePath } from "../home/package-path.js";
import { modelFor } from "../model/choice.js";
import { skillFor, skillSummaries } from "../model/skills.js";
import { enabledPlatforms } from "../platforms/registry.js";
import { hasWorkBy } from "../store/assignments.js";
import { openCache } from "../store/cache.js";
import { openDatabase } from "../store/database.js";
import { readFact } from "../store/facts.js";
import { readNextMessage } from "../store/outbox.js";
import { hasSendDue } from "../store/publications.js";
import { workers as allWorkers } from "./workers.js";

export type Desk = DeskForChat & { stop(): Promise<void> };

type DeskParts = {
  home: Home;
  log: Logger;
  clock?: Clock;
  workers?: Workers;
  /** For one job only: it keeps its records in memory, and leaves the home as it is. */
  passing?: boolean;
};

/** A retry or a search that is due this soon still counts as work at hand. */
const SOON = 2 * MINUTE;

function situationOf(home: Home, clock: Clock): Situation {
  const settings = home.settings();
  const env = home.env();
  const examples = packagePath("data/examples", settings.language);
  return {
    now: clock(),
    settings,
    memory: home.memory(),
    platforms: enabledPlatforms(settings, env),
    models: Object.fromEntries(modelRoles.map((role) => [role, modelFor(role, settings, env)])),
    skills: skillSummaries(),
    examples: readdirSync(examples).map((name) => join(examples, name)),
    logins: readLogins(home.path),
    skillFor,
  };
}

/** The one place where everything is wired. A chat joins in through `deliverTo` and the Router. */
export async function openDesk({
  home,
  log,
  clock = systemClock,
  workers = allWorkers,
  passing = false,
}: DeskParts): Promise<Desk> {
  if (!passing) furnish(home);
  const lock = passing ? undefined : lockHome(home.path);
  const db = await openDatabase(passing ? ":memory:" : home.database);
  const cache = openCache(existsSync(home.database) ? join(home.path, "cache.db") : ":memory:", (error) =>
    log.warn({ err: error }, "the cache failed"),
  );
  const words = (): Wording => new Wording(home.settings(), clock());
  let courier: Pump | undefined;
  let started = false;

  const router = createRouter({
    db,
    log,
    situation: () => situationOf(home, clock),
    onCommit() {
      // Until the Router has counted what died with the last desk, nothing new may start running.
      if (started) dispatch.wake();
      courier?.wake();
    },
  });
  const limits = () => home.settings().workers;
  const dispatch = dispatchLocally({
    db,
    log,
    clock,
    cache,
    workers,
    limits,
    home: home.path,
    env: home.env,
    onReport: router.collect,
    onTell: () => courier?.wake(),
  });

  await router.start();
  started = true;
  // Due times are stored, and the Router sets its own alarm. This beat catches a machine that slept through one.
  const heartbeat = schedule("*/15 * * * * *", router.tick, {
    logger: { info: noop, warn: noop, debug: noop, error: noop },
  });

  async function isIdle(): Promise<boolean> {
    const soon = after(clock(), SOON);
    if (router.isBusy() || (await hasWorkBy(db, soon)) || (await hasSendDue(db, clock(), soon))) return false;
    const { commission } = await readFact(db, "desk", initialFacts);
    if (commission && !commission.asked) return false;
    return !router.isBusy() && (await readNextMessage(db, clock())) === undefined;
  }

  return {
    db,
    home,
    log,
    router,
    words,
    moment: () => ({ now: clock(), zone: home.settings().timezone }),
    deliverTo(deliver) {
      courier ??= createCourier({ db, log, clock, deliver, words, env: home.env });
      courier.wake();
    },
    async idle() {
      while (started && !(await isIdle())) await sleep(10);
    },
    async stop() {
      started = false;
      await heartbeat.destroy();
      await dispatch.stop();
      await router.stop();
      await Promise.race([courier?.stop(), sleep(2000, null, { ref: false })]);
      await Promise.all([cache.close(), db.destroy()]);
      lock?.release();
    },
  };
}

/** node-cron would print a warning for every beat that a busy moment made it miss. */
function noop(): void {}
