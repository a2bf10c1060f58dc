import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { ruleOf } from "../src/checks/grounding/rules.js";
import { checkFile } from "../src/cli/check.js";
import { failures, GROUNDING, judgementIn } from "../src/domain/check.js";
import { type Home, homePath, openHome } from "../src/home/home.js";
import { modelFor } from "../src/model/choice.js";
import { readJsonLines, sharedData } from "./data.js";
import { mean, seeded, shuffled } from "./random.js";
import { atLeast, atMost, type Benchmark, printTable } from "./report.js";

type Summary = { id: string; source: string; text: string; faithful: boolean };

const CHECKS_AT_ONCE = 20;

/** As `copydesk check SUMMARY --against ARTICLE` does it. Only the rows about sources count. */
async function check(home: Home, folder: string, summary: Summary) {
  const [file = "", article = ""] = ["summary", "article"].map((name) =>
    join(folder, `${summary.id}-${name}.md`),
  );
  writeFileSync(file, summary.text);
  writeFileSync(article, summary.source);
  const { rows } = await checkFile(home, file, { against: [article] });
  const grounding = rows.filter(({ checker }) => checker === GROUNDING);
  // The labels say what is true. Many a true summary is its article's first sentence, which rightly fails as a copy.
  const failed = failures(grounding).filter(({ finding }) => ruleOf(finding.code) !== "overlap");
  const isCopy = failed.length < failures(grounding).length;
  return { ...summary, failed, isCopy, isJudged: judgementIn(grounding) !== null };
}

export const faithfulness: Benchmark = async ({ seed, runs = 100 }) => {
  const all = readJsonLines<Summary>(sharedData("faithfulness", "summedits-news.jsonl"));
  const home = openHome(homePath(undefined, process.env), process.env);
  const model = modelFor("checker", home.settings(), home.env());
  console.log(`Model: ${model ?? "none, so only the rules run"}\n`);
  const folder = mkdtempSync(join(tmpdir(), "copydesk-faithfulness-"));
  const sample = shuffled(all, seeded(seed)).slice(0, runs);
  const results = await pLimit(CHECKS_AT_ONCE).map(sample, (summary) => check(home, folder, summary));
  rmSync(folder, { recursive: true });

  const isRight = ({ faithful, failed }: (typeof results)[number]): boolean =>
    faithful === (failed.length === 0);
  for (const { faithful, text, failed } of results.filter((result) => !isRight(result))) {
    const findings = failed.map(({ finding }) => `\n    ${JSON.stringify(finding)}`).join("");
    console.log(`${faithful ? "False alarm" : "Missed"}: ${text}${findings}\n`);
  }
  const groups = [true, false].map((faithful) => results.filter((result) => result.faithful === faithful));
  printTable(
    ["summaries", "count", "right", "also failed as copies"],
    groups.map((group, at) => [
      at === 0 ? "faithful" : "unfaithful",
      group.length,
      group.filter(isRight).length,
      group.filter(({ isCopy }) => isCopy).length,
    ]),
  );
  return [
    atLeast(
      "balanced_accuracy",
      mean(groups.map((group) => group.filter(isRight).length / group.length)),
      0.85,
    ),
    atMost("not_judged", results.filter(({ isJudged }) => !isJudged).length, 0),
  ];
};
