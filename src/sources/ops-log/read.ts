import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Block, Blocked } from "../../domain/block.js";
import type { CollectedItem } from "../../domain/item.js";
import type { Environment } from "../../domain/settings.js";
import type { Cursor, SourceSpec } from "../../domain/source.js";
import { MEGABYTE } from "../../net/body.js";
import { clip } from "../../text/clip.js";
import type { Access, Collected } from "../reader.js";
import { filesUnder, fileWithRotations, isEnvFile, openingOf, skipInto, type WorkFile } from "./files.js";
import { type Finding, type Findings, MOST_ITEMS } from "./finding.js";
import { isRepository, readCommits } from "./git.js";
import { looksLikeLog } from "./log-lines.js";
import { readLogs } from "./logs.js";
import { backlogIn, NOTE_MEGABYTES, readNotes, versionOf } from "./notes.js";
import { withoutSecrets } from "./secrets.js";

const TITLE_LENGTH = 120;
/** No more than an equal share with the logs and the commits, so sharing out never drops a note. */
const LEAST_ROOM_FOR_NOTES = Math.floor(MOST_ITEMS / 3);
const MOST_SKIPS_REPORTED = 100;
/** Two writes within one tick of the file system's clock get the same time. */
const TICK_MILLISECONDS = 15;

/** What is new in the owner's notes, logs and commits. docs/sources.md states the rules. */
export async function readOpsLog(source: SourceSpec, cursor: Cursor, access: Access): Promise<Collected> {
  const path = source.address.replace(/^git:/, "");
  const parts =
    path === source.address
      ? await readPath(path, cursor, access)
      : [await readCommits(path, cursor, access.signal)];

  const kept = fairShares(parts.map(({ found }) => found));
  const left = parts.reduce((sum, { found, passed }) => sum + found.length + passed, 0) - kept.length;
  const skipped = parts.flatMap((part) => part.skipped).slice(-MOST_SKIPS_REPORTED);
  if (left > 0) {
    skipped.unshift({
      code: "ops-log-too-many",
      values: { address: path, count: `${left}`, limit: `${MOST_ITEMS}` },
    });
  }
  return {
    title: source.title || basename(path),
    items: await itemsOf(source.address, kept, access.env),
    cursor: Object.assign({}, cursor, ...parts.map((part) => part.cursor)),
    skipped,
  };
}

async function readPath(path: string, cursor: Cursor, access: Access): Promise<Findings[]> {
  if (isEnvFile(path)) throw new Blocked("ops-log-env", { address: path });
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const skipped: Block[] = [];
  const began = Date.now() + 1;
  const all = isFolder ? await filesUnder(path, skipped, access.signal) : await fileWithRotations(path);
  const since = Number(cursor.changed ?? 0);
  const backlog = backlogIn(cursor);
  const files = all.filter((file) => file.changed > since || backlog.has(versionOf(file)));
  const latest = files.reduce((time, { changed }) => Math.max(time, changed), since);
  if (began - latest < TICK_MILLISECONDS) await setTimeout(TICK_MILLISECONDS);

  const sorted = { notes: [] as WorkFile[], logs: [] as WorkFile[] };
  for (const file of files) {
    const kind = await kindOf(file).catch(skipInto(skipped, file.path));
    if (kind) sorted[kind].push(file);
  }
  const { unfinished, ...logs } = await readLogs(sorted.logs, cursor, access);
  for (const file of unfinished) skipped.push({ code: "ops-log-unfinished", values: { address: file.path } });
  const commits =
    isFolder && isRepository(path)
      ? await readCommits(path, cursor, access.signal).catch(skipInto(skipped, path))
      : undefined;
  const room = Math.max(LEAST_ROOM_FOR_NOTES, MOST_ITEMS - logs.found.length - (commits?.found.length ?? 0));
  // A log's unfinished line holds `changed` back, which must not start the notes over.
  const listed = Number(cursor.listed ?? 0);
  const unread = sorted.notes.filter((file) => file.changed > listed || backlog.has(versionOf(file)));
  const notes = await readNotes(unread, cursor, room, access);

  // What changed while the folder was being listed, or still has a line to come, is looked at again.
  const changed = unfinished.reduce(
    (time, file) => Math.min(time, file.changed - 1),
    Math.min(latest, began),
  );
  const times = { changed: `${changed}`, listed: `${Math.min(latest, began)}` };
  const listing = { found: [], passed: 0, cursor: times, skipped };
  return [listing, notes, logs, ...(commits ? [commits] : [])];
}

async function kindOf({ path, size }: WorkFile): Promise<"notes" | "logs"> {
  if (/\.(md|markdown)$/i.test(path)) return "notes";
  if (!/\.txt$/i.test(path) || size > NOTE_MEGABYTES * MEGABYTE) return "logs";
  return looksLikeLog(await openingOf(path)) ? "logs" : "notes";
}

/** A busy log must not crowd out the notes and the commits. */
function fairShares(lists: Finding[][]): Finding[] {
  const kept: Finding[] = [];
  for (const [index, list] of lists.toSorted((a, b) => a.length - b.length).entries()) {
    kept.push(...list.slice(0, Math.floor((MOST_ITEMS - kept.length) / (lists.length - index))));
  }
  return kept;
}

async function itemsOf(address: string, findings: Finding[], env: Environment): Promise<CollectedItem[]> {
  const cleaned = (field: "title" | "text" | "source" | "author") =>
    withoutSecrets(
      findings.map((finding) => finding[field] ?? ""),
      env,
    );
  const titles = await cleaned("title");
  const texts = await cleaned("text");
  const sources = await cleaned("source");
  const authors = await cleaned("author");
  const digest = (name: string) => createHash("sha256").update(`${address}\n${name}`).digest("hex");

  return findings.map(({ names, counted, published_at }, index) => ({
    id: digest(names[0]).slice(0, 12),
    keys: names.map((name) => `${counted ? "log" : "own"}:${digest(name).slice(0, 32)}`),
    source: sources[index] ?? "",
    url: null,
    title: clip(titles[index] ?? "", TITLE_LENGTH),
    text: texts[index] ?? "",
    author: authors[index] || null,
    published_at,
    teaser: false,
    reactions: null,
  }));
}
