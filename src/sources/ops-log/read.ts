import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { type Block, Blocked } from "../../domain/block.js";
import type { CollectedItem } from "../../domain/item.js";
import { digestOf, type NotesRead, noteAt } from "../../domain/notes.js";
import type { Environment } from "../../domain/settings.js";
import type { Cursor, SourceSpec } from "../../domain/source.js";
import { MEGABYTE } from "../../net/body.js";
import { placesUnder } from "../../privacy/private-files.js";
import { withoutSecrets } from "../../privacy/secrets.js";
import { clip } from "../../text/clip.js";
import { tidyText } from "../../text/html.js";
import { movedPageStarts } from "../../text/pages.js";
import { type Access, type Collected, MOST_SKIPS_REPORTED } from "../reader.js";
import {
  filesUnder,
  fileWithRotations,
  isEnvFile,
  kindByName,
  type Listing,
  openingOf,
  skipInto,
  type WorkFile,
} from "./files.js";
import { type Finding, type Findings, gravestOf, MOST_ITEMS, TITLE_LENGTH } from "./finding.js";
import { isRepository, readCommits } from "./git.js";
import { looksLikeLog } from "./log-lines.js";
import { titleOfEntry } from "./log-title.js";
import { readLogs } from "./logs.js";
import type { NoteFile } from "./note.js";
import { NOTE_MEGABYTES, readNotes, versionOf, versionsIn } from "./notes.js";

/** This is no more than an equal share with the logs and the commits, so `fairShares` never drops a note. */
const LEAST_ROOM_FOR_NOTES = Math.floor(MOST_ITEMS / 3);
/** Two writes within one tick of the file system's clock get the same time. */
const TICK_MILLISECONDS = 15;

/** What is new in the owner's notes, logs and commits. docs/sources.md states the rules. */
export async function readOpsLog(source: SourceSpec, cursor: Cursor, access: Access): Promise<Collected> {
  const path = source.address.replace(/^git:/, "");
  const { parts, notes } =
    path === source.address
      ? await readPath(path, cursor, access)
      : { parts: [await readCommits(path, cursor, access.signal)], notes: undefined };

  const kept = fairShares(parts.map(({ found }) => found));
  const entriesIn = (findings: Finding[]): number => findings.reduce((sum, { times = 1 }) => sum + times, 0);
  const left = parts.reduce((sum, { found, passed }) => sum + entriesIn(found) + passed, 0) - entriesIn(kept);
  const skipped = parts.flatMap((part) => part.skipped).slice(-MOST_SKIPS_REPORTED);
  if (left > 0) {
    skipped.unshift({
      code: "ops-log-too-many",
      values: { address: path, count: `${left}`, limit: `${MOST_ITEMS}` },
    });
  }
  const items: CollectedItem[] = [];
  for (const finding of kept) items.push(await itemOf(source.address, finding, access.env));
  return {
    title: source.title || basename(path),
    items,
    cursor: Object.assign({}, cursor, ...parts.map((part) => part.cursor)),
    skipped,
    notes,
  };
}

/** A disk that is not mounted looks like an empty folder, and must not be taken for the owner's deleting it all. */
async function listFiles(
  path: string,
  isFolder: boolean,
  cursor: Cursor,
  skipped: Block[],
  signal: AbortSignal,
): Promise<Listing> {
  const hadNotes = cursor.read !== "" && cursor.changed !== undefined && cursor.changed !== "0";
  if (isFolder) {
    const listing = await filesUnder(path, skipped, signal);
    const isEmpty = listing.files.length === 0 && !isRepository(path);
    if (hadNotes && isEmpty) throw new Blocked("ops-log-empty", { address: path });
    return listing;
  }
  const wasNote = cursor.kind === "note";
  const isDeleted = wasNote && !existsSync(path) && (await readdir(dirname(path)).catch(() => [])).length > 0;
  const files = isDeleted ? [] : await fileWithRotations(path);
  return { files: files.filter(({ rotated }) => !rotated || kindByName(path) !== "note"), unseen: [] };
}

async function kindOf(file: WorkFile, knownNotes: Set<string>): Promise<"note" | "log"> {
  if (knownNotes.has(versionOf(file))) return "note";
  const isLog = async () =>
    file.rotated || file.size > NOTE_MEGABYTES * MEGABYTE || looksLikeLog(await openingOf(file.path));
  return kindByName(file.path) ?? ((await isLog()) ? "log" : "note");
}

/**
 * Sorts the files into notes, logs and those left out. Nothing in a private folder is opened.
 * `.gitignore` does not apply to a file named as a log, since every project ignores its logs.
 */
async function sortOut(root: string, { files, unseen }: Listing, cursor: Cursor, skipped: Block[]) {
  const placeOf = await placesUnder(root);
  const knownNotes = versionsIn(cursor);
  const sorted = {
    notes: [] as NoteFile[],
    logs: [] as WorkFile[],
    unseen: [...unseen],
    private: [] as string[],
    templates: [] as string[],
  };
  for (const file of files) {
    const { path, isPrivate, isIgnored, isTemplate } = await placeOf(file.path);
    const isOut = isPrivate || (isIgnored && !file.rotated && kindByName(file.path) !== "log");
    const kind = isOut ? "note" : await kindOf(file, knownNotes).catch(skipInto(skipped, file.path));
    if (!kind) sorted.unseen.push(file.name);
    else if (kind === "log") sorted.logs.push(file);
    else if (isPrivate || isIgnored) sorted.private.push(file.name);
    else if (isTemplate) sorted.templates.push(file.name);
    else sorted.notes.push({ ...file, place: path });
    await setImmediate();
  }
  return sorted;
}

/**
 * Finds the logs that have become private. A private file is not opened, so it is known by its name alone. Each is
 * reported once, so that a later log of that name keeps its entries.
 */
function newlyPrivateLogs(hidden: readonly string[], open: readonly WorkFile[], cursor: Cursor) {
  const logs = hidden.filter((name) => kindByName(name) !== "note");
  const known = cursor.private_logs?.split(" ");
  const isNew = (name: string): boolean =>
    known ? !known.includes(digestOf(name)) : !open.some((file) => basename(file.name) === basename(name));
  return {
    names: logs.filter(isNew).map((name) => digestOf(basename(name))),
    private_logs: logs.map(digestOf).join(" "),
  };
}

async function readPath(
  path: string,
  cursor: Cursor,
  access: Access,
): Promise<{ parts: Findings[]; notes: NotesRead }> {
  if (isEnvFile(path)) throw new Blocked("ops-log-env", { address: path });
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
  const skipped: Block[] = [];
  const began = Date.now() + 1;
  const listing = await listFiles(path, isFolder, cursor, skipped, access.signal);
  const since = Number(cursor.changed ?? 0);
  const latest = listing.files.reduce((time, { changed }) => Math.max(time, changed), since);
  if (began - latest < TICK_MILLISECONDS) await setTimeout(TICK_MILLISECONDS);
  const sorted = await sortOut(isFolder ? path : dirname(path), listing, cursor, skipped);

  const written = sorted.logs.filter((file) => file.changed > since);
  const { unfinished, ...logs } = await readLogs(written, cursor, access);
  for (const file of unfinished) skipped.push({ code: "ops-log-unfinished", values: { address: file.path } });
  const commits =
    isFolder && isRepository(path)
      ? await readCommits(path, cursor, access.signal).catch(skipInto(skipped, path))
      : undefined;
  const room = Math.max(LEAST_ROOM_FOR_NOTES, MOST_ITEMS - logs.found.length - (commits?.found.length ?? 0));
  const { notes, ...sections } = await readNotes(sorted.notes, cursor, room, access);
  notes.unread.push(...sorted.unseen.map(noteAt));
  const { names, private_logs } = newlyPrivateLogs(sorted.private, sorted.logs, cursor);
  notes.private_logs = names;
  notes.counts.private += sorted.private.length;
  notes.counts.not_notes += sorted.templates.length;
  for (const name of [...sorted.private, ...sorted.templates]) access.onLeftOut?.(name);

  // What changed while the folder was being listed, or still has a line to come, is looked at again.
  const changed = unfinished.reduce(
    (time, file) => Math.min(time, file.changed - 1),
    Math.min(latest, began),
  );
  const kind = isFolder ? "notes" : sorted.logs.length > 0 ? "log" : "note";
  const own = { found: [], passed: 0, cursor: { changed: `${changed}`, kind, private_logs }, skipped };
  return { parts: [own, sections, logs, ...(commits ? [commits] : [])], notes };
}

/** Shares the room for items among the lists, so that a busy log cannot crowd out the notes and the commits. */
function fairShares(lists: Finding[][]): Finding[] {
  const kept: Finding[] = [];
  for (const [index, list] of lists.toSorted((a, b) => a.length - b.length).entries()) {
    kept.push(...gravestOf(list, Math.floor((MOST_ITEMS - kept.length) / (lists.length - index))));
  }
  return kept;
}

/** A note's secrets are looked for once more, since one may show only now that its markup is gone. */
async function itemOf(address: string, finding: Finding, env: Environment): Promise<CollectedItem> {
  const { names, counted, note, clipped, published_at, page_starts } = finding;
  const cleaned = async (text: string): Promise<string> =>
    tidyText(await withoutSecrets(tidyText(text), env));
  const digest = (name: string) => createHash("sha256").update(`${address}\n${name}`).digest("hex");
  await setImmediate();
  const text = await cleaned(finding.text);
  const title = await cleaned(finding.title);
  return {
    id: digest(names[0]).slice(0, 12),
    keys: names.map((name) => `${counted ? "log" : "own"}:${digest(name).slice(0, 32)}`),
    source: await cleaned(finding.source),
    url: clipped?.url ?? null,
    title: clip(counted ? titleOfEntry(title) : title, TITLE_LENGTH),
    text,
    ...(page_starts && { page_starts: movedPageStarts(page_starts, finding.text, text) }),
    author: (await cleaned(finding.author ?? "")) || null,
    published_at,
    teaser: false,
    reactions: null,
    note,
    own: !clipped,
  };
}
