import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { Blocked, describeError } from "../../domain/block.js";
import type { Cursor } from "../../domain/source.js";
import { readDate } from "../../text/dates.js";
import { type Finding, type Findings, MOST_ITEMS } from "./finding.js";

/** Several, so that going back to another branch does not make its commits new again. */
const MOST_TIPS = 8;
const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;

export async function git(folder: string, words: string[], signal: AbortSignal): Promise<string> {
  // Inside a git hook these name another repository.
  const { GIT_DIR: _directory, GIT_WORK_TREE: _tree, ...env } = process.env;
  try {
    const options = { env, signal, maxBuffer: MOST_OUTPUT_BYTES };
    return (await promisify(execFile)("git", ["-C", folder, ...words], options)).stdout.trim();
  } catch (error) {
    signal.throwIfAborted();
    const cause = (error as { stderr?: string }).stderr?.split("\n")[0] || describeError(error);
    throw new Blocked("ops-log-git", { address: folder, cause });
  }
}

export function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

/** The commits that no earlier reading has reached, without merges, and only the owner's if there are any. */
export async function readCommits(folder: string, cursor: Cursor, signal: AbortSignal): Promise<Findings> {
  const run = (...words: string[]) => git(folder, words, signal);
  const tips = cursor.tips?.split(" ") ?? [];
  const tip = await run("rev-list", "--ignore-missing", "--max-count=1", "HEAD", "--");
  if (tip === "" || tips.includes(tip)) return { found: [], passed: 0, cursor: {}, skipped: [] };

  const email = await run("config", "--default=", "user.email");
  const byOwner = ["--fixed-strings", "--regexp-ignore-case", `--author=<${email}>`];
  const hasOwn =
    email !== "" && (await run("rev-list", "--max-count=1", "--no-merges", ...byOwner, tip, "--"));
  const isInside = (await run("rev-parse", "--show-prefix")) !== "";
  const selection = [
    ...["--no-merges", "--ignore-missing", ...(hasOwn ? byOwner : [])],
    ...[tip, "--not", ...tips, "--", ...(isInside ? ["."] : [])],
  ];

  const layout = ["-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%at%n%an%n%B"];
  const log = await run("log", `--max-count=${MOST_ITEMS}`, ...layout, ...selection);
  const found = log
    .split("\0")
    .filter((record) => record !== "")
    .map((record) => commitOf(record, basename(folder)));
  const passed = Number(await run("rev-list", "--count", ...selection)) - found.length;
  return { found, passed, cursor: { tips: [tip, ...tips].slice(0, MOST_TIPS).join(" ") }, skipped: [] };
}

function commitOf(record: string, source: string): Finding {
  const [hash, seconds, author = "", ...message] = record.split("\n");
  const text = message.join("\n");
  return {
    // A rebase changes the hash, but neither the author's date nor the message.
    names: [`commit ${hash}`, `change ${seconds} ${author} ${text}`],
    source,
    title: message[0] ?? "",
    text,
    author: author || null,
    published_at: readDate(seconds, "UTC") ?? new Date(0).toISOString(),
  };
}
