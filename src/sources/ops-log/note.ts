import { basename, parse } from "node:path";
import type { DocumentText } from "../../domain/attachment.js";
import { Blocked } from "../../domain/block.js";
import { noteAt } from "../../domain/notes.js";
import type { Environment } from "../../domain/settings.js";
import type { Instant } from "../../domain/time.js";
import { siteNameOf } from "../../net/addresses.js";
import { type Screened, screenNote } from "../../privacy/screen.js";
import type { Whose } from "../../privacy/whose.js";
import { titleFrom } from "../../text/article.js";
import { clip } from "../../text/clip.js";
import { readDate } from "../../text/dates.js";
import { findFrontMatter } from "../../text/front-matter.js";
import { tidyText } from "../../text/html.js";
import { movedPageStarts } from "../../text/pages.js";
import { textOf } from "../document.js";
import { isGarbled } from "../garbled.js";
import type { WorkFile } from "./files.js";
import { type Finding, MOST_ITEMS, TITLE_LENGTH } from "./finding.js";
import { type Section, sectionsOf } from "./sections.js";

const FRONT_MATTER_WITHIN = 16_000;
const DATE_FIELD =
  /^["']?(?:date|created|published|date[ _]created|created_at)["']? *[:：=] *["']?([^"'\r\n]+)/im;
const DAY =
  /(?<!\d)(?:\d{4}[-_./年]\d\d?[-_./月]\d\d?|20\d\d[01]\d[0-3]\d|\d\d? [a-z]{3,9},? \d{4})(?!\d)|\b[a-z]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4}/i;
const CLOCK = /(?<![\d:])\d\d?[:：]\d\d(?:[:：]\d\d)?(?: ?[ap]m\b)?/i;

/** `place` is its folders and its name, from the top of its vault. */
export type NoteFile = WorkFile & { place: string[] };

export type Note = Omit<Screened, "text"> & { findings: Finding[] };

/** What one file says, without what is private in it. */
export async function noteIn(
  file: NoteFile,
  content: Uint8Array,
  env: Environment,
  timezone: string,
): Promise<Note> {
  const bytes = Buffer.from(content);
  const saved = textOf({ bytes, contentType: "" }).replace(/\r\n?/g, "\n");
  if (saved.includes("\0")) throw new Blocked("ops-log-not-text", { address: file.path });
  if (isGarbled(saved, bytes)) throw new Blocked("not-utf8", { name: file.path });

  return noteOfText(file, saved, env, timezone);
}

/**
 * A PDF among notes is usually somebody else's paper, so it becomes one item that is not the owner's.
 * A Word file is read as a note.
 */
export async function noteOfDocument(
  file: NoteFile,
  read: DocumentText,
  env: Environment,
  timezone: string,
): Promise<Note> {
  if (!read.page_starts) return noteOfText(file, read.text, env, timezone);
  const { text, whose: _whose, ...leftOut } = await screenNote(read.text, file.place, env);
  const paper: Finding = {
    names: [`clipping ${file.name}`],
    note: noteAt(file.name),
    clipped: { url: null },
    source: "",
    title: clip(text.includes(read.title) && read.title ? read.title : titleFrom(text), TITLE_LENGTH),
    text: tidyText(text),
    page_starts: movedPageStarts(read.page_starts, read.text, text),
    author: null,
    published_at: new Date(file.modified).toISOString(),
  };
  return { ...leftOut, findings: paper.text === "" ? [] : [paper] };
}

async function noteOfText(file: NoteFile, saved: string, env: Environment, timezone: string): Promise<Note> {
  const { text, whose, ...leftOut } = await screenNote(saved, file.place, env);
  const frontMatter = findFrontMatter(text.slice(0, FRONT_MATTER_WITHIN));
  const end = frontMatter?.end ?? 0;
  const stated = DATE_FIELD.exec(text.slice(0, end))?.[1] ?? "";
  const day = dayIn(stated) ?? dayIn(file.name);
  const date = readDate(stated, timezone) ?? readDate(day, timezone) ?? new Date(file.modified).toISOString();
  const facts = { file, title: frontMatter?.fields.title ?? "", day, date, timezone };
  const sections = sectionsOf(text.slice(end));
  const findings =
    whose.kind === "clipping" ? clippingOf(sections, facts, whose) : findingsOf(sections, facts);
  return { ...leftOut, findings };
}

/** What holds for a whole note. */
type NoteFacts = { file: WorkFile; title: string; day: string | undefined; date: Instant; timezone: string };

/** A stranger's article becomes one item. The owner's name for the file is used as neither its title nor its source. */
function clippingOf(
  sections: readonly Section[],
  { file, title, date }: NoteFacts,
  { url, author }: Extract<Whose, { kind: "clipping" }>,
): Finding[] {
  const text = tidyText(
    sections.map(({ headings, lines }) => [headings.at(-1), ...lines].join("\n")).join("\n"),
  );
  const firstHeading = sections.find(({ headings }) => headings.length > 0)?.headings[0];
  const clipping: Finding = {
    names: [`clipping ${file.name}`],
    note: noteAt(file.name),
    clipped: { url },
    source: url && URL.canParse(url) ? siteNameOf(new URL(url)) : "",
    title: clip(title || firstHeading || "", TITLE_LENGTH),
    text,
    author,
    published_at: date,
  };
  return text === "" ? [] : [clipping];
}

/**
 * A note's file name. The owner also knows a note by its title, so that is added if nothing else says it, as when it
 * stands over other headings only.
 */
function nameOfNote(sections: readonly Section[], stated: string, file: WorkFile): string {
  const titles = sections.map(({ headings, time }) => (time ? undefined : (headings.at(-1) ?? stated)));
  const said = [parse(file.name).name, ...titles];
  const unsaid = [stated, sections[0]?.headings[0]].find((title) => title && !said.includes(title));
  return unsaid ? `${basename(file.name)} · ${clip(unsaid, TITLE_LENGTH)}` : basename(file.name);
}

function findingsOf(all: readonly Section[], { file, title, day, date, timezone }: NoteFacts): Finding[] {
  const findings: Finding[] = [];
  const sections = all
    .map((section) => {
      const text = tidyText(section.lines.join("\n"));
      const place = JSON.stringify([file.name, section.headings, section.time]);
      return { section, text, place, opening: `${place} ${text.split("\n", 1)[0]}` };
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const uses = new Map<string, number>();
  for (const name of sections.flatMap(({ place, opening }) => [place, opening])) {
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }

  const source = nameOfNote(
    sections.map(({ section }) => section),
    title,
    file,
  );
  for (const { section, text, place, opening } of sections) {
    // A section is never named by its position, because one inserted above would take its name and overwrite it.
    const name = [place, opening].find((name) => uses.get(name) === 1) ?? `${place} ${text}`;
    const heading = section.time ? section.lines[0] : section.headings.at(-1);
    findings.push({
      names: [`section ${name}`, `text ${heading} ${text}`],
      note: noteAt(file.name),
      source,
      title: clip(heading || title || parse(file.name).name, TITLE_LENGTH),
      text,
      author: null,
      published_at: dateOf(section, day, timezone) ?? date,
    });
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

export function dayIn(label: string): string | undefined {
  return readDate(DAY.exec(label)?.[0], "UTC")?.slice(0, 10);
}
