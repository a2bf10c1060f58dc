import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { workers } from "../../src/cli/workers.js";
import { DAY, HOUR } from "../../src/domain/time.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { enabledPlatforms } from "../../src/platforms/lists.js";
import { isPageCreation, notionError } from "../doubles/notion.js";
import { json } from "../doubles/server.js";
import { startDesk, textOf } from "../support/desk.js";
import { skillOf } from "../support/editor.js";

const TEXT = "/post # Time-outs\n\nA time-out is not a failure.";
const isPageChange = ({ method, path }) => method === "PATCH" && /^\/v1\/pages\//.test(path);

async function notionDesk(settings = {}, more = {}) {
  const desk = await startDesk({
    model: false,
    notion: true,
    settings: { folder: { enabled: false }, ...settings },
    ...more,
  });
  const last = (words: string | RegExp) => desk.owner.messages.findLast(({ text }) => text.match(words));
  return {
    ...desk,
    last,
    progress: () => last(/^#1 {2}(\d of \d published|no platform left)/).text,
    statuses: () => desk.notion.pages.map(({ properties }) => properties.status),
    publication: async () => (await desk.records("publication"))[0],
    takeDown: async () => desk.tap((await desk.say("/withdraw 1 notion")).at(-1), "✅"),
    /** Holds the next such request to Notion open. Gives the way to wait for it, and to let it go on. */
    hold(match, when = "before") {
      let release: (() => void) | undefined;
      desk.notion.fail({
        match,
        when,
        do: () =>
          new Promise<void>((resolve) => {
            release = resolve;
          }),
      });
      return { reached: () => vi.waitUntil(() => release, { timeout: 10_000 }), release: () => release?.() };
    },
    /** For a line that is typed while the desk is busy. */
    async interrupt(line: string) {
      const after = desk.owner.messages.at(-1);
      desk.owner.send(line);
      return (await desk.owner.waitFor(({ text }) => !text.includes("published\n"), { after })).text;
    },
  };
}

test("a platform that is switched off gets nothing, and the owner hears that its post will not go", async () => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  await desk.say("/publish 1 tomorrow 9:00");
  expect(textOf(await desk.say("/set notion.enabled false"))).toMatch(/Notion is switched off.*#1/s);
  await desk.say("/publish 1 now");
  await desk.pass(DAY);
  expect(desk.notion.requests).toEqual([]);
  await desk.say("/set notion.enabled true");
  expect(desk.notion.pages).toEqual([]);
  await desk.say("/publish 1 now");
  expect(desk.statuses()).toEqual(["Published"]);
});

test("Weibo is off when the settings say so, whatever the variables say", () => {
  const names = (weibo) =>
    enabledPlatforms(settingsSchema.parse({ weibo }), { WEIBO_BASE_URL: "http://127.0.0.1:1" }).map(
      ({ name }) => name,
    );
  expect([names({}), names({ enabled: false })]).toEqual([["weibo", "folder"], ["folder"]]);
});

test.each(["/cancel 1", "/drop 1 notion", "/reject 1", "/edit 1 notion Other words."])(
  "a post that is going up again is seen through in spite of %s",
  async (line) => {
    const desk = await notionDesk();
    await desk.say(TEXT);
    await desk.say("/publish 1");
    await desk.takeDown();
    await desk.say("/also 1 notion");
    const [repeat] = await desk.say("/publish 1");
    const raising = desk.hold(isPageChange, "after");
    await desk.owner.tap(repeat, repeat.buttons[0].text);
    await raising.reached();
    expect(await desk.interrupt(line)).not.toMatch(/will not go|rejected|skipped/i);
    raising.release();
    await desk.settle();
    expect([desk.statuses(), await desk.publication()]).toMatchObject([["Published"], { state: "success" }]);
    await desk.takeDown();
    expect(desk.statuses()).toEqual(["Draft"]);
  },
);

test("skipping a correction that broke off leaves the post live, and nothing brings the correction back unseen", async () => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  await desk.say("/publish 1");
  await desk.say("/edit 1 notion A time-out is no success either.");
  desk.notion.fail({
    match: () => true,
    when: "before",
    times: Infinity,
    do: notionError(502, "bad_gateway"),
  });
  await desk.say("/publish 1");
  desk.notion.clearFaults();
  await desk.say("/drop 1 notion");
  expect(desk.progress()).toMatch(/1 of 1 published.*correction was given up/s);
  await desk.say("/also 1 notion");
  await desk.pass(HOUR);
  expect(desk.notion.pages[0].text()).toContain("not a failure");
});

test("a post can be taken down while its correction waits", async () => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  await desk.say("/publish 1");
  const preview = (await desk.say("/edit 1 notion A time-out is no success either.")).at(-1);
  const { data } = preview.buttons[0];
  await desk.takeDown();
  await desk.settle(desk.owner.press(preview, data));
  expect([desk.statuses(), await desk.publication()]).toMatchObject([["Draft"], { state: "withdrawn" }]);
});

test("a post that is skipped during its search is still found, and the owner is told that it is live", async () => {
  const desk = await notionDesk({ waits: { look_seconds: [600, 600] } });
  await desk.say(TEXT);
  desk.notion.fail({ match: isPageChange, when: "after", do: notionError(504, "gateway_timeout") });
  await desk.say("/publish 1");
  expect(textOf(await desk.say("/drop 1 notion"))).toContain("may be out already");
  expect(textOf(await desk.pass(600))).toContain("had gone out before");
  expect(await desk.publication()).toMatchObject({ state: "success" });
});

test("a skipped post is not finished, and one that is never found is never called absent", async () => {
  const desk = await notionDesk({ waits: { look_seconds: [600, 600] } });
  await desk.say(TEXT);
  desk.notion.listDelayMs = 3_600_000;
  desk.notion.fail({ match: isPageCreation, when: "after", do: notionError(504, "gateway_timeout") });
  await desk.say("/publish 1");
  await desk.say("/drop 1 notion");
  await desk.pass(600);
  expect(textOf(await desk.pass(600))).toContain("do not know");
  expect([desk.statuses(), desk.progress()]).toEqual([["Draft"], expect.stringContaining("may be live")]);
});

test.each([
  ["after", /0 of 1 published.*may be up or down/s],
  ["before", /1 of 1 published.*✅ Notion/s],
])("a take-down that fails %s it took effect, and is then left, is looked into", async (when, shown) => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  await desk.say("/publish 1");
  desk.notion.fail({ match: isPageChange, when, times: 3, do: notionError(504, "gateway_timeout") });
  await desk.tap((await desk.takeDown()).at(-1), "Leave it");
  expect(desk.progress()).toMatch(shown);
  await desk.takeDown();
  expect([desk.statuses(), await desk.publication()]).toMatchObject([["Draft"], { state: "withdrawn" }]);
});

test("a topic that was stopped during its draft's check goes on when a platform is added", async () => {
  let isHeld = true;
  const desk = await startDesk({ model: { grounding: () => (isHeld ? new Promise(() => {}) : undefined) } });
  await desk.owner.tap(await desk.card(), "✅");
  await vi.waitUntil(() => desk.model.calls.some((call) => skillOf(call) === "grounding"), {
    timeout: 10_000,
  });
  await desk.say("/cancel 1");
  isHeld = false;
  expect(textOf(await desk.say("/also 1 folder"))).toContain("Folder preview of #1");
});

test("a typed /publish does not send a text whose preview Telegram refused", async () => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  const refusal = json({ ok: false, error_code: 400, description: "Bad Request" }, 400);
  desk.telegram.fail({
    match: ({ body }) => String(body.text).includes("no success"),
    when: "before",
    times: 2,
    do: refusal,
  });
  await desk.say("/edit 1 notion A time-out is no success either.");
  expect(textOf(await desk.say("/publish 1"))).toMatch(/have not seen.*no success either/s);
  expect(desk.notion.pages).toEqual([]);
  await desk.say("/publish 1");
  expect(desk.statuses()).toEqual(["Published"]);
});

test("nor one whose preview came after the command was typed", async () => {
  const desk = await notionDesk();
  await desk.say(TEXT);
  let release: (() => void) | undefined;
  const delay = () =>
    new Promise<void>((resolve) => {
      release = resolve;
    });
  desk.telegram.fail({
    match: ({ body }) => String(body.text).includes("no success"),
    when: "before",
    do: delay,
  });
  desk.owner.send("/edit 1 notion A time-out is no success either.");
  await vi.waitUntil(() => release, { timeout: 10_000 });
  // The command is in the chat first, and reaches the desk last.
  desk.telegram.fail({
    match: ({ path }) => path.endsWith("/getUpdates"),
    when: "after",
    do: () => sleep(300),
  });
  const command = desk.owner.send("/publish 1");
  release?.();
  await desk.settle(command);
  expect([desk.notion.pages, desk.last("have not seen")]).toEqual([[], expect.anything()]);
});

/** As in a frozen process, nothing that the desk does can stop this sender. With `isCutOff`, it never learns what it made. */
function deafSender(isCutOff = false) {
  async function load() {
    const publisher = await workers["publisher-notion"].load();
    return {
      ...publisher,
      send(brief, workplace) {
        const note = (notes) =>
          isCutOff && notes.remote_id ? Promise.reject(new Error("cut off")) : workplace.journal.note(notes);
        const journal = { ...workplace.journal, note };
        return publisher.send(brief, { ...workplace, journal, signal: new AbortController().signal });
      },
    };
  }
  return { workers: { "publisher-notion": { limit: 1, load } } };
}

test("a sender that is heard from after the last search is followed by one more", async () => {
  const desk = await notionDesk({ waits: { look_seconds: [0, 0], late_look_seconds: [] } }, deafSender(true));
  await desk.say(TEXT);
  const creating = desk.hold(isPageCreation);
  desk.owner.send("/publish 1");
  await creating.reached();
  await desk.pass(HOUR);
  expect(desk.last("⛔").text).toContain("without finding");
  creating.release();
  await vi.waitUntil(() => desk.progress().includes("1 of 1"), { timeout: 10_000 });
  expect(desk.statuses()).toEqual(["Published"]);
});

test("Send again warns of a sender that may still post, and its second copy is named and can be taken down", async () => {
  const desk = await notionDesk({}, deafSender());
  await desk.say(TEXT);
  const creating = desk.hold(isPageCreation);
  desk.owner.send("/publish 1");
  await creating.reached();
  await desk.pass(HOUR);
  await desk.tap(desk.last("⛔"), /first may still/);
  expect(desk.statuses()).toEqual(["Published"]);

  creating.release();
  const named = await desk.owner.waitFor("second copy");
  desk.notion.pages[1].properties.status = "Published";
  await desk.tap((await desk.tap(named, /Take/)).at(-1), "✅");
  expect([desk.statuses(), await desk.publication()]).toMatchObject([
    ["Published", "Draft"],
    { state: "success", copies: [{ is: "down" }] },
  ]);
});

test("a text that is checked again on a tick is held against past posts", async () => {
  const desk = await startDesk({ model: false, moltbook: true });
  await desk.say("/post The first post.");
  await desk.say("/publish 1 folder");
  await desk.say("/post The second post.");
  await desk.say("/publish 2 moltbook tomorrow 9:00");
  await desk.say("/set moltbook.submolt other");
  const check = (await desk.records("assignment")).findLast(({ task }) => task === "check");
  expect(check).toMatchObject({
    subject: { topic_id: 2, version: 2 },
    material: { past_posts: [{ topic_id: 1 }] },
  });
});
