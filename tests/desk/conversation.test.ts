import { expect, test } from "vitest";
import { HOUR } from "../../src/domain/time.js";
import { startDesk, textOf } from "../support/desk.js";
import { skillOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";
import { backupStory, retryStory } from "../support/world.js";

const revisions = async (desk) =>
  (await desk.records("topic")).flatMap(({ decisions }) => decisions.flatMap(({ asked }) => asked ?? []));

test.each([
  ["six hours later", 6 * HOUR, "add an example to #2", "add an example to #2"],
  ["at once", 0, "add an example to #2", "add an example to #2"],
  ["at once, in Chinese", 0, "给第二篇加个例子", "给第二篇加个例子"],
  ["an answer", 0, "#2", "make it much shorter"],
  ["an answer in Chinese", 0, "讲备份的那篇", "make it much shorter"],
])(
  "after a question that was left open, a new request is new: %s",
  async (_name, seconds, words, instruction) => {
    const desk = await talkingDesk();
    await desk.say("/post A time-out is not a failure.");
    await desk.say("/post A backup is a rumour.");
    expect(textOf(await desk.ask("make it much shorter", { do: "revise", topic: [1, 2] }))).toContain(
      "Which topic",
    );
    await desk.pass(seconds);
    await desk.ask(words, { do: "revise", topic: [2] });
    expect(await revisions(desk)).toEqual([instruction]);
  },
);

test("two requests to write, a moment apart, become two pieces", async () => {
  const desk = await talkingDesk();
  const messages = [retryStory[0], backupStory[0]].map(({ title, text }, index) => {
    desk.site.serve(
      `/${index}`,
      `<html><title>${title}</title><article><p>${`${text} `.repeat(6)}</p></article></html>`,
    );
    return `write about ${desk.site.url}/${index}`;
  });
  for (const message of messages) desk.readings.set(message, [{ do: "write-about" }]);
  desk.owner.send(messages[0]);
  await desk.say(messages[1]);
  const items = await desk.records("item");
  const sources = (await desk.records("topic")).map(({ merged_source_ids }) =>
    merged_source_ids.map((id) => items.find((item) => item.id === id).title),
  );
  expect(sources.sort()).toEqual([[backupStory[0].title], [retryStory[0].title]]);
  expect(await desk.records("draft")).toHaveLength(2);
});

test.each(["/search retry", "/note Ask about the cache.", "/collect", "/drop 1 notion"])(
  "Edit waits for its own answer through %s",
  async (between) => {
    const desk = await startDesk({ model: false, notion: true });
    await desk.say("/post A time-out is not a failure.");
    await desk.say("/edit 1 folder");
    await desk.say(between);
    expect(textOf(await desk.say("Look before you send again."))).toMatch(
      /Folder preview of #1.*Look before/s,
    );
    expect(textOf(await desk.say("And this is only a thought."))).not.toContain("preview");
  },
);

test("Edit stops waiting once its text is published", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/edit 1 folder");
  await desk.say("/publish 1");
  await desk.say("This is only a thought.");
  expect(await desk.records("item")).toMatchObject([{ text: "This is only a thought." }]);
});

test("one owner's sentence does not fill the other's Edit", async () => {
  const desk = await startDesk({ model: false });
  await desk.stop();
  desk.env.TELEGRAM_OWNER_IDS = "1001,1002";
  await desk.start();
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/edit 1 folder");
  await desk.settle(desk.telegram.user(1002).send("The cache is cold again."));
  await desk.say("Look before you send again.");
  expect(await desk.records("item")).toMatchObject([{ text: "The cache is cold again." }]);
  expect(await desk.records("publication")).toMatchObject([
    { text: { body: "Look before you send again." } },
  ]);
});

test("four wishes in one message get one confirmation, and one tap does them all", async () => {
  const desk = await talkingDesk({
    notion: true,
    moltbook: true,
    weibo: true,
    settings: { weibo: { language: "en" } },
  });
  await desk.say("/post A time-out is not a failure.");
  const said = await desk.ask(
    "Notion 现在发，微博今晚八点发，Moltbook 明早九点，本地文件不要了",
    { do: "publish", topic: [1], platforms: ["notion"], at: "now" },
    { do: "publish", topic: [1], platforms: ["weibo"], at: "2026-03-02T20:00" },
    { do: "publish", topic: [1], platforms: ["moltbook"], at: "2026-03-03T09:00" },
    { do: "targets", topic: [1], platforms: ["notion", "weibo", "moltbook"] },
  );
  expect(said.map(({ text }) => text)).toEqual([
    expect.stringMatching(/Notion now.*Weibo at 20:00.*Moltbook at.*09:00.*nowhere else/s),
  ]);
  expect(textOf(await desk.tap(said[0], "✅"))).toContain("1 of 3 published");
  expect(await desk.records("publication")).toMatchObject([
    { platform: "folder", state: "dropped" },
    { platform: "moltbook", state: "queued", due_at: "2026-03-03T01:00:00.000Z" },
    { platform: "notion", state: "success" },
    { platform: "weibo", state: "queued", due_at: "2026-03-02T12:00:00.000Z" },
  ]);
});

test("a reply to a writer's block goes on with the revision that was asked for, and the last draft", async () => {
  let isBlocked = false;
  const blocked = { reason: "No example is given.", needs: "an example" };
  const desk = await talkingDesk({ model: { write: () => (isBlocked ? { json: { blocked } } : undefined) } });
  await desk.tap(await desk.card(), "✅");
  isBlocked = true;
  const block = (await desk.ask("add an example", { do: "revise", topic: [1] })).at(-1);
  isBlocked = false;
  await desk.reply(block, "Last Friday our report went out three times.");
  const call = desk.model.calls.findLast((one) => skillOf(one) === "write");
  expect(call.user).toMatch(/add an example/);
  expect(call.user).toMatch(/three times.*last_draft|last_draft.*three times/s);
});

test("both sides of the talk are stored, and the desk's side holds none of its words", async () => {
  const desk = await talkingDesk();
  await desk.ask("what is going on?", { do: "status" });
  const rows = await desk.db().selectFrom("talk").select("record").orderBy("id").execute();
  expect(rows.map(({ record }) => JSON.parse(record))).toMatchObject([
    { kind: "did", speaker: "1001" },
    { kind: "said", said: "what is going on?", understood: [{ do: "status" }] },
    { kind: "told", message: "status" },
  ]);
});

/** Two texts of the owner's, each ready for the folder and Notion. */
async function twoReady() {
  const desk = await talkingDesk({ notion: true });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/post A backup is a rumour.");
  const states = async () => (await desk.records("publication")).map(({ state }) => state);
  return { ...desk, states };
}

test.each([
  ["a platform that is off", { do: "publish", topic: [1], platforms: ["linkedin"] }],
  ["a question", { do: "publish", topic: [1, 2] }],
])("a pause is not held up by %s", async (_name, wish) => {
  const desk = await twoReady();
  await desk.ask("send it, and pause everything", wish, { do: "pause" });
  expect(textOf(await desk.say("/status"))).toMatch(/paused/i);
});

test("a question about one wish leaves one confirmation for all, and amending one keeps the others", async () => {
  const desk = await twoReady();
  const [one, two] = [1, 2].map((id) => ({ do: "publish", topic: [id], platforms: ["notion"] }));
  const asked = await desk.ask("1 now, 2 later", one, { ...two, at: "ask" });
  expect(textOf(asked)).not.toContain("Publish #1");
  expect(textOf(await desk.tap(asked.at(-1), /\d:00/))).toMatch(/Publish #1.*Publish #2/s);

  const amended = await desk.ask("wait, 2 now as well", { ...two, at: "now" });
  await desk.tap(amended.at(-1), "✅");
  expect(await desk.states()).toEqual(["ready", "success", "ready", "success"]);
});

test("cancelling withdraws a confirmation, and one whose text has changed is put again", async () => {
  const desk = await twoReady();
  const cancelled = structuredClone((await desk.ask("send 1", { do: "publish", topic: [1] })).at(-1));
  await desk.say("/cancel 1");
  await desk.tap(cancelled, "✅");
  const stale = (await desk.ask("send 2", { do: "publish", topic: [2] })).at(-1);
  await desk.say("/edit 2 notion A restore is the proof.");
  const again = await desk.tap(stale, "✅");
  expect(await desk.states()).toEqual(["ready", "ready", "ready", "ready"]);
  expect(textOf(again)).toMatch(/has changed since I asked/);
  await desk.tap(
    again.find(({ text }) => text.startsWith("Publish #2")),
    "✅",
  );
  expect(await desk.states()).toEqual(["ready", "ready", "success", "success"]);
});

test("two posts are taken down on one confirmation, and posting again is asked about each time", async () => {
  const desk = await twoReady();
  await desk.say("/publish 1");
  const wish = { do: "take-down", topic: [1], platforms: ["notion", "folder"] };
  await desk.tap((await desk.ask("take 1 down from both", wish)).at(-1), "✅");
  expect(await desk.states()).toEqual(["withdrawn", "withdrawn", "ready", "ready"]);
  await desk.say("/also 1 folder");
  for (const _time of [1, 2]) expect(textOf(await desk.say("/publish 1 folder"))).toMatch(/same text went/);
});

test("a second Edit closes the first where the owner can see it", async () => {
  const desk = await twoReady();
  const [first] = await desk.say("/edit 1 folder");
  await desk.say("/edit 2 folder");
  expect([first.text, first.buttons]).toEqual([expect.stringContaining("Replaced by a newer question"), []]);
});

test("naming a site to a model does not have it searched", async () => {
  const desk = await talkingDesk({ moltbook: true });
  await desk.ask("search my notes for salary, not Moltbook", { do: "search", terms: ["salary"] });
  expect(desk.moltbook.requests.filter(({ path }) => path.includes("/search"))).toEqual([]);
});

test("while Edit waits, a short request is a request, and a short text is the text", async () => {
  const desk = await twoReady();
  await desk.say("/edit 1 folder");
  expect(textOf(await desk.ask("hold all posts", { do: "pause" }))).not.toContain("preview");
  expect(textOf(await desk.ask("Look first.", { do: "note" }))).toMatch(/Folder preview of #1.*Look first/s);
});
