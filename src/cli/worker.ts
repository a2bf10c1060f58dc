import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startCrew, usualLimit } from "../dispatch/crew.js";
import { createPump } from "../dispatch/pump.js";
import { ASSIGNED, openQueue, REPORTED } from "../dispatch/queue.js";
import { Blocked } from "../domain/block.js";
import type { Runner } from "../domain/runner.js";
import type { Environment } from "../domain/settings.js";
import { systemClock } from "../domain/time.js";
import { type Home, languageOf } from "../home/home.js";
import { explain, translate } from "../home/locales.js";
import { createLog } from "../home/log.js";
import { readLogins } from "../home/logins.js";
import { nearMissesIn } from "../home/near-misses.js";
import { openCache } from "../store/cache.js";
import { connect, formatOf, isCurrent } from "../store/database.js";
import { waitOutFullDisk } from "../store/full-disk.js";
import { isPostgresUrl } from "../store/location.js";
import { listen } from "../store/postgres.js";
import { forgetPredecessors, notify, reportIn, signOff } from "../store/runners.js";
import { lanesNamed, marksOf, withoutOthersSecrets } from "./lanes.js";
import { untilStopped } from "./stopping.js";
import { workers } from "./workers.js";

const BEAT_MS = 1000;
/** A worker that freezes inside a transaction holds up the desk, so the server ends it after this. */
const PATIENCE_SECONDS = 5;

/** Runs some of a desk's workers on this machine, until the process is told to stop. */
export async function runWorker(home: Home, only: string | undefined): Promise<void> {
  for (const block of nearMissesIn(home)) console.error(`⚠️ ${explain(languageOf(home), block)}`);
  const url = home.store();
  if (!isPostgresUrl(url)) throw new Blocked("worker-needs-postgres");
  const lanes = lanesNamed(only);
  const env = (): Environment => withoutOthersSecrets(home.env(), lanes);
  if (only === undefined && !env().OPENAI_API_KEY && !env().OPENAI_BASE_URL) throw new Blocked("model-none");
  const log = createLog(home.env, "info");
  const onError = (error: unknown): void => log.warn({ err: error }, "could not reach the database");
  const { stopped, signal } = untilStopped();

  const db = await connect(url, { patienceSeconds: PATIENCE_SECONDS });
  waitOutFullDisk(db, () => log.error("the database's disk is full"));
  // Only the desk migrates, since it backs up first. A worker may well be started before it.
  if (!isCurrent(await formatOf(db))) {
    console.error(translate(home.settings().language, "worker-awaits-desk"));
  }
  while (!isCurrent(await formatOf(db))) {
    if (signal.aborted) return db.destroy();
    await sleep(BEAT_MS);
  }

  mkdirSync(home.path, { recursive: true, mode: 0o700 });
  const id = randomUUID();
  const self = (): Runner => ({
    id,
    host: hostname(),
    lanes,
    chosen: only !== undefined,
    configured: marksOf(env()),
    logins: readLogins(home.path),
  });
  const cache = openCache(join(home.path, "cache.db"), (error) =>
    log.warn({ err: error }, "the cache failed"),
  );
  const queue = await openQueue(url, log, { supervise: false });
  const tellDesk = (): void => void notify(db, REPORTED).catch(onError);
  const crew = startCrew({
    db,
    log,
    cache,
    workers,
    env,
    runner: id,
    clock: systemClock,
    home: home.path,
    limitOf: (lane) =>
      lanes.includes(lane) ? home.settings().workers[lane] || usualLimit(workers, lane) : 0,
    take: queue.take,
    onReport: tellDesk,
    onTell: tellDesk,
  });
  const beats = createPump(() => reportIn(db, self()).then(crew.wake), onError);

  await forgetPredecessors(db, self());
  await reportIn(db, self());
  const session = await listen(url, ASSIGNED, crew.wake);
  const beat = setInterval(beats.wake, BEAT_MS);
  tellDesk();
  console.log(translate(home.settings().language, "worker-running", { lanes: lanes.join(", ") }));

  await stopped;
  await crew.stop();
  clearInterval(beat);
  await beats.stop();
  await signOff(db, id).catch(onError);
  await Promise.all([session.close(), queue.close(), cache.close()]);
  await db.destroy();
}
