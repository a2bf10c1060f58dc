import type { Assignment } from "../../src/domain/assignment.js";
import type { CollectedItem, Item } from "../../src/domain/item.js";
import { formats } from "../../src/domain/jobs.js";
import { type NotesRead, noteAt } from "../../src/domain/notes.js";
import type { KnownKey } from "../../src/domain/records.js";
import { isOwnMaterial } from "../../src/domain/source.js";
import { readItems, readKnownKeys, readNotesOf } from "../../src/store/items.js";
import { readSources } from "../../src/store/sources.js";
import type { Db } from "../../src/store/tables.js";
import type { Event } from "./event.js";
import { keysOfAdditions } from "./flow/notes.js";

/** Tells the stored items about which a reading has nothing to say. */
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

async function idsAtStake(db: Db, event: Event, reporting: Assignment | undefined): Promise<string[]> {
  if (event.kind === "report" && event.report.outcome.kind === "done" && reporting?.subject.source_id) {
    const notes = formats.collection.pick({ notes: true }).safeParse(event.report.outcome.output).data?.notes;
    const isUnread = notes ? unreadIn(notes) : () => true;
    const stored = notes ? await readNotesOf(db, reporting.subject.source_id) : [];
    // Format 003 did not say which file a past post stands in, and every post is read once more after it.
    const isOldPost = (note: Item["note"]): boolean => !note && reporting.worker === "collector-history";
    return stored.filter((item) => isOldPost(item.note) || !isUnread(item)).map(({ id }) => id);
  }
  const intent = event.kind === "intent" ? event.intent : undefined;
  if (intent?.type === "clear-source" || (intent?.type === "set-source" && intent.state === "removed")) {
    const [source] = await readSources(db, intent.source_id);
    return source && isOwnMaterial(source) ? (await readNotesOf(db, source.id)).map(({ id }) => id) : [];
  }
  const [item] = intent?.type === "forget-note" ? await readItems(db, [intent.item_id]) : [];
  if (!item?.note || item.source_id === null) return item ? [item.id] : [];
  return (await readNotesOf(db, item.source_id)).filter(({ note }) => note === item.note).map(({ id }) => id);
}

/** The owner's stored material that this event may change or take back. */
export async function notesAtStake(db: Db, event: Event, reporting: Assignment | undefined): Promise<Item[]> {
  return readItems(db, await idsAtStake(db, event, reporting));
}

/** The stored copies of what has been read again, and the additions to them that are known. */
export async function readAgain(
  db: Db,
  brought: readonly CollectedItem[],
  atStake: readonly Item[],
): Promise<{ items: Item[]; known_keys: KnownKey[] }> {
  const items = await readItems(
    db,
    brought.map(({ id }) => id),
  );
  const closed = new Set(atStake.filter(({ status }) => status !== "raw").map(({ id }) => id));
  const additions = keysOfAdditions(brought.filter(({ id }) => closed.has(id)));
  return { items, known_keys: await readKnownKeys(db, additions, { orPruned: true }) };
}
