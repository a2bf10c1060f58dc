import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFact } from "../../src/store/facts.js";
import { startDesk, textOf } from "../support/desk.js";
import { retryStory } from "../support/world.js";

test("a new owner answers three questions, names a source and gets a card", async () => {
  const desk = await startDesk({ settings: { language: "zh" } });
  expect(textOf(await desk.say("/start"))).toContain("介绍一下自己");
  const [second] = await desk.say("重试\ntimeouts");
  await desk.tap(second, "跳过");
  expect(textOf(await desk.say("直接，不用感叹号"))).toContain("OPML");
  expect(textOf(await desk.say(`看看这个：${desk.feed("notes", retryStory)}`))).toMatch(/^#1 /m);

  const user = readFileSync(join(desk.home, "USER.md"), "utf8");
  expect(user).toMatch(/## 关注\n.*\n- 重试; timeouts\n[\s\S]*## 风格\n.*\n- 直接，不用感叹号\n/);
  expect(desk.model.calls.at(-1).user).toContain("重试; timeouts");
  expect(textOf(await desk.say("/start"))).toContain("/topics");
});

test("a link or “skip” is no answer, and a first source that cannot be read ends in the reason", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/start");
  const [feed] = await desk.say(desk.feed("notes", retryStory));
  expect(feed.buttons.map(({ text }) => text)).toEqual(["Follow it"]);
  for (const line of ["retries", "An operator.", "Skip"]) await desk.say(line);
  expect(readFileSync(join(desk.home, "USER.md"), "utf8").match(/^- .*/gm)).toEqual([
    "- retries",
    "- An operator.",
  ]);
  expect(textOf(await desk.say(`${desk.site.url}/nothing.xml`))).toMatch(/could not add that[\s\S]*404/);
});

test("/doctor tries every part in one message, and posts nothing", async () => {
  const desk = await startDesk({ notion: true });
  desk.model.script = () => "OK";
  const report = textOf(await desk.say("/doctor"));
  expect(report).toMatch(/✅ Telegram[\s\S]*✅ Model/);
  expect(report).toContain("✅ Notion");
  expect(desk.notion.pages).toEqual([]);

  desk.writeSettings({ reveiw: {} });
  expect(textOf(await desk.say("/doctor"))).toMatch(/❌ Settings.*reveiw/);
});

test("after an outage the desk lists what awaits a tap, and after a short restart it does not", async () => {
  const desk = await startDesk({ model: false });
  await desk.card();
  const lists = () => desk.owner.messages.filter(({ text }) => /out of reach.*\n#1 /.test(text));
  await desk.stop();
  await desk.start();
  await desk.settle();
  expect(lists()).toEqual([]);

  await writeFact(desk.db(), "polled", { at: Date.now() - 3_600_000 });
  await desk.stop();
  await desk.start();
  await desk.settle();
  expect(lists()).toHaveLength(1);
});

test("an owner whose notes were added in set-up is still asked who they are", async () => {
  const desk = await startDesk();
  const notes = join(desk.home, "notes");
  mkdirSync(notes);
  writeFileSync(join(notes, "hive.md"), "I weighed the hives today, and Pear was light.");
  await desk.hear({ type: "follow", address: notes });
  expect(textOf(await desk.say("/start"))).toContain("Tell me about yourself");
});
