import { expect, test } from "vitest";
import { attachment, fromStranger } from "../support/attachments.js";
import { startDesk, textOf } from "../support/desk.js";
import { talkingDesk } from "../support/talking-desk.js";

const channel = {
  type: "channel",
  chat: { id: -1, type: "channel", title: "运维日报" },
  message_id: 7,
  date: 1,
};
const texts = async (desk) => (await desk.records("item")).map(({ text }) => text);

test("every link behind a forwarded post's words is kept, as a stranger's", async () => {
  const desk = await startDesk({ model: false });
  const links = ["a", "b"].map((name) => `${desk.site.url}/${name}`);
  const entities = links.map((url, at) => ({ type: "text_link", offset: 5 + 7 * at, length: 6, url }));
  const [receipt] = await desk.say("今日两篇：换队列那一晚、换缓存那一晚", {
    forward_origin: channel,
    entities,
  });
  expect(await texts(desk)).toEqual([expect.stringContaining(links.join("\n"))]);
  await desk.tap(receipt, /Read/);
  expect(desk.site.requests).toEqual([]);
});

test.each(["sees", "refuses"] as const)(
  "a forwarded album is one item and one reply, where the model %s",
  async (pictures) => {
    const desk = await startDesk();
    desk.model.pictures = pictures;
    const caption = "三张图看懂昨晚的缓存击穿：热点键同时过期，连接池被占满。";
    for (const extra of [{}, { caption }, {}]) {
      desk.owner.sendPhoto(attachment("screenshot.jpg"), { ...fromStranger, media_group_id: "a", ...extra });
    }
    await desk.owner.waitFor("三张图");
    await desk.settle();
    const [text, ...more] = await texts(desk);
    expect([text.startsWith(caption), text.includes("重试 3 次"), more]).toEqual([
      true,
      pictures === "sees",
      [],
    ]);
    expect(desk.owner.messages).toHaveLength(1);
  },
);

test("an edited /post gets a new preview, and neither publishes nor makes a second topic", async () => {
  const desk = await startDesk({ model: false });
  const sent = desk.owner.send("/post 发布会定在周三。");
  await desk.settle(sent);
  await desk.edit(sent, "/post 发布会定在周四。");
  expect((await desk.records("topic")).map(({ title }) => title)).toEqual([expect.stringContaining("周四")]);
  expect(desk.published()).toEqual([]);
  await desk.tap(
    await desk.owner.waitFor(({ text, buttons }) => text.includes("周四") && buttons.length > 0),
    "✅",
  );
  expect(desk.published()).toEqual([expect.not.stringContaining("周三")]);
});

test("an edited note is corrected, and an edit that turns a line into a command does nothing", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post Ready to go.");
  const note = desk.owner.send("/note The disk was full.");
  await desk.settle(note);
  await desk.edit(note, "/note The queue was full.");
  expect(await texts(desk)).toEqual(["The queue was full."]);
  expect(textOf(await desk.edit(note, "/publish 1"))).toContain("Your edit changed nothing");
  expect(desk.published()).toEqual([]);
});

test("a link ends where Telegram's underlining does", async () => {
  const desk = await startDesk({ model: false });
  for (const [path, after] of [
    ["/b", "这篇写得不错"],
    ["/wiki/缓存", ""],
  ]) {
    const link = desk.site.url + path;
    await desk.say(`看看${link}${after}`, { entities: [{ type: "url", offset: 2, length: link.length }] });
    expect(decodeURI(desk.site.requests.at(-1).path)).toBe(path);
  }
});

test("a quotation from another chat and a forwarded rich message are a stranger's, and no request", async () => {
  const desk = await talkingDesk();
  desk.readings.set("我不同意", [{ do: "note" }]);
  await desk.say("我不同意", {
    external_reply: { origin: channel },
    quote: { text: "缓存永远不该过期", position: 0 },
  });
  const blocks = [
    { type: "heading", size: 2, text: "周报" },
    { type: "paragraph", text: ["详见", { type: "url", text: "复盘", url: "https://blog.example/a" }] },
  ];
  await desk.settle(desk.owner.sendOther({ forward_origin: channel, rich_message: { blocks } }));
  const items = (await desk.records("item")).map(({ text, own }) => [text, own]);
  expect(items.sort()).toEqual([
    ["## 周报\n\n详见[复盘](https://blog.example/a)", false],
    ["我不同意", true],
    ["缓存永远不该过期", false],
  ]);
  expect(JSON.stringify(desk.callsTo("router"))).not.toMatch(/缓存永远|周报/);
});

test("an edit loses neither the rest of a long paste nor a later change to the preview", async () => {
  const desk = await startDesk({ model: false });
  const first = desk.owner.send(`/note ${"A long day. ".repeat(200)}`);
  desk.owner.send("And its end.");
  await desk.owner.waitFor(/kept/i);
  expect(textOf(await desk.edit(first, "/note A short day."))).toContain("changed nothing");
  expect(await texts(desk)).toEqual([expect.stringContaining("And its end.")]);

  const post = desk.owner.send("/post Frist.");
  await desk.settle(post);
  await desk.tap(desk.owner.messages.at(-1), "Edit");
  await desk.say("Frist. And more.");
  expect(textOf(await desk.edit(post, "/post First."))).toContain("changed nothing");
});

test("a note that is edited to be private is offered for forgetting, with no claim that it was never stored", async () => {
  const desk = await startDesk({ model: false });
  const note = desk.owner.send("/note We are selling the company.");
  await desk.settle(note);
  const said = await desk.edit(note, "/note We are selling the company. #private");
  expect(textOf(said)).not.toContain("not stored");
  await desk.tap(said.at(-1), "✅");
  expect(await texts(desk)).toEqual([]);
});
