import { existsSync, readFileSync } from "node:fs";
import type { Task } from "../domain/jobs.js";
import { packagePath } from "../home/package-path.js";

const loaded = new Map<string, string>();

function readPrompt(path: string): string {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}

/** The rules for everyone, and the one section whose heading names this worker or its family. */
function rulesFor(worker: string): string {
  const [common = "", ...sections] = readPrompt(packagePath("prompts/AGENTS.md")).split(/^(?=## )/m);
  const family = `${worker.split("-")[0]}-*`;
  const own = sections.find((section) => [worker, family].some((name) => section.startsWith(`## ${name}\n`)));
  return `${common}${own ?? ""}`.trim();
}

/** A worker's instructions for one task: `prompts/<worker>-<task>/` where it exists, else `prompts/<worker>/`. */
export function skillFor(worker: string, task: Task): string {
  const key = `${worker}-${task}`;
  if (!loaded.has(key)) {
    const file = [key, worker].map((name) => packagePath("prompts", name, "SKILL.md")).find(existsSync);
    const craft = file ? readPrompt(file).replace(/^---\n[\s\S]*?\n---\n/, "") : "";
    loaded.set(key, `${rulesFor(worker)}\n${craft}`.trim());
  }
  return loaded.get(key) ?? "";
}
