import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../src/domain/settings.js";
import type { Call } from "../tests/doubles/model.js";
import type { BotMessage } from "../tests/doubles/telegram.js";
import { chromiumPath } from "../tests/doubles/weibo.js";
import { materialOf, skillOf, soundAnswers } from "../tests/support/editor.js";
import { proseOf } from "../tests/support/prose.js";
import { runDesk } from "../tests/support/running-desk.js";
import { atLeast, atMost, type Benchmark, printTable } from "./report.js";
import { materials } from "./talk/material.js";

type Desk = Awaited<ReturnType<typeof runDesk>>;

const PLATFORMS = 4;

/** Messages are counted, so each text is as long as a real one: in words, and in Han characters. */
const LENGTHS = {
  article: { en: 550, zh: 1000 },
  weibo: { en: 60, zh: 130 },
  moltbook: { en: 160, zh: 280 },
};

function atLength(
  skill: "notion" | "folder" | "weibo" | "moltbook",
  lengths: Record<Language, number>,
  seed: number,
) {
  return (call: Call) => {
    const language = /Write in Simplified Chinese/.test(call.user) ? "zh" : "en";
    return { json: { ...soundAnswers[skill](call), body: proseOf(lengths[language], language, seed) } };
  };
}

/** What the owner types, and how the scripted model reads it. */
const talk: Record<string, Record<Language, string> & { wish: object }> = {
  long: {
    zh: "写成长文，3700 字",
    en: "Make it a long piece of 2,300 words",
    wish: { do: "write", topic: [1] },
  },
  answers: {
    zh: "那天太急了，现在我会先去找。",
    en: "I was in a hurry. Now I would look first.",
    wish: { do: "note" },
  },
  section: { zh: "最后一节再收紧一点", en: "Tighten the last section", wish: { do: "revise", topic: [1] } },
  figure: {
    zh: "结尾补一句：一共 17 次",
    en: "Add at the end that it was 17 times",
    wish: { do: "revise", topic: [1] },
  },
  quote: { zh: "这句删掉", en: "Cut this", wish: { do: "revise", topic: [1] } },
};

async function openDesk(language: Language): Promise<Desk> {
  const router = (call: Call) => {
    const { wish } = Object.values(talk).find((line) => line[language] === materialOf(call).message) ?? {};
    return {
      json: {
        wishes: [{ ...wish, ...(wish === talk.long?.wish && { number: language === "zh" ? 3700 : 2300 }) }],
      },
    };
  };
  const desk = await runDesk({
    now: new Date().toISOString(),
    notion: true,
    moltbook: true,
    weibo: true,
    settings: { language },
    model: {
      router,
      notion: atLength("notion", LENGTHS.article, 11),
      folder: atLength("folder", LENGTHS.article, 12),
      weibo: atLength("weibo", LENGTHS.weibo, 13),
      moltbook: atLength("moltbook", LENGTHS.moltbook, 14),
    },
  });
  await desk.card(materials[language].stories[0]);
  return desk;
}

function tapYes(desk: Desk): Promise<BotMessage[]> {
  return desk.tap(
    desk.owner.messages.findLast(({ buttons }) => buttons[0]?.text.startsWith("✅")),
    "✅",
  );
}

async function writeShort(desk: Desk): Promise<void> {
  await tapYes(desk);
  await tapYes(desk);
}

async function writeLong(desk: Desk, language: Language): Promise<void> {
  const say = (name: string) => desk.say(talk[name]?.[language] ?? "");
  await say("long");
  await say("answers");
  await tapYes(desk);
  await say("section");
  const draft = (await say("figure")).at(-1);
  const sentence = /[^。.]+[。.]\s*$/.exec(String(draft?.document?.bytes))?.[0].trim();
  await desk.settle(
    desk.owner.send(talk.quote?.[language] ?? "", {
      reply_to_message: { message_id: draft?.id },
      quote: { text: sentence, position: 0, is_manual: true },
    }),
  );
  await tapYes(desk);
  await tapYes(desk);
}

async function count(language: Language, size: "short" | "long") {
  const desk = await openDesk(language);
  try {
    if (size === "long") {
      mkdirSync(join(desk.home, "notes"));
      writeFileSync(join(desk.home, "notes/log.md"), materials[language].notes);
      await desk.hear({ type: "follow", address: join(desk.home, "notes") });
    }
    const before = { messages: desk.owner.messages.length, calls: desk.model.calls.length };
    await (size === "long" ? writeLong(desk, language) : writeShort(desk));
    const calls = desk.model.calls.slice(before.calls).map(skillOf);
    const published = (await desk.records("publication")).filter(({ state }) => state === "success").length;
    if (published < PLATFORMS) console.log(desk.owner.transcript());
    const versions = (await desk.records("draft")).length;
    return {
      language,
      size,
      messages: desk.owner.messages.length - before.messages,
      calls,
      published,
      versions,
    };
  } finally {
    await desk.close();
  }
}

export const piece: Benchmark = async () => {
  if (!chromiumPath()) {
    console.error("This benchmark publishes to the Weibo double through Chromium, which is missing.");
    process.exit(2);
  }
  const runs = [];
  for (const size of ["short", "long"] as const) {
    for (const language of ["zh", "en"] as const) runs.push(await count(language, size));
  }
  printTable(
    ["piece", "", "versions", "published", "messages", "calls", ""],
    runs.map(({ size, language, versions, published, messages, calls }) => [
      size,
      language,
      versions,
      published,
      messages,
      calls.length,
      [...new Set(calls)].join(" "),
    ]),
  );
  const [short, long] = [runs.slice(0, 2), runs.slice(2)];
  return [
    atLeast("published", Math.min(...runs.map(({ published }) => published)), PLATFORMS),
    atLeast("long_versions", Math.min(...long.map(({ versions }) => versions)), 4),
    atMost("short_messages", Math.max(...short.map(({ messages }) => messages)), 4),
    atMost("short_calls", Math.max(...short.map(({ calls }) => calls.length)), 7),
    atMost("long_messages", Math.max(...long.map(({ messages }) => messages)), 15),
    atMost("long_calls", Math.max(...long.map(({ calls }) => calls.length)), 30),
  ];
};
