// The terms that the desk has learnt in both languages, from the model's lists and the owner's own glosses.
import type { LearntTerms } from "../../../src/domain/glossary.js";
import type { Wish } from "../../../src/domain/wish.js";
import { glossaryOf, termsInList, withTerms } from "../../../src/text/dictionary/learning.js";
import type { Turn } from "../turn.js";

export function learnFromList(turn: Turn, list: readonly string[]): void {
  turn.facts.learnt_terms = withTerms(turn.facts.learnt_terms, termsInList(list));
}

/** The model names a search's terms, and a line of the focus, in both languages. What is to be forgotten teaches nothing. */
export function learnFromWish(turn: Turn, { do: name, key, terms, text }: Wish): void {
  if (name === "remember" && (key === "focus" || key === "avoid"))
    learnFromList(turn, text.split(/[,，、;；]/));
  else if (name !== "forget") learnFromList(turn, terms);
}

/** With those that the memory files teach. */
export function termsKnown(turn: Turn): LearntTerms {
  return [...glossaryOf(turn.facts.learnt_terms, turn.situation.memory)];
}
