// New terms such as 智能体 are in no dictionary. They are learnt wherever one stands beside its English.
import type { LearntTerms } from "../../domain/glossary.js";
import type { Memory } from "../../domain/settings.js";
import { isUnspaced, runsOf } from "../words.js";
import {
  type Glossary,
  isGrammar,
  isInDictionary,
  LONGEST_WORD,
  NO_GLOSSARY,
  type Sense,
  wordsIn,
} from "./dictionary.js";

type Pair = [chinese: string, english: Sense];

const LONGEST = { chinese: LONGEST_WORD, english: 3 };
const SHORTEST_IN_TEXT = 3;
const MOST_TERMS = 500;
const MOST_SENSES = 3;

const CHINESE = "\\p{sc=Han}{2,16}";
const ENGLISH = "[A-Za-z][A-Za-z -]{1,40}";
/** 智能体（agent）, 智能体 = agent, and the same the other way round. */
const CHINESE_FIRST = new RegExp(`(${CHINESE}) ?(?:\\((${ENGLISH})\\)|= ?(${ENGLISH}))`, "gu");
const ENGLISH_FIRST = new RegExp(`^[-* ]*(${ENGLISH}) ?(?:\\((${CHINESE})\\)|= ?(${CHINESE}))`, "gmu");

function isNewTerm([chinese, english]: Pair): boolean {
  const fits = chinese.length <= LONGEST.chinese && english.length > 0 && english.length <= LONGEST.english;
  return fits && chinese.length > 1 && !isInDictionary(chinese);
}

/** What is left of a pair once the words at its ends that the dictionary confirms are gone: 智能体记忆 less 记忆. */
function unexplained([chinese, english]: Pair): Pair {
  const words = wordsIn(chinese, NO_GLOSSARY);
  let left = english;
  for (const end of [0, -1]) {
    const { word = "", senses = [] } = words.at(end) ?? {};
    const sense = senses.find((one) => one.every((part) => left.includes(part)));
    if (!sense || word.length < 2) continue;
    words.splice(end, 1);
    left = left.filter((part) => !sense.includes(part));
  }
  return [words.map(({ word }) => word).join(""), left];
}

function isPartlyConfirmed(pair: Pair): boolean {
  return unexplained(pair)[0] !== pair[0];
}

function termsOf(pair: Pair): Pair[] {
  return [isPartlyConfirmed(pair) ? unexplained(pair) : pair].filter(isNewTerm);
}

function apart(list: readonly string[]): { chinese: string[]; english: Sense[] } {
  const terms = list.map(runsOf).filter(({ length }) => length > 0);
  return {
    chinese: terms.filter((runs) => runs.length === 1 && runs.every(isUnspaced)).flat(),
    english: terms.filter((runs) => !runs.some(isUnspaced)),
  };
}

function confirmedPairs({ chinese, english }: ReturnType<typeof apart>): Pair[] {
  return chinese.flatMap((term) => english.map((sense): Pair => [term, sense])).filter(isPartlyConfirmed);
}

/** The terms in a list of subjects that a model has given in both languages, such as `智能体, agent, 缓存, cache`. */
export function termsInList(list: readonly string[]): Pair[] {
  const sides = apart(list);
  if (sides.english.length === 0) return [];
  const confirmed = confirmedPairs(sides);
  const chinese = sides.chinese.filter((term) => !confirmed.some(([one]) => one === term));
  const english = sides.english.filter((sense) => !confirmed.some(([, one]) => one === sense));
  const unknown = chinese.filter((term) => !isInDictionary(term));
  // Either both languages name the subjects in one order, or all name one subject.
  const inOrder = chinese.map((term, at): Pair => [term, english[at] ?? []]);
  const isOneSubject = unknown.length === 1 && chinese.length === 1 && english.length <= 2;
  const ofOne = isOneSubject ? english.map((sense): Pair => [unknown[0] ?? "", sense]) : [];
  return [...confirmed, ...(chinese.length === english.length ? inOrder : ofOne)].flatMap(termsOf);
}

/** In running text nothing marks where a term begins, so it is the fewest words that the dictionary lacks as one. */
function termEnding(run: string): string {
  let term = "";
  for (const { word } of wordsIn(run, NO_GLOSSARY).reverse()) {
    if (term.length >= SHORTEST_IN_TEXT || isGrammar(word)) break;
    term = word + term;
  }
  return term;
}

/** The terms that the owner has glossed in a text. */
export function termsInText(text: string): Pair[] {
  if (!/\p{sc=Han}/u.test(text)) return [];
  const plain = text.normalize("NFKC");
  const pairs = [
    ...Array.from(plain.matchAll(CHINESE_FIRST), ([, chinese = "", ...english]) => [
      chinese,
      english.join(""),
    ]),
    ...Array.from(plain.matchAll(ENGLISH_FIRST), ([, english = "", ...chinese]) => [
      chinese.join(""),
      english,
    ]),
  ];
  return pairs.flatMap(([chinese = "", english = ""]) =>
    termsOf([termEnding(runsOf(chinese).join("")), runsOf(english)]),
  );
}

/** A line of memory may list different subjects, as in "Rust, 智能体". So a pair must be confirmed, or be the whole line. */
function termsInMemory(line: string): Pair[] {
  const parts = line.replace(/^[\s*-]+/, "").split(/[,，、/／;；]/);
  const isBarePair = parts.length === 2 && !/[A-Z:：#]/.test(line);
  const sides = apart(parts.map((part) => part.replace(/^.*[:：]/, "")));
  return [
    ...termsInText(line),
    ...(isBarePair ? termsInList(parts) : confirmedPairs(sides).flatMap(termsOf)),
  ];
}

/** The newest sense comes first, and the oldest terms make room. */
export function withTerms(learnt: LearntTerms, pairs: readonly Pair[]): LearntTerms {
  const terms = new Map(learnt);
  for (const [chinese, sense] of pairs) {
    const others = (terms.get(chinese) ?? []).filter((one) => one.join() !== sense.join());
    terms.delete(chinese);
    terms.set(chinese, [sense, ...others].slice(0, MOST_SENSES));
  }
  return [...terms].slice(-MOST_TERMS);
}

/** What the memory files teach is read from them each time, so that a changed line changes it. */
export function glossaryOf(learnt: LearntTerms, { user, memory }: Memory): Glossary {
  const lines = `${user}\n${memory}`
    .split(/[\r\n]/)
    .filter((line) => /[a-z]/i.test(line) && /\p{sc=Han}/u.test(line));
  return new Map(withTerms(learnt, lines.flatMap(termsInMemory)));
}
