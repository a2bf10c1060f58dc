import { existsSync, statSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { join } from "node:path";
import { Blocked } from "../domain/block.js";
import { type Finding, failure, passed, warning } from "../domain/diagnosis.js";
import { nearestExisting, tryWriting } from "../home/writable.js";
import type { Reach } from "../platforms/reach.js";

const LOW_MEGABYTES = 500;
const FULL_MEGABYTES = 20;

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
