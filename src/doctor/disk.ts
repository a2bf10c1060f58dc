import { existsSync, statSync } from "node:fs";
import { mkdtemp, rm, statfs, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Blocked, describeError } from "../domain/block.js";
import type { Reach } from "../platforms/platform.js";
import { type Finding, failure, passed, warning } from "./finding.js";

const LOW_MEGABYTES = 500;
const FULL_MEGABYTES = 20;

/** A folder that is not there yet is made on first use, in the nearest one that is. */
function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

async function tryWriting(path: string): Promise<void> {
  try {
    const trial = await mkdtemp(join(nearestExisting(path), ".copydesk-"));
    await writeFile(join(trial, "trial"), "trial", { flush: true }).finally(() =>
      rm(trial, { recursive: true }),
    );
  } catch (error) {
    throw new Blocked("folder-unwritable", { path, detail: describeError(error) });
  }
}

async function examineRoom(path: string): Promise<Finding> {
  const { bavail, bsize } = await statfs(nearestExisting(path));
  const free = Math.floor((bavail * bsize) / 2 ** 20);
  const low = { path, megabytes: `${free}` };
  if (free < FULL_MEGABYTES) throw new Blocked("doctor-disk-low", low);
  await tryWriting(path);
  if (free < LOW_MEGABYTES) return warning("doctor-disk-low", low);
  return passed("doctor-disk", { path, gigabytes: (free / 1024).toFixed(1) });
}

export async function examineDisk({ home }: Reach): Promise<Finding[]> {
  const room = await examineRoom(home).catch(failure);
  const path = join(home, ".env");
  // Windows keeps its permissions elsewhere, and reports every file as open to all.
  const isOpen = process.platform !== "win32" && existsSync(path) && (statSync(path).mode & 0o077) !== 0;
  return isOpen ? [room, warning("doctor-env-open", { path })] : [room];
}

export async function examineFolder({ home, settings }: Reach): Promise<Finding[]> {
  if (!settings.folder.enabled) return [];
  const path = resolve(home, settings.folder.path);
  await tryWriting(path);
  return [passed("doctor-folder", { path })];
}
