import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Blocked, describeError } from "../domain/block.js";

/** A folder that is not there yet is made on first use, in the nearest one that is. */
export function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

export async function tryWriting(path: string): Promise<void> {
  try {
    const trial = await mkdtemp(join(nearestExisting(path), ".copydesk-"));
    await writeFile(join(trial, "trial"), "trial", { flush: true }).finally(() =>
      rm(trial, { recursive: true }),
    );
  } catch (error) {
    throw new Blocked("folder-unwritable", { path, detail: describeError(error) });
  }
}
