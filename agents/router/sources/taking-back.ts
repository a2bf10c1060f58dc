import type { Item } from "../../../src/domain/item.js";
import type { Phrase } from "../../../src/domain/message.js";
import type { Loss } from "../../../src/domain/notes.js";
import { keysOfForgotten } from "../../../src/privacy/forgotten.js";
import { itemsNamed } from "../core/items.js";
import type { Turn } from "../turn.js";

export function wholeLoss(id: string): Loss {
  return { id, isGone: true, lost: [], words: [], mayBeHidden: false };
}

/** Reads in full those of a source's stored items that `isChosen` accepts. */
export function storedNotes(
  turn: Turn,
  sourceId: number,
  isChosen: (item: Pick<Item, "note" | "source">) => boolean,
): Item[] {
  const ids = turn
    .read("items_of", sourceId)
    .filter(isChosen)
    .map(({ id }) => id);
  return itemsNamed(turn, ids);
}

/** The item, and the other sections of its file. */
export function sectionsBeside(turn: Turn, item: Item): Item[] {
  if (!item.note || item.source_id === null) return [item];
  return storedNotes(turn, item.source_id, ({ note }) => note === item.note);
}

/**
 * Takes the owner's material out of the desk. What was made of it goes in the same turn, and the store erases the
 * copies. A `forGood` item stays out even while its file still holds it.
 */
export function takeBack(
  turn: Turn,
  losses: readonly Loss[],
  opening: Phrase | null,
  { forGood = false } = {},
): void {
  if (losses.length === 0) return;
  turn.takenBack = { losses, opening };
  const item_ids = losses.filter(({ isGone }) => isGone).map(({ id }) => id);
  const inFiles = forGood
    ? item_ids.flatMap((id) => turn.items.get(id) ?? []).filter(({ note }) => note)
    : [];
  turn.facts.learnt_terms = turn.facts.learnt_terms.filter(([, , id = ""]) => !item_ids.includes(id));
  const keep_out = inFiles.flatMap(({ text }) => keysOfForgotten(text));
  turn.out.erasing = { item_ids, topic_ids: [], for_good: forGood, keep_out };
}
