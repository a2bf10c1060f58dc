import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "../../src/home/package-path.js";
import { type Labelled, readJsonLines, sharedData } from "../data.js";
import { seeded, shuffled } from "../random.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { COPYDESK, groupsIn } from "../topics/command.js";
import { bCubed } from "../topics/score.js";
import { madeUpItems } from "./made-up.js";

type Process = { output: string; seconds: number; megabytes: number };
type Grouping = { seconds: number; groups: number[] };

const RUNS = 5;
const GROWTH_RUNS = 2;
const script = (name: string): string => packagePath("bench/scale", name);

function findPython(): string {
  const python = ["python3", "/usr/bin/python3"].find(
    (command) => spawnSync(command, ["-c", "import sklearn"]).status === 0,
  );
  if (python) return python;
  console.error(
    "This benchmark needs Python 3 with scikit-learn. On Debian: apt-get install python3-sklearn",
  );
  process.exit(2);
}

function measure(python: string, ...command: string[]): Process {
  const options = { encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  return JSON.parse(execFileSync(python, [script("measure.py"), ...command], options));
}

/** Other work on the machine can only slow a run, so the fastest is the truest. */
function fastest<Run extends { seconds: number }>(runs: Run[]): Run {
  return runs.reduce((a, b) => (b.seconds < a.seconds ? b : a));
}

function groupAlone(path: string): Grouping {
  return JSON.parse(execFileSync(process.execPath, [script("grouping.mjs"), path], { encoding: "utf8" }));
}

/** The two sides take turns, so that a busy spell falls on both. */
function race(python: string, path: string, runs: number) {
  const tools = dirname(sharedData("..", "tools", "baseline_topics.py"));
  const turns = Array.from({ length: runs }, () => ({
    baseline: measure(python, python, "-B", script("baseline.py"), tools, path),
    command: measure(python, process.execPath, COPYDESK, "group", path),
    alone: groupAlone(path),
  }));
  return {
    theirs: {
      whole: fastest(turns.map(({ baseline }) => baseline)),
      alone: fastest(turns.map(({ baseline }): Grouping => JSON.parse(baseline.output))),
    },
    ours: {
      whole: fastest(turns.map(({ command }) => command)),
      alone: fastest(turns.map(({ alone }) => alone)),
    },
  };
}

function secondsToGroup(rows: readonly Labelled[]): number {
  const folder = mkdtempSync(join(tmpdir(), "copydesk-scale-"));
  try {
    const path = join(folder, "items.jsonl");
    writeFileSync(path, rows.map((row) => JSON.stringify(row)).join("\n"));
    return fastest(Array.from({ length: GROWTH_RUNS }, () => groupAlone(path))).seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function worstGrowth(real: readonly Labelled[], seed: number): number {
  const random = seeded(seed);
  const pairs = [
    { name: "gnews-ts", few: shuffled(real, random).slice(0, Math.round(real.length / 10)), many: real },
    { name: "made up", few: madeUpItems(real.length, random), many: madeUpItems(real.length * 10, random) },
  ];
  const results = pairs.map(({ name, few, many }) => {
    const [before, after] = [secondsToGroup(few), secondsToGroup(many)];
    return {
      row: [name, few.length, before.toFixed(2), many.length, after.toFixed(2)],
      growth: after / before,
    };
  });
  printTable(
    ["texts", "items", "seconds", "items", "seconds", "growth"],
    results.map(({ row, growth }) => [...row, growth.toFixed(1)]),
  );
  return Math.max(...results.map(({ growth }) => growth));
}

export const scale: Benchmark = async ({ seed, runs = RUNS }) => {
  const path = sharedData("topics", "gnews-ts.jsonl");
  const rows = readJsonLines<Labelled>(path);
  const labels = rows.map(({ label }) => label);
  const { theirs, ours } = race(findPython(), path, runs);
  const f1 = bCubed(labels, groupsIn(ours.whole.output)).f1;
  const speedups = {
    alone: theirs.alone.seconds / ours.alone.seconds,
    whole: theirs.whole.seconds / ours.whole.seconds,
  };
  const memoryRatio = ours.whole.megabytes / theirs.whole.megabytes;
  const fixed = (...values: number[]): string[] => values.map((value) => value.toFixed(2));
  printTable(
    ["", "scikit-learn", "Copydesk", "ratio"],
    [
      ["seconds, grouping alone", ...fixed(theirs.alone.seconds, ours.alone.seconds, speedups.alone)],
      ["seconds, whole process", ...fixed(theirs.whole.seconds, ours.whole.seconds, speedups.whole)],
      ["peak megabytes", ...fixed(theirs.whole.megabytes, ours.whole.megabytes, memoryRatio)],
      ["F1", bCubed(labels, theirs.alone.groups).f1.toFixed(3), f1.toFixed(3)],
    ],
  );
  return [
    atLeast("speedup", Math.min(speedups.alone, speedups.whole), 4),
    atMost("memory_ratio", memoryRatio, 0.5),
    atLeast("f1", f1, 0.92),
    atMost("growth", worstGrowth(rows, seed), 15),
  ];
};
