import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Blocked } from "../domain/block.js";
import { initialFacts } from "../domain/facts.js";
import { systemClock } from "../domain/time.js";
import type { Home } from "../home/home.js";
import { translate } from "../home/locales.js";
import { lockHome } from "../home/lock.js";
import { isWhole, type Label, readLabel, replaceRecords, writeBackup } from "../store/backup.js";
import { connect, isPostgres, openDatabase } from "../store/database.js";
import { readFact, writeFact } from "../store/facts.js";
import { readRunners } from "../store/runners.js";
import { backedUpFiles, backUp, backUpBefore, backupPath, hasRecords, reading, takeStore } from "./store.js";

function pathFor(home: Home, named: string | undefined): string {
  const usual = backupPath(home, "copydesk");
  if (named === undefined) return usual;
  const stats = statSync(named, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return resolve(named, basename(usual));
  if (stats) throw new Blocked("backup-exists", { file: named });
  return resolve(named);
}

/** Prints the backup's path. With DATABASE_URL newly set, it is the SQLite desk that has yet to move. */
export async function backUpDesk(home: Home, named: string | undefined): Promise<void> {
  const file = pathFor(home, named);
  const source =
    (await reading(home.store(), hasRecords)) || !existsSync(home.database) ? home.store() : home.database;
  const done = await reading(source, (db) => backUp(home, db, file).then(() => true));
  if (!done) throw new Blocked("nothing-to-back-up", { home: home.path });
  console.log(file);
}

/** A file that is no database gives `value`. One of a newer format is still refused. */
function unlessUnreadable<T>(value: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof Blocked && error.block.code === "database-unreadable") return value;
    throw error;
  };
}

/** Copies the backup, so that it stays as it is while the copy is brought to the current format. */
async function stage(file: string, staged: string): Promise<Label> {
  const label = await reading(resolve(file), async (backup) => {
    if (!(await isWhole(backup))) return undefined;
    const own = await readLabel(backup);
    await writeBackup(backup, staged, own);
    return own;
  }).catch(unlessUnreadable(undefined));
  if (!label) throw new Blocked("not-a-backup", { file });
  return label;
}

/** Settings that are there already may belong to this machine, and memory may be newer, so the backup's go beside them. */
function restoreFiles(home: Home, { files }: Label): string[] {
  return backedUpFiles.flatMap((name) => {
    const path = join(home.path, name);
    const content = files[name];
    if (content === undefined) return [];
    const isTaken = existsSync(path) && readFileSync(path, "base64") !== content;
    writeFileSync(isTaken ? `${path}.restored` : path, content, "base64");
    return isTaken ? [`${name}.restored`] : [];
  });
}

/** A damaged database can be neither backed up nor written over, and is why most people restore. */
async function setAsideIfDamaged(home: Home): Promise<string | undefined> {
  if (home.store() !== home.database || !existsSync(home.database)) return undefined;
  const lock = lockHome(home.path);
  try {
    const whole = await reading(home.database, isWhole).catch(unlessUnreadable(false));
    if (whole !== false) return undefined;
    const aside = backupPath(home, "damaged");
    mkdirSync(dirname(aside), { recursive: true });
    for (const end of ["", "-wal", "-shm"].filter((one) => existsSync(home.database + one))) {
      renameSync(home.database + end, aside + end);
    }
    return aside;
  } finally {
    lock.release();
  }
}

async function retire(file: string): Promise<void> {
  const old = await connect(file);
  await writeFact(old, "retired", { at: systemClock() }).finally(() => old.destroy());
}

export async function restoreDesk(home: Home, file: string): Promise<void> {
  const say = (key: string, values = {}): void =>
    console.error(translate(home.settings().language, key, values));
  mkdirSync(home.path, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(home.path, "restoring-"));
  try {
    const staged = join(folder, "copydesk.db");
    const label = await stage(file, staged);
    const damaged = await setAsideIfDamaged(home);
    if (damaged) say("restore-kept", { file: damaged });
    const { db, close } = await takeStore(home);
    const backup = await openDatabase(staged);
    try {
      // Ids go back with the records, so a live worker's late word could land on the wrong one.
      const running =
        isPostgres(db) &&
        (await readRunners(db, home.settings().waits.absent_seconds)).find(({ alive }) => alive);
      if (running) throw new Blocked("workers-running", { host: running.host });
      if (await hasRecords(db)) say("restore-kept", { file: await backUpBefore(home, db, "restore") });
      const isMove = home.store() !== home.database && existsSync(home.database);
      // Retired first: if this is cut short, no desk starts, where otherwise two could.
      if (isMove) await retire(home.database);
      await db.transaction().execute(async (target) => {
        await replaceRecords(target, backup);
        const facts = await readFact(target, "desk", initialFacts);
        const restored = { taken_at: label.taken_at ?? statSync(file).mtime.toISOString() };
        await writeFact(target, "desk", { ...facts, pause: { until: null }, restored });
        await writeFact(target, "buttons", { salt: randomUUID() });
      });
      if (isMove) say("restore-moved", { file: home.database });
      const beside = restoreFiles(home, label);
      if (beside.length > 0) say("restore-beside", { names: beside.join(", ") });
      say("restore-done");
    } finally {
      await backup.destroy();
      await close();
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
