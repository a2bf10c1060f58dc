import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { checkGrounding } from "../../src/checks/grounding/index.js";
import { failures, type Row } from "../../src/domain/check.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { DATA, type Language, readDrafts } from "./drafts.js";
import { growthOf } from "./growth.js";
import { type Draw, kinds } from "./plants.js";
import { checkTranslations } from "./translations.js";

function seeded(key: string): Draw {
  let count = 0;
  return (limit) => {
    count += 1;
    return createHash("sha256").update(`${key},${count}`).digest().readUInt32BE() % limit;
  };
}

function describe({ status, finding }: Row): string {
  return `${status} ${JSON.stringify(finding)}`;
}

function printRows(heading: string, rows: Row[]): void {
  console.log([heading, ...rows.map(describe)].join("\n    "));
}

async function failingShare(language: Language): Promise<number> {
  const articles = await checkTranslations(language);
  const failing = articles.filter(({ failed }) => failed.length > 0);
  for (const { title, failed } of failing) printRows(`False alarm across languages: ${title}`, failed);
  return failing.length / articles.length;
}

export const grounding: Benchmark = async ({ seed, runs = 1 }) => {
  if (!existsSync(DATA)) {
    console.error(`This benchmark needs the real texts in ${DATA}, which is missing.`);
    process.exit(2);
  }
  const drafts = readDrafts();
  const tallies = kinds.map((kind) => ({ kind, planted: 0, failed: 0, warned: 0 }));
  const faithful = { failed: 0, warned: 0 };

  for (const draft of drafts) {
    const clean = await checkGrounding(draft.material, {});
    if (failures(clean).length > 0) {
      faithful.failed += 1;
      printRows(`False alarm: ${draft.title}`, failures(clean));
    } else if (clean.some(({ status }) => status === "warn")) {
      faithful.warned += 1;
    }

    const known = new Set(clean.map(describe));
    for (const tally of tallies) {
      const { kind } = tally;
      for (let run = 1; run <= runs; run += 1) {
        const text = kind.plant(draft, seeded([seed, run, draft.title, kind.name].join()));
        if (text === null) continue;
        const rows = await checkGrounding({ ...draft.material, text }, {});
        const fresh = rows.filter((row) => row.status !== "pass" && !known.has(describe(row)));
        tally.planted += 1;
        if (failures(fresh).length > 0) {
          tally.failed += 1;
        } else if (kind.mayWarn?.(draft) && fresh.some(({ status }) => status === "warn")) {
          tally.warned += 1;
        } else {
          const changed = text.split("\n").filter((line) => !draft.material.text.includes(line));
          printRows(`Missed: ${kind.name}, in ${draft.title}: ${changed.join(" ")}`, fresh);
        }
      }
    }
  }

  console.log(
    `\nOf ${drafts.length} faithful drafts, ${faithful.failed} failed and ${faithful.warned} only warned.\n`,
  );
  printTable(
    ["fault", "planted", "failed", "warned", "missed"],
    tallies.map(({ kind, planted, failed, warned }) => [
      kind.name,
      planted,
      failed,
      warned,
      planted - failed - warned,
    ]),
  );
  const [intoChinese, intoEnglish] = [await failingShare("zh"), await failingShare("en")];
  const caught = (hard: boolean) => {
    const group = tallies.filter(({ kind }) => kind.hard === hard);
    const total = (key: "planted" | "failed" | "warned") => group.reduce((sum, tally) => sum + tally[key], 0);
    return (total("failed") + total("warned")) / total("planted");
  };
  return [
    atLeast("caught_hard", caught(true), 0.98),
    atLeast("caught_rest", caught(false), 0.9),
    atMost("false_alarms", faithful.failed / drafts.length, 0.05),
    atMost("translations_failed", intoChinese, 0.05),
    atMost("originals_failed", intoEnglish, 0.1),
    atMost("growth", await growthOf(drafts[0].material), 12),
  ];
};
