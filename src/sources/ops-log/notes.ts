import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { isDocumentName } from "../../documents/format.js";
import { DOCUMENT_MEGABYTES } from "../../documents/limits.js";
import { readDocument } from "../../documents/read.js";
import { type Block, Blocked } from "../../domain/block.js";
import { digestOf, digestsOf, type NotesRead, noteAt } from "../../domain/notes.js";
import type { Cursor } from "../../domain/source.js";
import { MEGABYTE } from "../../net/body.js";
import { inThread } from "../../threads/in-thread.js";
import type { Access } from "../reader.js";
import { skipInto, type WorkFile } from "./files.js";
import { type Finding, type Findings, newestFirst } from "./finding.js";
import { dayIn, type Note, type NoteFile, noteIn } from "./note.js";

/** Raise this when the rules on what is private or on a note's name change, so that every note is read again. */
const RULES = 2;

export const NOTE_MEGABYTES = 5;
/** A shorter note is read faster than a thread starts. */
const LONG_NOTE_BYTES = 32_000;

/** A vault may hold hundreds of papers. After this long, the rest wait for the next reading. */
const DOCUMENTS_MS = 90_000;

const reading = inThread<typeof import("./note.js")>("src/sources/ops-log/note");

async function readNote(file: NoteFile, { env, settings: { timezone }, signal }: Access): Promise<Note> {
  const isDocument = isDocumentName(file.name);
  const megabytes = isDocument ? DOCUMENT_MEGABYTES : NOTE_MEGABYTES;
  if (file.size > megabytes * MEGABYTE) {
    throw new Blocked("source-too-big", { address: file.path, megabytes: `${megabytes}` });
  }
  const bytes = await readFile(file.path);
  if (isDocument) {
    return reading("noteOfDocument", [file, await readDocument(file.path, bytes, signal), env, timezone], {
      signal,
    });
  }
  return bytes.length > LONG_NOTE_BYTES
    ? reading("noteIn", [file, bytes, env, timezone], { signal })
    : noteIn(file, bytes, env, timezone);
}

export function versionOf({ name, size, modified, changed }: WorkFile): string {
  return digestOf(`${RULES} ${name} ${size} ${modified} ${changed}`);
}

/** The versions of the notes that have been read. */
export function versionsIn({ read }: Cursor): Set<string> {
  return new Set(read?.split(" "));
}

async function newestFirstOf(files: readonly NoteFile[]): Promise<NoteFile[]> {
  const dated = [];
  for (const file of files) {
    const day = dayIn(file.name);
    dated.push({ file, time: day ? Date.parse(day) : file.modified });
    if (day) await setImmediate();
  }
  return dated.sort((a, b) => b.time - a.time).map(({ file }) => file);
}

function countNote(counts: NotesRead["counts"], { findings, isPrivate, credentials }: Note): void {
  const hadMore = isPrivate || credentials.length > 0;
  if (findings.length === 0) counts[hadMore ? "private" : "not_notes"] += 1;
  else counts.taken += 1;
  if (findings.length > 0 && hadMore) counts.in_part += 1;
}

/**
 * Reads up to `room` sections, from the newest notes first, and leaves the rest in a backlog. A changed
 * note is read even when there is no room, since it may have been marked as private.
 */
export async function readNotes(
  files: readonly NoteFile[],
  cursor: Cursor,
  room: number,
  access: Access,
): Promise<Findings & { notes: NotesRead }> {
  const known = versionsIn(cursor);
  /** The notes that wait, each with the number of its sections already given. */
  const backlog = new Map<string, number>(JSON.parse(cursor.backlog ?? "[]"));
  const named = new Set(cursor.named?.split(" "));
  const isSettled = (file: WorkFile): boolean => known.has(versionOf(file)) && !backlog.has(versionOf(file));
  const notes: NotesRead = {
    unread: files.filter(isSettled).map(({ name }) => noteAt(name)),
    read: [],
    counts: { taken: 0, in_part: 0, private: 0, not_notes: 0 },
    credentials: [],
  };
  const versions = new Set(files.map(versionOf));
  const left = new Map<string, number>();
  const found: Finding[] = [];
  const skipped: Block[] = [];
  const lastStart = performance.now() + DOCUMENTS_MS;

  for (const file of await newestFirstOf(files.filter((file) => !isSettled(file)))) {
    access.signal.throwIfAborted();
    const version = versionOf(file);
    const given = backlog.get(version) ?? 0;
    const isLate = isDocumentName(file.name) && performance.now() > lastStart;
    const waits = isLate || (found.length >= room && known.has(version));
    const note = waits ? undefined : await readNote(file, access).catch(skipInto(skipped, file.path));
    if (waits) left.set(version, given);
    if (!note) {
      notes.unread.push(noteAt(file.name));
      // A file that is locked now may be readable later, with no change to show for it.
      if (!waits && skipped.at(-1)?.code === "source-file-unreadable") versions.delete(version);
      continue;
    }

    const end = given + room - found.length;
    found.push(...note.findings.sort(newestFirst).slice(given, end));
    if (end < note.findings.length) left.set(version, end);
    const digests = note.findings.flatMap((finding) => digestsOf({ ...finding, own: !finding.clipped }));
    notes.read.push({ note: noteAt(file.name), digests: digests.join(" "), is_private: note.isPrivate });
    countNote(notes.counts, note);
    if (note.findings.length === 0) access.onLeftOut?.(file.name);
    for (const heading of note.credentials) {
      const list = digestOf(`${file.name} ${heading}`);
      if (!named.has(list)) notes.credentials.push({ name: file.name, heading });
      named.add(list);
    }
  }
  if (left.size > 0) skipped.push({ code: "ops-log-notes-left", values: { count: `${left.size}` } });
  return {
    found: found.sort(newestFirst),
    passed: 0,
    cursor: {
      read: [...versions].join(" "),
      backlog: JSON.stringify([...left]),
      named: [...named].join(" "),
    },
    skipped,
    notes,
  };
}
