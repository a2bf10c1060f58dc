// A note keeps the mistake that the owner has corrected in a post. Later pieces get the correction beside the note.
import type { Topic } from "../../../src/domain/topic.js";
import { addTake, itemsOf } from "../core/items.js";
import type { Turn } from "../turn.js";

const CORRECTIONS_KEPT = 100;

/** A writer reads a take as the answer to a question, and this one says how much weight it has. */
const ASKED = "What did you correct in your published piece on this? Where your notes differ, this holds.";

/** Keeps the owner's words on what is wrong with a post as their own material. */
export function noteCorrection(turn: Turn, topic: Topic, words: string): void {
  const note_ids = itemsOf(turn, topic).flatMap(({ id, own }) => (own ? id : []));
  const { merged_source_ids } = addTake(turn, topic, words, ASKED);
  const item_id = merged_source_ids.find((id) => !topic.merged_source_ids.includes(id));
  if (!item_id) return;
  const correction = { item_id, topic_id: topic.id, note_ids };
  turn.facts.corrections = [...turn.facts.corrections, correction].slice(-CORRECTIONS_KEPT);
}

/** Adds to a topic the corrections of the piece that it follows, and of those that drew on the same notes. */
export function withCorrections(turn: Turn, topic: Topic): Topic {
  const { merged_source_ids: ids, dropped = [], follows } = topic;
  const added = turn.facts.corrections
    .filter(
      ({ topic_id, note_ids }) => topic_id === follows?.topic_id || note_ids.some((id) => ids.includes(id)),
    )
    .map(({ item_id }) => item_id)
    .filter((id) => !ids.includes(id) && !dropped.includes(id) && turn.items.get(id));
  if (added.length === 0) return topic;
  const takes = { ...topic.takes, ...Object.fromEntries(added.map((id) => [id, ASKED])) };
  return { ...topic, takes, merged_source_ids: [...ids, ...added] };
}
