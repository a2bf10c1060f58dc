import { resolve } from "node:path";
import { type Finding, passed } from "../../domain/diagnosis.js";
import { tryWriting } from "../../home/writable.js";
import type { Reach } from "../reach.js";

export async function examineFolder({ home, settings }: Reach): Promise<Finding[]> {
  if (!settings.folder.enabled) return [];
  const path = resolve(home, settings.folder.path);
  await tryWriting(path);
  return [passed("doctor-folder", { path })];
}
