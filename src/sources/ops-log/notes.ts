import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename, parse } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Block, Blocked } from "../../domain/block.js";
import type { Cursor } from "../../domain/source.js";
import type { Instant } from "../../domain/time.js";
import { MEGABYTE } from "../../net/body.js";
import { readDate } from "../../text/dates.js";
import { findFrontMatter } from "../../text/front-matter.js";
import { withoutPrivateKeys } from "../../text/labelled-secrets.js";
import { textOf } from "../document.js";
import { isGarbled } from "../garbled.js";
import type { Access } from "../reader.js";
import { skipInto, type WorkFile } from "./files.js";
import { type Finding, type Findings, MOST_ITEMS, newestFirst } from "./finding.js";
import { type Section, sectionsOf } from "./sections.js";

export const NOTE_MEGABYTES = 5;
const FRONT_MATTER_WITHIN = 16_000;
const DATE_FIELD =
  /^["']?(?:date|created|published|date[ _]created|created_at)["']? *[:：=] *["']?([^"'\r\n]+)/im;
const DAY =
  /(?<!\d)(?:\d{4}[-_./年]\d\d?[-_./月]\d\d?|20\d\d[01]\d[0-3]\d|\d\d? [a-z]{3,9},? \d{4})(?!\d)|\b[a-z]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4}/i;
const CLOCK = /(?<![\d:])\d\d?[:：]\d\d(?:[:：]\d\d)?(?: ?[ap]m\b)?/i;

/** The notes that wait for a later reading, each with the number of its sections already given. */
export function backlogIn({ backlog }: Cursor): Map<string, number> {
  return new Map(JSON.parse(backlog ?? "[]"));
}

/** A note that changes while it waits is read from the start. */
export function versionOf({ name, modified }: WorkFile): string {
  return createHash("sha256").update(`${modified} ${name}`).digest("base64url").slice(0, 8);
}

/** As many sections as there is room for, the newest notes first. The rest go into the backlog. */
export async function readNotes(
  files: WorkFile[],
  cursor: Cursor,
  room: number,
  { settings, signal }: Access,
): Promise<Findings> {
  const backlog = backlogIn(cursor);
  const left = new Map<string, number>();
  const found: Finding[] = [];
  const skipped: Block[] = [];
  const dated = [];
  for (const file of files) {
    const day = dayIn(file.name);
    dated.push({ file, time: day ? Date.parse(day) : file.modified });
    if (day) await setImmediate();
  }

  for (const { file } of dated.sort((a, b) => b.time - a.time)) {
    signal.throwIfAborted();
    const version = versionOf(file);
    const given = backlog.get(version) ?? 0;
    if (found.length >= room) {
      left.set(version, given);
      continue;
    }
    const sections = (await readNote(file, settings.timezone).catch(skipInto(skipped, file.path))) ?? [];
    const end = given + room - found.length;
    found.push(...sections.sort(newestFirst).slice(given, end));
    if (end < sections.length) left.set(version, end);
  }
  if (left.size > 0) skipped.push({ code: "ops-log-notes-left", values: { count: `${left.size}` } });
  return {
    found: found.sort(newestFirst),
    passed: 0,
    cursor: { backlog: JSON.stringify([...left]) },
    skipped,
  };
}

async function readNote(file: WorkFile, timezone: string): Promise<Finding[]> {
  if (file.size > NOTE_MEGABYTES * MEGABYTE) {
    throw new Blocked("source-too-big", { address: file.path, megabytes: `${NOTE_MEGABYTES}` });
  }
  const bytes = await readFile(file.path);
  const note = withoutPrivateKeys(textOf({ bytes, contentType: "" }).replace(/\r\n?/g, "\n"));
  if (note.includes("\0")) throw new Blocked("ops-log-not-text", { address: file.path });
  if (isGarbled(note, bytes)) throw new Blocked("not-utf8", { name: file.path });
  const frontMatter = findFrontMatter(note.slice(0, FRONT_MATTER_WITHIN));
  const end = frontMatter?.end ?? 0;
  const stated = DATE_FIELD.exec(note.slice(0, end))?.[1] ?? "";
  const noteDay = dayIn(stated) ?? dayIn(file.name);
  const noteDate =
    readDate(stated, timezone) ?? readDate(noteDay, timezone) ?? new Date(file.modified).toISOString();

  const findings: Finding[] = [];
  const sections = (await sectionsOf(note.slice(end)))
    .map((section) => {
      const text = section.lines.join("\n").trim();
      const place = JSON.stringify([file.name, section.headings, section.time]);
      return { section, text, place, opening: `${place} ${text.split("\n", 1)[0]}` };
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const uses = new Map<string, number>();
  for (const name of sections.flatMap(({ place, opening }) => [place, opening])) {
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }

  for (const { section, text, place, opening } of sections) {
    // Never by its position: a section inserted above would take its name, and overwrite it.
    const name = [place, opening].find((name) => uses.get(name) === 1) ?? `${place} ${text}`;
    const heading = section.time ? section.lines[0] : section.headings.at(-1);
    findings.push({
      names: [`section ${name}`, `text ${heading} ${text}`],
      source: basename(file.name),
      title: heading || frontMatter?.fields.title || parse(file.name).name,
      text,
      author: null,
      published_at: dateOf(section, noteDay, timezone) ?? noteDate,
    });
    await setImmediate();
  }
  // If not all of them fit at once, those at the end are most likely the new ones.
  return findings.length > MOST_ITEMS ? findings.reverse() : findings;
}

/** The nearest day that stands over a section, with the time that its entry or heading gives. */
function dateOf({ headings, time }: Section, noteDay: string | undefined, timezone: string): Instant | null {
  const labels = [...headings, time ?? ""];
  const ownDay = labels.map(dayIn).findLast((day) => day !== undefined);
  const clock = CLOCK.exec(time ?? headings.at(-1) ?? "")?.[0];
  const day = ownDay ?? (clock && noteDay);
  return day ? (readDate(`${day} ${clock ?? ""}`, timezone) ?? readDate(day, timezone)) : null;
}

function dayIn(label: string): string | undefined {
  return readDate(DAY.exec(label)?.[0], "UTC")?.slice(0, 10);
}
