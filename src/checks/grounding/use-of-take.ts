import type { Draft } from "../../domain/draft.js";
import { type Item, isTake } from "../../domain/item.js";
import { wordsOf } from "../../text/words.js";

/** Fewer words in common with the owner's take may be no more than the same subject. */
const LEAST_WORDS_OF_TAKE = 3;

/**
 * Whether a draft rests on what the owner said of its topic. It is `used` if a point cites that, and `stated` if only the
 * draft's title or judgement is in their words.
 */
export function useOfTake(sources: readonly Item[], draft: Draft): "used" | "stated" | "unused" | "none" {
  const takes = sources.filter(isTake);
  if (takes.length === 0) return "none";
  if (draft.article || draft.points.some(({ source_id }) => takes.some(({ id }) => id === source_id)))
    return "used";
  const theirs = new Set(takes.flatMap(({ text }) => wordsOf(text)));
  const isTheirs = (text: string): boolean => {
    const words = wordsOf(text);
    const shared = words.filter((word) => theirs.has(word)).length;
    return shared >= LEAST_WORDS_OF_TAKE && 3 * shared >= words.length;
  };
  if ([draft.title, draft.judgement].some(isTheirs)) return "stated";
  // What the owner said may have been only a request, with their view in the notes.
  const restsOnNotes = sources.some(
    ({ id, own }) => own && draft.points.some(({ source_id }) => source_id === id),
  );
  return restsOnNotes ? "none" : "unused";
}
