import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "../../src/domain/check.js";
import { packagePath } from "../../src/home/package-path.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { rowsOf } from "./checkers.js";
import { type Kind, kinds } from "./plants.js";
import { growthOf, overSlowest } from "./timing.js";

const POSTS = packagePath("../shared/data/articles");
const LONGEST_POST = "zh-hexo-mq-interview.md";

function read(name: string): string {
  return new TextDecoder().decode(readFileSync(join(POSTS, name))).replaceAll("\r\n", "\n");
}

function countOn(line: number, { codes }: Kind, rows: Row[]): number {
  return rows
    .filter(({ status, finding }) => (status === "fail" || status === "warn") && codes.test(finding.code))
    .flatMap((row) => row.lines ?? [row.line])
    .filter((other) => other === line).length;
}

export const check: Benchmark = async ({ seed, runs = 1 }) => {
  const tallies = kinds.map((kind) => ({ kind, planted: 0, found: 0 }));
  for (const name of readdirSync(POSTS).filter((file) => /^(en|zh)-/.test(file))) {
    const lines = read(name).split("\n");
    const before = await rowsOf(lines.join("\n"));
    for (const tally of tallies) {
      const { kind } = tally;
      const places = kind.places(lines);
      for (let run = 1; run <= runs && places.length > 0; run += 1) {
        const draw = createHash("sha256").update([seed, run, name, kind.name].join()).digest().readUInt32BE();
        const index = places[draw % places.length];
        const planted = kind.plant(lines[index], lines[index + 1] ?? "");
        const line = index + planted.split("\n").length;
        const after = await rowsOf(lines.with(index, planted).join("\n"));
        const earlier = planted.includes("\n") ? 0 : countOn(line, kind, before);
        tally.planted += 1;
        if (countOn(line, kind, after) > earlier) tally.found += 1;
        else console.log(`Missed: ${kind.name}, ${name}:${line}`);
      }
    }
  }
  printTable(
    ["fault", "planted", "found"],
    tallies.map(({ kind, planted, found }) => [kind.name, planted, found]),
  );
  const total = (key: "planted" | "found") => tallies.reduce((sum, tally) => sum + tally[key], 0);
  return [
    atLeast("found", total("found") / total("planted"), 0.95),
    atMost("growth", await growthOf(read(LONGEST_POST)), 12),
    atMost("over_slowest", await overSlowest(read(LONGEST_POST)), 1.2),
  ];
};
