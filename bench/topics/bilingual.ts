import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Labelled, readJsonLines, sharedData } from "../data.js";
import { mean, seeded, shuffled } from "../random.js";
import { atLeast, atMost, type Figure, printTable } from "../report.js";
import { groupCommand } from "./command.js";

type Article = { title: string; text: string };
type Pair = { zh: Article; en: Article };

/** People rated each pair from 1, the same story, to 4, unrelated. */
const SAME_STORY = 2;
const UNRELATED = 3.5;

/** All the articles go into one file, in a random order. Gives for each pair whether it came out in one group. */
function merged(pairs: readonly Pair[], seed: number): number[] {
  const folder = mkdtempSync(join(tmpdir(), "copydesk-bilingual-"));
  try {
    const articles = shuffled(
      pairs.flatMap(({ zh, en }) => [zh, en]),
      seeded(seed),
    );
    const path = join(folder, "items.jsonl");
    writeFileSync(
      path,
      articles.map(({ title, text }, id) => JSON.stringify({ id, title, text })).join("\n"),
    );
    const groups = groupCommand(path);
    return pairs.map(({ zh, en }) => Number(groups[articles.indexOf(zh)] === groups[articles.indexOf(en)]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function articleOf(whole: string): Article {
  const [title = "", ...lines] = whole.trim().split("\n");
  return { title, text: lines.join("\n") };
}

export function acrossLanguages(seed: number): Figure[] {
  const articles = readJsonLines<Labelled & { language: string }>(sharedData("bilingual", "ntrex.jsonl"));
  const translations = articles
    .filter(({ language }) => language === "zh")
    .flatMap((zh) => articles.filter((en) => en !== zh && en.label === zh.label).map((en) => ({ zh, en })));
  const rated = readJsonLines<{ zh: string; en: string; overall: number }>(
    sharedData("bilingual", "semeval22.jsonl"),
  );
  const verdicts = merged(
    rated.map(({ zh, en }) => ({ zh: articleOf(zh), en: articleOf(en) })),
    seed,
  );
  const results = {
    translations: merged(translations, seed),
    same_story: verdicts.filter((_, at) => rated[at].overall <= SAME_STORY),
    unrelated: verdicts.filter((_, at) => rated[at].overall >= UNRELATED),
  };
  printTable(
    ["Chinese and English", "pairs", "merged"],
    Object.entries(results).map(([name, pairs]) => [name, pairs.length, pairs.filter(Boolean).length]),
  );
  return [
    atLeast("translations_merged", mean(results.translations), 0.9),
    atLeast("same_story_merged", mean(results.same_story), 0.75),
    atMost("unrelated_merged", mean(results.unrelated), 0.05),
  ];
}
