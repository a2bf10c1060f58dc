import { overlap, withoutLinks, wordsOf } from "../words.js";
import { addTo } from "./lists.js";

export type Opening = { title: string; text: string };

/** `key` is what stays the same wherever a site repeats the passage. */
type Passage = { key: string; wording: string };

const READABLE = /[\p{L}\p{N}]/u;
const NUMBERED = /\d\s*$/;
const PASSAGE_END = /[\n|｜:：。！？!?[\]【】]|\.\s|\s[-–—·]\s/;
/** Handles and counts are the blanks that a site fills in: "submitted by /u/ann", "Points: 12". */
const BLANKS = /(?:\bu\/|@)[\w-]+|\d+/g;
const MIN_REPEATS = 4;
const RELATED = 0.12;
const TEXTS_COMPARED = 20;

/**
 * Leaves out footers, bylines and title tags. A wire story's lead is repeated too, so repetition alone proves
 * nothing: a passage is boilerplate when it recurs under titles that have nothing else in common.
 */
export function withoutBoilerplate(openings: readonly Opening[]): Opening[] {
  const split = openings.map(({ title, text }) => ({ title: passagesOf(title), text: passagesOf(text) }));
  // A whole title is what its text is about, however many others bear it.
  const tags = boilerplateOf(
    split.map(({ title }) => ({ rest: title, suspects: title.length > 1 ? title : [] })),
  );
  // Unless it only counts a series, as "Daily note 214" does over texts that have nothing in common.
  const series = boilerplateOf(
    split.map(({ title, text }) => ({
      rest: text,
      suspects: title.filter(({ wording }) => NUMBERED.test(wording)),
    })),
  );
  // Tags go first, or they would make all of a site's titles look related.
  const labels = new Set([...tags, ...series]);
  const untagged = split.map(({ title, text }) => ({ title: outside(title, labels), text }));
  const footers = boilerplateOf(untagged.map(({ title, text }) => ({ rest: title, suspects: text })));
  return untagged.map(({ title, text }) => ({
    title: joined(title),
    text: joined(outside(text, footers)),
  }));
}

/** The suspects that recur, though the `rest` that goes with them is unrelated from one text to the next. */
function boilerplateOf(texts: { rest: Passage[]; suspects: Passage[] }[]): Set<string> {
  const restsByPassage = new Map<string, Passage[][]>();
  for (const { rest, suspects } of texts) {
    for (const { key } of suspects) {
      if (restsByPassage.get(key)?.at(-1) !== rest) addTo(restsByPassage, key, rest);
    }
  }
  const boilerplate = new Set<string>();
  for (const [key, rests] of restsByPassage) {
    if (rests.length >= MIN_REPEATS && areUnrelated(rests, key)) boilerplate.add(key);
  }
  return boilerplate;
}

function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const wording of withoutLinks(text).split(PASSAGE_END)) {
    if (READABLE.test(wording)) passages.push({ key: wording.replace(BLANKS, "").trim(), wording });
  }
  return passages;
}

function outside(passages: Passage[], unwanted: ReadonlySet<string>): Passage[] {
  return passages.filter(({ key }) => !unwanted.has(key));
}

function joined(passages: Passage[]): string {
  return passages.map(({ wording }) => wording).join("\n");
}

function areUnrelated(texts: Passage[][], sharedPassage: string): boolean {
  const shared = new Set([sharedPassage]);
  const [first, ...rest] = texts
    .slice(0, TEXTS_COMPARED)
    .map((text) => new Set(wordsOf(joined(outside(text, shared)))))
    .filter((words) => words.size > 0);
  if (!first || rest.length === 0) return false;
  const total = rest.reduce((sum, words, at) => sum + overlap(words, rest[at - 1] ?? first), 0);
  return total / rest.length < RELATED;
}
