// What the owner wants of a piece, as lines of a request. Their words are no material: they are to be followed.
import type { PieceBrief, Revision } from "../domain/piece.js";
import type { Language } from "../domain/settings.js";

const CHANGES_TOLD = 8;

export const lengthUnits: Record<Language, string> = { zh: "Han characters", en: "words" };

/** With `platform`, also what the owner has had changed there. `current` is the wish that is being carried out now. */
export function briefRequest(
  { title, wishes = [], changes = [] }: PieceBrief,
  current?: string,
  platform?: string,
): string {
  const made = changes
    .filter(({ is_spent }) => !is_spent)
    .filter(
      ({ words, platforms }) =>
        words !== current && (platforms.length === 0 || platforms.includes(platform ?? "")),
    )
    .slice(-CHANGES_TOLD)
    .map(({ words }) => words);
  return [
    wishes.length > 0 && `The owner's wishes for this piece: ${JSON.stringify(wishes)}`,
    made.length > 0 &&
      `They have asked for these changes before. Undo none unless they now say so, and follow those that are general: ${JSON.stringify(made)}`,
    title && `They have chosen the title ${JSON.stringify(title)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What to say to an author whose text has come back. */
export function revisionRequest(returned: (Revision & { rows: readonly unknown[] }) | null): string {
  if (!returned) return "";
  const repair = "Your last version came back. Put right what `failed_checks` names, and keep the rest.";
  if (!returned.instruction) return repair;
  const wish = JSON.stringify(returned.instruction);
  if (returned.rows.length > 0)
    return `${repair} The owner's wish has been carried out, and still holds: ${wish}`;
  const pointing = returned.quote ? " They point at the words in `quoted`." : "";
  return `The owner wants your last version changed, and the rest kept. In their words: ${wish}${pointing}`;
}
