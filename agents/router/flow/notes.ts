import type { CollectedItem, Item } from "../../../src/domain/item.js";
import type { Phrase } from "../../../src/domain/message.js";
import { digestOfLine, digestOfSection, linesOf, type NotesRead } from "../../../src/domain/notes.js";
import type { Source } from "../../../src/domain/source.js";
import { addedParagraphs } from "../../../src/text/paragraphs.js";
import type { Turn } from "../turn.js";
import { admit, itemOfMessage, keyOfMessage, rewriteItem } from "./items.js";
import { type Loss, takeBack } from "./take-back.js";

/** An item whose section cannot be found stays only while this share of its text still stands somewhere. */
const ENOUGH_STANDING = 0.5;
const MOST_LISTS_NAMED = 5;

type Standing = Map<string, NotesRead["read"][number]>;

function keyOfAddition(id: string, paragraph: string): string {
  return keyOfMessage(`${id} ${paragraph}`);
}

/** The keys under which the additions to these notes would have been stored. */
export function keysOfAdditions(notes: readonly CollectedItem[]): string[] {
  return notes.flatMap(({ id, text }) => text.split(/\n+/).map((paragraph) => keyOfAddition(id, paragraph)));
}

function keepLines(text: string, stays: (line: string) => boolean): string {
  const kept = text.split("\n").filter((line) => line.trim() === "" || stays(line));
  return kept
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** An edit replaces a note that is still raw. Once it has been reviewed, what was added comes in by itself. */
function afterEdit(
  stored: Item,
  edited: CollectedItem,
  known: Set<string>,
): { now: Item; additions: CollectedItem[] } {
  const { title, source, note, url, author } = edited;
  const added = stored.status === "raw" || !stored.own ? [] : addedParagraphs(stored.text, edited.text);
  const isAdded = new Set(added);
  const text = added.length > 0 ? keepLines(edited.text, (line) => !isAdded.has(line)) : edited.text;
  const now = { ...stored, title, source, note, url, author, text };

  // Paragraph by paragraph, so that one which came in after an earlier edit is known by its key.
  const unknown = added.filter((paragraph) => !known.has(keyOfAddition(edited.id, paragraph)));
  const keys = unknown.map((paragraph) => keyOfAddition(edited.id, paragraph));
  const additions = keys[0]
    ? [{ ...itemOfMessage(unknown.join("\n\n"), keys[0]), keys, source, title, note }]
    : [];
  return { now, additions };
}

/** What is left of an item whose section has been renamed, moved, deleted or marked as private. */
function whatStands(stored: Item, standing: Standing): Item {
  const whole = standing.get(digestOfSection(stored));
  if (whole) return { ...stored, note: whole.note };
  const homeOf = (line: string) => standing.get(digestOfLine(line, stored.own));
  const text = keepLines(stored.text, (line) => homeOf(line) !== undefined);
  const [longest = ""] = linesOf(text).sort((a, b) => b.length - a.length);
  return {
    ...stored,
    note: homeOf(longest)?.note,
    title: homeOf(stored.title) ? stored.title : "",
    text: text.length >= stored.text.length * ENOUGH_STANDING ? text : "",
  };
}

/** Makes the stored notes say what their files say now, and gives what is new. */
function putRight(
  turn: Turn,
  sections: readonly CollectedItem[],
  { read }: NotesRead,
): { fresh: CollectedItem[]; losses: Loss[] } {
  const standing: Standing = new Map(
    read.flatMap((file) => file.digests.split(" ").map((digest) => [digest, file])),
  );
  const markedFiles = new Set(read.filter(({ is_private }) => is_private).map(({ note }) => note));
  const known = new Set(turn.records.known_keys.map(({ key }) => key));
  const byId = new Map(sections.map((section) => [section.id, section]));
  const unstored = sections.filter(({ id }) => !turn.items.get(id));
  const byText = new Map(unstored.map((section) => [`${section.own} ${section.text}`, section]));
  const arrivingLines = new Set(unstored.flatMap(({ text }) => linesOf(text)));
  const fresh = new Set(unstored);
  const losses: Loss[] = [];

  for (const stored of turn.records.notes_at_stake) {
    const section = byId.get(stored.id) ?? byText.get(`${stored.own} ${stored.text}`);
    const { now, additions } = section
      ? afterEdit(stored, section, known)
      : { now: whatStands(stored, standing), additions: [] };
    if (section) fresh.delete(section);
    for (const addition of additions) fresh.add(addition);

    const isSuperseded =
      !section && stored.status === "raw" && linesOf(now.text).every((line) => arrivingLines.has(line));
    const isGone = now.text === "" || isSuperseded;
    if (!isGone) rewriteItem(turn, now);
    if (isGone || !now.text.includes(stored.text) || now.title !== stored.title) {
      const lost = isGone ? [] : addedParagraphs(now.text, stored.text);
      losses.push({ id: stored.id, isGone, lost, isMarked: markedFiles.has(now.note ?? "") });
    }
  }
  return { fresh: [...fresh], losses };
}

function reportNotes(turn: Turn, source: Source, { counts, credentials }: NotesRead): void {
  const { taken, in_part, private: marked, not_notes } = counts;
  const lines: Phrase[] = [];
  if (!source.collected_at && taken + marked + not_notes > 0) {
    lines.push({ key: "notes-taken", values: { title: source.title, taken, marked, not_notes } });
    if (in_part > 0) lines.push({ key: "notes-taken-in-part", values: { count: in_part } });
  }
  for (const values of credentials.slice(0, MOST_LISTS_NAMED))
    lines.push({ key: "notes-credentials", values });
  if (credentials.length > MOST_LISTS_NAMED) {
    lines.push({ key: "and-more", values: { count: credentials.length - MOST_LISTS_NAMED } });
  }
  if (!source.collected_at)
    lines.push({ key: turn.situation.models.reviewer ? "notes-go-to-model" : "notes-will-go-to-model" });
  if (lines.length > 0) turn.post({ kind: "notice", lines }, { silent: true });
}

/** Takes in a reading of the owner's notes, logs and commits. */
export function admitOwnWork(
  turn: Turn,
  source: Source,
  collected: readonly CollectedItem[],
  notes: NotesRead | undefined,
): Item[] {
  const records = collected.filter(({ note }) => !note);
  for (const { id, text } of records) {
    // A log entry that has been counted again.
    const stored = turn.items.get(id);
    if (stored?.status === "raw") rewriteItem(turn, { ...stored, text });
  }
  const fresh = records.filter(({ id }) => !turn.items.get(id));
  if (notes) {
    const changes = putRight(
      turn,
      collected.filter(({ note }) => note),
      notes,
    );
    fresh.unshift(...changes.fresh);
    reportNotes(turn, source, notes);
    const gone = changes.losses.filter(({ isGone }) => isGone).length;
    const isNews = gone > 0 && turn.facts.collection?.requested;
    takeBack(
      turn,
      changes.losses,
      isNews ? { key: "notes-taken-back", values: { title: source.title, count: gone } } : null,
    );
  }

  const arrival = { source_id: source.id, handed_over: false, dated: !source.handed_over };
  return [
    ...admit(
      turn,
      fresh.filter(({ own }) => own !== false),
      { ...arrival, own: true },
    ),
    ...admit(
      turn,
      fresh.filter(({ own }) => own === false),
      { ...arrival, own: false },
    ),
  ];
}
