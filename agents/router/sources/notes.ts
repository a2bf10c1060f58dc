import type { CollectedItem, Item } from "../../../src/domain/item.js";
import type { Phrase } from "../../../src/domain/message.js";
import {
  digestOf,
  digestOfLine,
  digestOfSection,
  type Loss,
  linesOf,
  type NotesRead,
  noteAt,
} from "../../../src/domain/notes.js";
import type { Source } from "../../../src/domain/source.js";
import { keysOfForgotten, withoutForgotten } from "../../../src/privacy/forgotten.js";
import { movedPageStarts } from "../../../src/text/pages.js";
import { addedParagraphs, droppedWords, likenessAmong } from "../../../src/text/paragraphs.js";
import { admit, itemOfMessage, keyOfMessage, rewriteItem } from "../core/items.js";
import type { Turn } from "../turn.js";
import { storedNotes, takeBack, wholeLoss } from "./taking-back.js";

/** An item whose section cannot be found stays only while this share of its text still stands somewhere. */
const ENOUGH_STANDING = 0.5;
/** A new section that is at least this similar to a vanished one counts as the same section, moved and edited. */
const SAME_SECTION = 0.6;
const MOST_LISTS_NAMED = 5;

/** For the digest of each section and line that the notes still hold, the file that holds it. */
type Standing = Map<string, NotesRead["read"][number]>;

function keyOfAddition(id: string, paragraph: string): string {
  return keyOfMessage(`${id} ${paragraph}`);
}

/** The keys under which the additions to these notes would have been stored. */
function keysOfAdditions(notes: readonly CollectedItem[]): string[] {
  return notes.flatMap(({ id, text }) => text.split(/\n+/).map((paragraph) => keyOfAddition(id, paragraph)));
}

function keepLines(text: string, stays: (line: string) => boolean): string {
  const kept = text.split("\n").filter((line) => line.trim() === "" || stays(line));
  return kept
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/**
 * Applies an edit to a stored note. A raw note is simply replaced. For a note that has been reviewed, the added
 * paragraphs become a new item, so that the next review sees them.
 */
function afterEdit(
  stored: Item,
  edited: CollectedItem,
  isKnown: (key: string, paragraph: string) => boolean,
): { now: Item; additions: CollectedItem[] } {
  const { title, source, note, url, author, page_starts = null } = edited;
  const added =
    stored.status === "raw" || !stored.own || stored.posted ? [] : addedParagraphs(stored.text, edited.text);
  const isAdded = new Set(added);
  const text = added.length > 0 ? keepLines(edited.text, (line) => !isAdded.has(line)) : edited.text;
  const now = { ...stored, title, source, note, url, author, text, page_starts };

  // Each paragraph has its own key, so that one which was added by an earlier edit is not added again.
  const unknown = added.filter((paragraph) => !isKnown(keyOfAddition(edited.id, paragraph), paragraph));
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
    page_starts: stored.page_starts && movedPageStarts(stored.page_starts, stored.text, text),
    title: homeOf(stored.title) ? stored.title : "",
    text: text.length >= stored.text.length * ENOUGH_STANDING ? text : "",
  };
}

/** A renamed note keeps its item's id, so a new file under the old name needs another. */
function withFreeId(turn: Turn, section: CollectedItem): CollectedItem {
  const holder = turn.items.get(section.id);
  if (!holder?.note || holder.note === section.note) return section;
  const key = section.keys.slice(1)[0] ?? keyOfMessage(`${section.note} ${section.text}`);
  return { ...section, id: itemOfMessage("", key).id, keys: [key] };
}

/** Matches each stored item with the section that it has become: by id, else by equal text, else by likeness. */
function successors(
  turn: Turn,
  atStake: readonly Item[],
  sections: readonly CollectedItem[],
): Map<string, CollectedItem> {
  turn.items.lookUp(sections.map(({ id }) => id));
  const found = new Map<string, CollectedItem>();
  const unclaimed = new Set(sections.filter(({ id }) => !turn.items.get(id)));
  function claim(find: (stored: Item) => CollectedItem | undefined): void {
    for (const stored of atStake.filter(({ id }) => !found.has(id))) {
      const section = find(stored);
      if (section && stored.own === (section.own ?? true) && unclaimed.delete(section))
        found.set(stored.id, section);
    }
  }

  const ids = new Set(atStake.map(({ id }) => id));
  for (const section of sections.filter(({ id }) => ids.has(id))) found.set(section.id, section);
  const byText = new Map([...unclaimed].map((section) => [section.text, section]));
  claim(({ text }) => byText.get(text));
  if (found.size < atStake.length) {
    const mostLike = likenessAmong(unclaimed, SAME_SECTION);
    claim(({ text }) => mostLike(text));
  }
  return found;
}

function lossOf(stored: Item, now: Item, markedFiles: ReadonlySet<string>): Loss {
  const lost = addedParagraphs(now.text, stored.text);
  const isCut = lost.length > 0 || droppedWords(now.text, stored.text).length === 0;
  return {
    id: stored.id,
    isGone: false,
    lost,
    words: droppedWords(stored.text, now.text),
    mayBeHidden: isCut && markedFiles.has(now.note ?? ""),
  };
}

/** Brings the stored notes into line with their files. Returns the new sections, and what the stored ones have lost. */
function reconcile(
  turn: Turn,
  atStake: readonly Item[],
  arrived: readonly CollectedItem[],
  { read }: NotesRead,
): { fresh: CollectedItem[]; losses: Loss[] } {
  const standing: Standing = new Map(
    read.flatMap((file) => file.digests.split(" ").map((digest) => [digest, file])),
  );
  const markedFiles = new Set(read.filter(({ is_private }) => is_private).map(({ note }) => note));
  const closed = new Set(atStake.filter(({ status }) => status !== "raw").map(({ id }) => id));
  const additions = keysOfAdditions(arrived.filter(({ id }) => closed.has(id)));
  const known = new Set(turn.read("known_keys", additions, true).map(({ key }) => key));
  const storedLines = new Set(atStake.flatMap(({ text }) => linesOf(text)));
  const isKnown = (key: string, paragraph: string): boolean => known.has(key) || storedLines.has(paragraph);
  const sections = arrived.map((section) => withFreeId(turn, section));
  const successorOf = successors(turn, atStake, sections);
  const claimed = new Set(successorOf.values());
  const fresh = sections.filter((section) => !turn.items.get(section.id) && !claimed.has(section));
  const arrivingLines = new Set(fresh.flatMap(({ text }) => linesOf(text)));
  const losses: Loss[] = [];

  for (const stored of atStake) {
    const section = successorOf.get(stored.id);
    const { now, additions } = section
      ? afterEdit(stored, section, isKnown)
      : { now: whatStands(stored, standing), additions: [] };
    fresh.push(...additions);

    const isSuperseded =
      !section && stored.status === "raw" && linesOf(now.text).every((line) => arrivingLines.has(line));
    if (now.text === "" || isSuperseded) {
      losses.push(wholeLoss(stored.id));
      continue;
    }
    rewriteItem(turn, now);
    if (!now.text.includes(stored.text) || now.title !== stored.title)
      losses.push(lossOf(stored, now, markedFiles));
  }
  return { fresh, losses };
}

/**
 * Removes from the sections what the owner had the desk forget. `keys` identify the removed words in their present
 * form, so that they stay out.
 */
function withoutWhatIsForgotten(
  turn: Turn,
  sections: readonly CollectedItem[],
): { allowed: CollectedItem[]; keys: string[] } {
  const forgotten = new Set(turn.read("forgotten"));
  const known = turn.read(
    "known_keys",
    sections.flatMap(({ keys }) => keys),
    true,
  );
  const keptOut = new Set(known.flatMap(({ key, item_id }) => (item_id ? [] : key)));
  const allowed: CollectedItem[] = [];
  const keys: string[] = [];
  for (const section of sections) {
    const isOut =
      forgotten.size > 0 && !turn.items.get(section.id) && section.keys.some((key) => keptOut.has(key));
    const text = isOut ? "" : withoutForgotten(section.text, forgotten);
    if (text === "") keys.push(...section.keys);
    else allowed.push({ ...section, text });
    if (text !== section.text) {
      const stays = new Set(keysOfForgotten(text));
      keys.push(...keysOfForgotten(isOut ? "" : section.text).filter((key) => !stays.has(key)));
    }
  }
  return { allowed, keys };
}

/** What the owner should hear of a reading of their notes. `source` is as it was before that reading. */
export function linesOnNotes(turn: Turn, source: Source, { counts, credentials }: NotesRead): Phrase[] {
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
  return lines;
}

/** Returns a test for the stored items whose files this reading did not cover. */
function unreadIn({ unread }: NotesRead): (item: Pick<Item, "note" | "source">) => boolean {
  const places = new Set(unread);
  const names = new Set(unread.map((place) => place.split("/").at(-2)));
  return ({ note, source }) => {
    // An item from format 003 knows only its file's name.
    if (note === "") return names.has(noteAt(source).slice(0, -1));
    const steps = note?.split("/").slice(0, -1) ?? [];
    return !note || steps.some((_, depth) => places.has(`${steps.slice(0, depth + 1).join("/")}/`));
  };
}

/** A log's entries outlive their file, unless it has become private. */
function entriesMadePrivate(turn: Turn, { id }: Source, { private_logs = [] }: NotesRead): Loss[] {
  if (private_logs.length === 0) return [];
  const names = new Set(private_logs);
  return turn
    .read("items_of", id)
    .filter(({ note, source }) => !note && names.has(digestOf(source)))
    .map((entry) => wholeLoss(entry.id));
}

/** Takes in a reading of the owner's notes, logs and commits. */
export function admitOwnWork(
  turn: Turn,
  source: Source,
  collected: readonly CollectedItem[],
  notes: NotesRead | undefined,
): Item[] {
  const { posted = false } = turn.traitsOf(source);
  turn.items.lookUp(collected.map(({ id }) => id));
  const records = collected.filter(({ note }) => !note);
  for (const { id, text } of records) {
    // A log entry's text changes when its count does, and is updated until it has been reviewed.
    const stored = turn.items.get(id);
    if (stored?.status === "raw") rewriteItem(turn, { ...stored, text });
  }
  const fresh = records.filter(({ id }) => !turn.items.get(id));
  if (notes) {
    const { allowed, keys } = withoutWhatIsForgotten(
      turn,
      collected.filter(({ note }) => note),
    );
    const isUnread = unreadIn(notes);
    // Format 003 did not store a past post's file. All posts are read again after the upgrade, so these are included.
    const atStake = storedNotes(turn, source.id, (item) => (!item.note && posted) || !isUnread(item));
    const changes = reconcile(turn, atStake, allowed, notes);
    fresh.unshift(...changes.fresh);
    changes.losses.push(...entriesMadePrivate(turn, source, notes));
    const gone = changes.losses.filter(({ isGone }) => isGone).length;
    const isNews = gone > 0 && turn.facts.collection?.requested;
    takeBack(
      turn,
      changes.losses,
      isNews ? { key: "notes-taken-back", values: { title: source.title, count: gone } } : null,
    );
    // The reading itself has carried forgotten words through the store, which must erase their traces again.
    if (keys.length > 0)
      turn.out.erasing = {
        item_ids: [],
        topic_ids: [],
        for_good: false,
        ...turn.out.erasing,
        keep_out: keys,
      };
  }

  const arrival = {
    source_id: source.id,
    handed_over: false,
    dated: !source.handed_over,
    posted,
  };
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
