import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { hasPassed } from "../../src/domain/check.js";
import { readPublications } from "../../src/store/publications.js";
import { readNewestDrafts, readOpenTopics } from "../../src/store/topics.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { type Call, startModel } from "../../tests/doubles/model.js";
import { editor, materialOf, skillOf, soundAnswers } from "../../tests/support/editor.js";
import { mean, type Random, seeded } from "../random.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { openDay } from "./desk.js";
import { makeDay } from "./items.js";
import { loneItemShare } from "./lone-item.js";

const CARDS = 5;
const TOKENS_A_MESSAGE = 4;
const adapting = ["weibo", "notion", "moltbook", "folder"];

const user = `## Focus
- consumer technology, television, American football

## Positioning
I run small software products alone, and write for other people who do. I know operations better than most of them.

## Style
Plain, dry and specific. A claim first, then the evidence. No exclamation marks, and nothing that sounds like a launch.

## Quality threshold
Two independent sources, or one and my own experience. There must be something to decide.
`;

/** Later prompts carry the draft, so it must be as long as a real one. */
const paragraph =
  "The account matters less for what it reports than for what it takes for granted, namely that the people affected " +
  "could have seen this coming. Nothing in it shows that they could, and the others who cover the story quietly " +
  "assume the opposite, which is why their advice pulls in such different directions.";

function write(call: Call) {
  const points = materialOf(call)
    .sources.slice(0, 5)
    .map(({ source, text }) => ({
      text: paragraph,
      source,
      passage: text.split(" ").slice(0, 20).join(" "),
    }));
  const { draft } = soundAnswers.write(call) as { draft: object };
  return {
    json: { draft: { ...draft, judgement: paragraph, points, directions: [paragraph.slice(0, 80)] } },
  };
}

/** The check of a topic's adaptations counts with them. */
function isForAdaptations(call: Call): boolean {
  const skill = skillOf(call);
  return adapting.includes(skill) || (skill === "grounding" && !call.user.includes("This is a core draft"));
}

function tokensOf(calls: Call[]): number {
  const messages = calls.flatMap((call) => call.messages);
  return messages.reduce(
    (sum, { content }) => sum + countTokens(content, { disallowedSpecial: new Set() }) + TOKENS_A_MESSAGE,
    0,
  );
}

async function workDay(count: number, random: Random) {
  const model = await startModel(editor({ write }));
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key, COPYDESK_MODEL: "scripted" };
  const day = await openDay({ env, user, settings: { language: "en", review: { cards: CARDS } } });
  try {
    const file = join(day.path, "day.jsonl");
    writeFileSync(
      file,
      makeDay(count, random)
        .map((item) => JSON.stringify(item))
        .join("\n"),
    );
    await day.work([file]);
    const calls = [...model.calls];
    await day.hear({ type: "review" });

    const topics = await readOpenTopics(day.db);
    const ids = topics.map(({ id }) => id);
    return {
      calls: calls.filter(({ messages }) => messages.length === 2),
      sentBack: calls.filter(({ messages }) => messages.length > 2).length,
      idleCalls: model.calls.length - calls.length,
      sources: mean(topics.map(({ merged_source_ids }) => merged_source_ids.length)),
      drafts: (await readNewestDrafts(day.db, ids)).filter(({ check }) => hasPassed(check)).length,
      adaptations: (await readPublications(day.db, ids)).filter(({ state }) => state === "ready").length,
    };
  } finally {
    await day.close();
    await model.stop();
  }
}

export const cost: Benchmark = async ({ seed, runs = 40 }) => {
  const random = seeded(seed);
  const day = await workDay(300, random);
  const busy = await workDay(3000, random);
  const core = day.calls.filter((call) => !isForAdaptations(call));
  const bySkill = [...groupedBy(day.calls, skillOf)];
  printTable(
    ["skill", "calls", "prompt tokens", "different system messages"],
    bySkill.map(([skill, calls]) => [
      skill,
      calls.length,
      tokensOf(calls),
      new Set(calls.map(({ system }) => system)).size,
    ]),
  );
  console.log(
    `Sources for a topic: ${day.sources.toFixed(1)}. Answers sent back, and not counted: ${day.sentBack}.\n`,
  );
  return [
    atLeast("checked_drafts", Math.min(day.drafts, busy.drafts), CARDS),
    atLeast("adaptations", Math.min(day.adaptations, busy.adaptations), 3 * CARDS),
    atMost("calls", core.length, 20),
    atMost("prompt_tokens", tokensOf(core), 70_000),
    atMost("calls_with_adaptations", day.calls.length, 40),
    atMost("prompt_tokens_with_adaptations", tokensOf(day.calls), 110_000),
    atMost("growth", tokensOf(busy.calls.filter((call) => !isForAdaptations(call))) / tokensOf(core), 1.5),
    atMost("calls_with_nothing_new", day.idleCalls, 0),
    atLeast("lone_item_share", loneItemShare(runs, random), 0.95),
  ];
};
