import { type Labelled, readJsonLines, sharedData } from "../data.js";
import { mean } from "../random.js";
import { atLeast, type Benchmark, printTable } from "../report.js";
import { acrossLanguages } from "./bilingual.js";
import { groupCommand } from "./command.js";
import { bCubed, meanScore, type Score } from "./score.js";

const SETS = ["gnews-t", "gnews-ts", "tweet89", "ecob-en-ts", "ecob-zh-t", "ecob-zh-ts"];
const DAYS = [1, 2, 3, 4, 5];
const TARGET = 0.925;

function scoreOf(rows: readonly Labelled[], groups: readonly number[]): Score {
  const labels = rows.map(({ label }) => label);
  return bCubed(labels, groups);
}

function onDayFiles(set: string): Score {
  const paths = DAYS.map((day) => sharedData("topics", `${set}-day${day}.jsonl`));
  return meanScore(paths.map((path) => scoreOf(readJsonLines(path), groupCommand(path))));
}

export const topics: Benchmark = async ({ seed }) => {
  const results = SETS.map((set) => ({ set, ...onDayFiles(set) }));
  const columns = ["precision", "recall", "f1"] as const;
  const overall = (column: (typeof columns)[number]): number => mean(results.map((result) => result[column]));
  printTable(
    ["set", "precision", "recall", "F1"],
    [
      ...results.map((result) => [result.set, ...columns.map((column) => result[column].toFixed(3))]),
      ["mean", ...columns.map((column) => overall(column).toFixed(3))],
    ],
  );
  return [atLeast("mean_f1", overall("f1"), TARGET), ...acrossLanguages(seed)];
};
