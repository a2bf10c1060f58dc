import { join } from "node:path";
import { expect, test } from "vitest";
import { openCache } from "../../src/store/cache.js";
import { startSite } from "../doubles/site.js";
import { startDesk, textOf } from "../support/desk.js";
import { backupStory, retryStory } from "../support/world.js";

const HOUR = 3600;

test("a new feed's old entries are not news, and an unchanged feed is not sent again", async () => {
  const desk = await startDesk({ model: false });
  const entries = [
    { ...retryStory[0], date: "Sun, 01 Mar 2026 10:00:00 GMT" },
    { ...backupStory[0], date: "Sun, 01 Feb 2026 10:00:00 GMT" },
  ];
  expect(await desk.say(`/add ${desk.feed("notes", entries)}`)).toMatchObject([
    { text: "Following notes.\n1 new item.", buttons: [{ text: "Review now" }] },
  ]);
  expect(await desk.records("item")).toMatchObject([
    { status: "raw", owner: "reviewer" },
    { status: "expired" },
  ]);

  expect(textOf(await desk.say("/collect"))).toContain("Nothing new");
  expect(desk.site.requests.at(-1)?.status).toBe(304);
});

test("an item that nobody picks expires with its window", async () => {
  const desk = await startDesk({ model: { triage: () => ({ json: { picks: [] } }) } });
  await desk.say(`/add ${desk.feed("notes", retryStory.slice(0, 1))}`);
  await desk.pass(71 * HOUR);
  expect(await desk.records("item")).toMatchObject([{ status: "raw" }]);
  await desk.pass(2 * HOUR);
  expect(await desk.records("item")).toMatchObject([{ status: "expired" }]);
});

test("a broken source stops no other, backs off, and is reported once", async () => {
  const desk = await startDesk({ model: false, settings: { waits: { source_backoff_seconds: 1.5 * HOUR } } });
  await desk.say(`/add ${desk.feed("broken", backupStory)}`);
  await desk.say(`/add ${desk.feed("sound", [])}`);
  desk.site.serve("/broken.xml", "Gone", { status: 404 });
  desk.feed("sound", retryStory);
  desk.site.requests.length = 0;
  for (let hour = 0; hour < 8; hour += 1) await desk.pass(HOUR);

  const asked = (path: string) => desk.site.requests.filter((request) => request.path === path).length;
  expect(asked("/sound.xml")).toBe(8);
  expect(asked("/broken.xml")).toBe(3);
  expect(await desk.records("item")).toHaveLength(5);
  await desk.say("/collect");
  expect(desk.owner.messages.filter(({ text }) => text.includes("I can't read broken"))).toHaveLength(1);
  expect(textOf(await desk.say("/digest"))).toContain("2 followed, 1 failing");

  const closed = await startSite();
  await closed.stop();
  const refusal = textOf(await desk.say(`/add ${closed.url}/feed.xml`));
  expect(refusal).toContain("is not taking connections");
  expect(refusal).not.toMatch(/ECONN|fetch failed/);
});

test("a feed that is gone for good is paused, and the owner is told once", async () => {
  const desk = await startDesk({ model: false });
  await desk.say(`/add ${desk.feed("closed", [])}`);
  desk.site.serve("/closed.xml", "Gone", { status: 410 });
  desk.site.requests.length = 0;

  expect(textOf(await desk.pass(HOUR))).toMatch(/gone for good[\s\S]*\/unmute 1/);
  expect(textOf(await desk.pass(25 * HOUR))).not.toContain("gone for good");
  expect(desk.site.requests).toHaveLength(1);
  expect(await desk.records("source")).toMatchObject([{ state: "paused" }]);
});

test("a human check is refused as a link, replaces no summary, and is not served from an old cache", async () => {
  const desk = await startDesk();
  const check = "当前环境异常，完成验证后即可继续访问。";
  const url = `${desk.site.url}/checked`;
  desk.site.serve("/checked", `<html><body><h2>环境异常</h2><p>${check}</p></body></html>`);
  const cache = openCache(join(desk.home, "cache.db"), (error) => expect.unreachable(String(error)));
  const item = { id: "old", keys: [url], source: "", url, title: "", text: check, author: null };
  const cached = { ...item, published_at: null, teaser: false, reactions: null };
  await cache.remember(`page:${JSON.stringify([url, [desk.site.url]])}`, HOUR, async () => cached);
  await cache.close();

  expect(textOf(await desk.say(url))).toMatch(/proof that I am human[\s\S]*paste/);
  await desk.card(retryStory.map((entry) => ({ ...entry, link: url, text: entry.text.slice(0, 18) })));

  expect(desk.site.requests.filter(({ path }) => path === "/checked").length).toBeGreaterThan(1);
  const texts = (await desk.records("item")).map(({ text }) => text);
  expect(texts.sort()).toEqual(retryStory.map(({ text }) => text.slice(0, 18).trim()).sort());
});

test("a link blog's remark stays when its link is read in full, and a teaser does not stand twice", async () => {
  const desk = await startDesk();
  const remark = "I doubt this.";
  const entries = retryStory.map((entry, at) => {
    const page = `<p>${entry.text}</p><p>${`Page ${at} goes on at length. `.repeat(40)}</p>`;
    desk.site.serve(`/page-${at}`, `<html><title>${entry.title}</title><article>${page}</article></html>`);
    const text = at === 0 ? remark : `${entry.text.slice(0, 60)}… Read more`;
    return { ...entry, link: `${desk.site.url}/page-${at}`, text };
  });
  await desk.card(entries);

  const texts = (await desk.records("item")).map(({ text }) => text).join("\n");
  expect(texts).toContain(`${remark}\n\n${retryStory[0].text.slice(0, 60)}`);
  expect(texts).not.toContain("Read more");
});

test("a collection missed while the desk was down happens once at start", async () => {
  const desk = await startDesk({ model: false });
  await desk.say(`/add ${desk.feed("notes", [])}`);
  await desk.stop();
  desk.site.requests.length = 0;
  desk.setClock("2026-03-02T09:10:00Z");
  await desk.start();
  await desk.settle();
  expect(desk.site.requests).toHaveLength(1);
});

test("a paused or removed source is not read, and can be had back", async () => {
  const desk = await startDesk({ model: false });
  await desk.say(`/add ${desk.feed("a", [])}`);
  await desk.say(`/add ${desk.feed("b", [])}`);
  await desk.say("/mute 1");
  const [removed] = await desk.say("／remove ＃２");
  desk.site.requests.length = 0;
  await desk.pass(HOUR);
  expect(desk.site.requests).toEqual([]);

  await desk.tap(removed, "Undo");
  await desk.pass(HOUR);
  expect(desk.site.requests.map(({ path }) => path)).toEqual(["/b.xml"]);
});

test("an uploaded OPML list is followed, but a path is refused from Telegram", async () => {
  const desk = await startDesk({ model: false });
  const outlines = [desk.feed("a", retryStory), desk.feed("b", backupStory)].map(
    (url) => `<outline text="x" xmlUrl="${url}"/>`,
  );
  await desk.settle(
    desk.owner.sendDocument("feeds.opml", `<opml version="2.0"><body>${outlines.join("")}</body></opml>`),
  );
  expect(desk.owner.messages.at(-1)?.text).toMatch(/^Following 2 more sources[\s\S]*5 new items/);

  expect(textOf(await desk.say(`/add ${desk.home}/copydesk.yaml`))).toContain("don't open files");
  expect(await desk.records("source")).toHaveLength(2);
});

test("a link, a note and a forwarded post each become one item, and a forwarded command is only text", async () => {
  const desk = await startDesk({ model: false });
  desk.site.serve(
    "/essay",
    `<html><title>An essay</title><article><p>${"It argues at some length. ".repeat(40)}</p></article></html>`,
  );
  await desk.say(`${desk.site.url}/essay?utm_source=a`);
  expect(textOf(await desk.say(`${desk.site.url}/essay?utm_source=b`))).toContain("already have");
  await desk.say("今天又被重试坑了一次");
  const forward_origin = {
    type: "channel",
    date: 1,
    message_id: 5,
    chat: { id: -1, type: "channel", title: "News", username: "news" },
  };
  await desk.say("/post this was forwarded", { forward_origin });

  expect(await desk.records("item")).toMatchObject([
    { title: "An essay", own: false },
    { text: "今天又被重试坑了一次", own: true },
    { text: "/post this was forwarded", own: false, url: "https://t.me/news/5" },
  ]);
  expect(await desk.records("topic")).toEqual([]);
});
