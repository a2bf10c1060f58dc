import { expect, test } from "vitest";
import { DAY } from "../../src/domain/time.js";
import { isPageCreation } from "../doubles/notion.js";
import { startDesk, textOf } from "../support/desk.js";
import { retryStory } from "../support/world.js";

const HOUR = 3600;

async function readyPost(options = {}) {
  const desk = await startDesk({ model: false, now: "2026-03-02T10:10:00+08:00", ...options });
  const preview = (await desk.say("/post A piece.")).at(-1);
  return { ...desk, preview };
}

test("a post goes at its time, and a second /publish does not hurry it", async () => {
  const desk = await readyPost();
  const [times] = await desk.tap(desk.preview, "Later");
  await desk.tap(times, "12:30");
  await desk.say("/publish 1");
  await desk.pass(2 * HOUR);
  expect(desk.published()).toEqual([]);
  await desk.pass(HOUR / 2);
  expect(desk.published()).toEqual([expect.stringContaining("date: 2026-03-02T12:30:00+08:00")]);
});

test("editing a queued text takes its approval back", async () => {
  const desk = await readyPost({ notion: true });
  await desk.say("/publish 1 11:00");
  expect(textOf(await desk.say("/edit 1 folder Other words."))).toContain(
    "Once approved, it goes out at 11:00",
  );
  await desk.say("/drop 1 folder");
  await desk.say("/also 1 folder");
  await desk.pass(HOUR);
  expect((await desk.records("topic"))[0].publish_state).toEqual({ notion: "success", folder: "ready" });
  expect(desk.notion.pages[0].text()).toBe("A piece.");
  const [question] = await desk.say("/publish 1");
  expect([question.text, desk.published()]).toEqual([expect.stringContaining("was meant for 11:00"), []]);
  await desk.tap(question, "✅");
  expect(desk.published()).toEqual([expect.stringContaining("\nOther words.\n")]);
});

test("a post that is long overdue after downtime asks before it goes", async () => {
  const desk = await readyPost();
  await desk.say("/publish 1 11:00");
  await desk.stop();
  desk.setClock("2026-03-02T18:00:00+08:00");
  await desk.start();
  const question = await desk.owner.waitFor("a good while ago");
  await desk.pass(HOUR);
  expect(desk.published()).toEqual([]);
  await desk.tap(question, "✅");
  expect(desk.published()).toHaveLength(1);
});

test("a pause stops sending, reviews and digests; its end gives one summary and asks", async () => {
  const desk = await readyPost();
  await desk.say(`/add ${desk.feed("notes", retryStory)}`);
  await desk.say("/publish 1 11:00");
  await desk.say("/pause tomorrow 10:00");
  expect(await desk.pass(23 * HOUR)).toEqual([]);

  const said = await desk.pass(HOUR);
  expect(said).toMatchObject([{ text: expect.stringMatching(/running again[\s\S]*#1 A piece/) }]);
  expect(desk.published()).toEqual([]);
  await desk.tap(said[0], "✅");
  expect(desk.published()).toHaveLength(1);
});

test("a pause stops a sender that is already preparing", async () => {
  const desk = await readyPost({ notion: true, settings: { folder: { enabled: false } } });
  const pause = async () => {
    desk.owner.send("/pause");
    await desk.owner.waitFor("Paused");
  };
  desk.notion.fail({ match: () => true, when: "before", do: pause });
  await desk.say("/publish 1");
  expect(desk.notion.requests.filter(isPageCreation)).toEqual([]);
  await desk.tap((await desk.say("/resume"))[0], "✅");
  expect(desk.notion.pages).toHaveLength(1);
});

test("a slow platform holds up no other", async () => {
  const desk = await readyPost({ notion: true });
  desk.notion.fail({
    match: isPageCreation,
    when: "before",
    do: async () => void (await desk.owner.waitFor("✅ Folder")),
  });
  await desk.say("/publish 1");
  expect((await desk.records("publish_record")).map(({ platform, result }) => [platform, result])).toEqual([
    ["folder", "success"],
    ["notion", "success"],
  ]);
});

test("a text that has gone out asks before it goes again", async () => {
  const desk = await readyPost();
  await desk.say("/publish 1");
  await desk.say("/post A piece!");
  const said = await desk.say("/publish 2");
  expect([textOf(said), desk.published().length]).toEqual([
    expect.stringContaining("same text went to Folder with #1"),
    1,
  ]);
  await desk.tap(said[0], "Post it again");
  expect(desk.published()).toHaveLength(2);
});

test("a typed time is shown for a tap, and the post says so when it has gone out", async () => {
  const desk = await startDesk({
    model: false,
    notion: true,
    settings: { language: "zh", folder: { enabled: false } },
  });
  const preview = (await desk.say("/post 超时不是失败。")).at(-1);
  const [question] = await desk.tap(preview, /定时/);
  expect(new Set(question.buttons.map(({ text }) => text)).size).toBe(question.buttons.length);
  expect(textOf(await desk.say("两点"))).toContain("拿不准");
  const [reading] = await desk.say("明天上午九点");
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);
  expect(textOf(await desk.tap(reading, /3月3日 09:00/))).toContain("3月3日 09:00 发出");
  expect(textOf(await desk.pass(DAY))).toMatch(/✅ #1 已发出 · Notion：http/);
});

test("the digest lists what is scheduled, and no cost where there was none", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1 tomorrow 9:00");
  const digest = textOf(await desk.say("/digest"));
  expect(digest).toMatch(/Scheduled\n#1 Folder · .*09:00/);
  expect(digest).not.toMatch(/tokens|Nothing is waiting/);
});
