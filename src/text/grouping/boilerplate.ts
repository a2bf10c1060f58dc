import { overlap, withoutLinks, wordsOf } from "../words.js";
import { addTo } from "./lists.js";

export type Opening = { title: string; text: string };

/** A text's words, with those of its site's furniture left out. */
export type Wording = { title: string[]; text: string[] };

type Passage = { key: string; words: string[] };

const PASSAGE_END = /[\n|｜:：。！？!?[\]【】]|\.\s|\s[-–—·]\s/;
/** Handles and counts are the blanks that a site fills in: "submitted by /u/ann", "Points: 12". */
const BLANKS = /(?:\bu\/|@)[\w-]+|\d+/g;
const MIN_REPEATS = 4;
const RELATED_TITLES = 0.12;
const TITLES_COMPARED = 20;

/**
 * Leaves out footers, bylines and title tags. A wire story's lead is repeated too, so repetition alone proves
 * nothing: a passage is boilerplate when it recurs under titles that have nothing else in common.
 */
export function wordsWithoutBoilerplate(openings: readonly Opening[]): Wording[] {
  const split = openings.map(({ title, text }) => ({ title: passagesOf(title), text: passagesOf(text) }));
  // A whole title is what its text is about, however many others bear it.
  const tags = boilerplateOf(split.map(({ title }) => ({ title, suspects: title.length > 1 ? title : [] })));
  // Tags go first, or they would make all of a site's titles look related.
  const untagged = split.map(({ title, text }) => ({ title: outside(title, tags), suspects: text }));
  const footers = boilerplateOf(untagged);
  return untagged.map(({ title, suspects }) => ({
    title: wordsIn(title),
    text: wordsIn(outside(suspects, footers)),
  }));
}

function boilerplateOf(texts: { title: Passage[]; suspects: Passage[] }[]): Set<string> {
  const titlesByPassage = new Map<string, Passage[][]>();
  for (const { title, suspects } of texts) {
    for (const key of new Set(suspects.map(({ key }) => key))) addTo(titlesByPassage, key, title);
  }
  const boilerplate = new Set<string>();
  for (const [key, titles] of titlesByPassage) {
    if (titles.length >= MIN_REPEATS && areUnrelated(titles, key)) boilerplate.add(key);
  }
  return boilerplate;
}

function passagesOf(text: string): Passage[] {
  return withoutLinks(text)
    .split(PASSAGE_END)
    .map((passage) => ({ key: passage.replace(BLANKS, "").trim(), words: wordsOf(passage) }))
    .filter(({ words }) => words.length > 0);
}

function outside(passages: Passage[], unwanted: ReadonlySet<string>): Passage[] {
  return passages.filter(({ key }) => !unwanted.has(key));
}

function wordsIn(passages: Passage[]): string[] {
  const words: string[] = [];
  for (const passage of passages) words.push(...passage.words);
  return words;
}

function areUnrelated(titles: Passage[][], sharedPassage: string): boolean {
  const shared = new Set([sharedPassage]);
  const [first, ...rest] = titles
    .slice(0, TITLES_COMPARED)
    .map((title) => new Set(wordsIn(outside(title, shared))))
    .filter((words) => words.size > 0);
  if (!first || rest.length === 0) return false;
  const total = rest.reduce((sum, words, at) => sum + overlap(words, rest[at - 1] ?? first), 0);
  return total / rest.length < RELATED_TITLES;
}
