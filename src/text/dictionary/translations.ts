import { isUnspaced, runsOf } from "../words.js";
import { chineseFor, type Glossary, wordsIn } from "./dictionary.js";

/** One word or phrase of a subject, as written and in the other language. Each way to say it is a list of runs. */
export type Term = { written: string[]; translations: string[][] };

const LONGEST_PHRASE = 3;

function englishTerms(words: readonly string[], glossary: Glossary): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    let written = words.slice(at, at + LONGEST_PHRASE);
    let chinese = chineseFor(written, glossary);
    while (chinese.length === 0 && written.length > 1) {
      written = written.slice(0, -1);
      chinese = chineseFor(written, glossary);
    }
    terms.push({ written, translations: chinese.map((word) => [word]) });
    at += written.length;
  }
  return terms;
}

/** A subject in the other language, term by term. In a Chinese one, Latin words stay as they are. */
export function translated(subject: string, glossary: Glossary): Term[] {
  const runs = runsOf(subject);
  if (!runs.some(isUnspaced)) return englishTerms(runs, glossary);
  return runs.flatMap((run) => {
    if (!isUnspaced(run)) return { written: [run], translations: [] };
    const words = wordsIn(run, glossary).filter(({ word, senses }) => word.length > 1 || senses.length > 0);
    return words.map(({ word, senses }) => ({ written: [word], translations: senses }));
  });
}
