import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { isChannelPost } from "../doubles/telegram.js";
import { isDraftCreation } from "../doubles/wechat.js";
import { attachment } from "../support/attachments.js";
import { startDesk, textOf } from "../support/desk.js";
import { skillOf, soundAnswers } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

const on = { enabled: true };
const alone = { folder: { enabled: false } };
const sizeOf = (bytes: Buffer) => (({ width, height }) => `${width}×${height}`)(PNG.sync.read(bytes));
const statesOf = async (desk) =>
  Object.fromEntries((await desk.records("publication")).map(({ platform, state }) => [platform, state]));

function fullDesk(options = {}) {
  return startDesk({
    ...{ notion: true, moltbook: true, mastodon: true, wechat: true, channel: true, blog: { builds: false } },
    env: { BLUESKY_PASSWORD: "abcd-efgh-ijkl-mnop", WORDPRESS_PASSWORD: "abcd EFGH 1234 ijkl" },
    // Nothing is sent to these.
    settings: {
      weibo: on,
      x: on,
      xiaohongshu: on,
      bluesky: { handle: "owner.test", server: "http://127.0.0.1:9" },
      wordpress: { url: "http://127.0.0.1:9", user: "owner" },
    },
    ...options,
  });
}

const fitsPhone = ({ keyboard }) => keyboard.length <= 5 && keyboard.every((row) => row.length <= 3);

test("with all twelve, the card and the previews fit a phone, and the short posts and the articles take one call each", async () => {
  const desk = await fullDesk();
  const card = await desk.card();
  expect(card.keyboard).toHaveLength(2);
  await desk.tap(card, "Platforms…");
  expect([card.buttons.length, fitsPhone(card)]).toEqual([13, true]);
  await desk.tap(card, "☑ Moltbook");
  expect(card.buttons.map(({ text }) => text)).toContain("☐ Moltbook");
  await desk.tap(card, "Done");
  expect(card.text).toMatch(/For Weibo, Notion, Folder, Blog/);

  await desk.tap(card, "✅");
  const adaptations = desk.model.calls
    .map(skillOf)
    .filter((skill) => !["triage", "propose", "briefing", "write", "grounding"].includes(skill));
  // WeChat's is in Chinese, and the other articles are in English.
  expect(adaptations.sort()).toEqual(["notion", "posts", "wechat", "xiaohongshu"]);
  expect(Object.values(await statesOf(desk))).toEqual(Array(11).fill("ready"));
  const previews = desk.owner.messages.at(-1);
  expect(fitsPhone(previews)).toBe(true);
  const [menu] = await desk.tap(previews, "edit or skip one");
  await desk.tap(menu, "✅ Mastodon");
  expect(desk.mastodon.statuses).toHaveLength(1);
});

test("a card offers only the platforms that are set up", async () => {
  const desk = await startDesk({ mastodon: true });
  const toggles = (await desk.card()).buttons.map(({ text }) => text).filter((text) => /^[☑☐]/.test(text));
  expect(toggles).toEqual(["☑ Folder", "☑ Mastodon"]);
});

test("a short post that the shared call gets wrong has a call of its own, and holds no other up", async () => {
  const posts = (call) => ({ json: { posts: { mastodon: soundAnswers.posts(call).posts.mastodon } } });
  const desk = await startDesk({ model: { posts }, mastodon: true, channel: true, settings: alone });
  await desk.tap(await desk.card(), "✅");
  expect(
    desk.model.calls.map(skillOf).filter((skill) => ["posts", "channel", "mastodon"].includes(skill)),
  ).toEqual(["posts", "posts", "channel"]);
  expect(await statesOf(desk)).toEqual({ mastodon: "ready", channel: "ready" });
});

test("a post that should end with the blog's link says so if there is no blog", async () => {
  const desk = await startDesk({
    model: false,
    mastodon: true,
    settings: { ...alone, mastodon: { blog_link: true } },
  });
  expect(textOf(await desk.say("/post Look first."))).toContain("since no blog is set up");
});

test("X gets a thread counted its way and a link to its composer, and is published only on the owner's word", async () => {
  const desk = await startDesk({ model: false, settings: { ...alone, x: on } });
  const [first, second] = ["超".repeat(138), "a.py 也算一条链接。"];
  const [preview] = await desk.say(`/post # ${first.slice(0, 3)}\n${first}。${second}`);
  await desk.tap(preview, "Get it ready");
  const handed = await desk.owner.waitFor("ready for you to post on X");
  const copies = handed.entities
    .filter(({ type }) => type === "pre")
    .map(({ offset, length }) => handed.text.substr(offset, length));
  expect(copies).toEqual([`${first}。`, second]);
  const composer = new URL(handed.entities.find(({ url }) => url).url);
  expect([composer.origin + composer.pathname, composer.searchParams.get("text")]).toEqual([
    "https://x.com/intent/post",
    copies[0],
  ]);
  expect(await desk.records("topic")).toMatchObject([{ status: "drafted", publish_state: { x: "handed" } }]);
  expect(textOf(await desk.say("/status"))).toContain("yours to post on X");

  await desk.tap(handed, "I have posted it");
  expect(await desk.records("publication")).toMatchObject([{ state: "success", verified: [], url: null }]);
  expect([handed.buttons, textOf(desk.owner.messages)]).toEqual([
    [],
    expect.stringContaining("posted by you; I have not checked it"),
  ]);
  await desk.reply(handed, "https://x.com/owner/status/1874");
  expect(await desk.records("publication")).toMatchObject([{ url: "https://x.com/owner/status/1874" }]);
  expect(handed.text).not.toContain("To keep its link");
  const [question] = await desk.say("/withdraw 1 x");
  expect(question.text).toContain("Only you can delete");
  expect(textOf(await desk.tap(question, "✅"))).toContain("recorded as down from X, on your word");
});

test("a text that was handed over can be taken back and changed, and is then no repeat", async () => {
  const desk = await startDesk({ model: false, settings: { ...alone, x: on } });
  await desk.say("/post Look first.");
  await desk.say("/publish 1");
  expect(textOf(await desk.say("/edit 1 x Look twice."))).toContain("Change it first");
  const shown = await desk.tap(await desk.owner.waitFor("ready for you to post"), "Change it first");
  expect(await desk.records("publication")).toMatchObject([{ state: "ready", presence: "none" }]);
  await desk.tap(
    shown.findLast(({ text }) => text.includes("preview of")),
    "Get it ready",
  );
  expect(await statesOf(desk)).toEqual({ x: "handed" });
});

test("a link that answers no message is a post's only if the owner says so", async () => {
  const desk = await startDesk({ model: false, settings: { ...alone, x: on } });
  await desk.say("/post Look first.");
  await desk.say("/publish 1");
  const [question] = await desk.say("https://x.com/owner/status/1874");
  expect(await statesOf(desk)).toEqual({ x: "handed" });
  await desk.tap(question, "It is #1 on X");
  expect(await desk.records("publication")).toMatchObject([{ url: "https://x.com/owner/status/1874" }]);
});

test("where platforms share a text, a remark names those that it holds for, and a summary is running text", async () => {
  const desk = await startDesk({ model: false, wechat: true });
  const shown = await desk.say(
    "/post # 账单\n## 开销\n\n| 项目 | 月费 |\n|---|---|\n\n```\nls -l\n```\n\n三年花了两万元。",
  );
  expect(shown.at(-1).text).toMatch(/^WeChat: It goes into your draft box/m);
  expect((await desk.records("publication")).map(({ text }) => text.summary)).toEqual(
    Array(2).fill("三年花了两万元。"),
  );
});

test("a photo that is sent in place of a cover goes only where a cover does", async () => {
  const desk = await startDesk({ model: false, wechat: true, mastodon: true, settings: alone });
  const [drawn] = await desk.say("/post # 先去找\n再重发。");
  await desk.photo(desk.owner.replyingTo(drawn));
  await desk.pass(1);
  await desk.say("/publish 1");
  expect([desk.wechat.materials.length, desk.mastodon.statuses[0].media]).toEqual([1, []]);
});

test("a model's reading marks no text as posted", async () => {
  const desk = await startDesk({ model: false, settings: { ...alone, x: on } });
  await desk.say("/post Look first.");
  for (const state of ["ready", "handed"]) {
    await desk.router().hear({ type: "posted-myself", topic_id: 1, platform: "x" }, { by: "model" });
    expect(await statesOf(desk)).toEqual({ x: state });
    await desk.say("/publish 1");
  }
});

test("Xiaohongshu gets cards as files, and a title, a body and tags to copy", async () => {
  const desk = await startDesk({ settings: { ...alone, language: "zh", xiaohongshu: on } });
  const shown = await desk.tap(await desk.card(), "✅");
  expect(shown.flatMap(({ photo }) => (photo ? sizeOf(photo) : []))).toEqual(Array(3).fill("1080×1440"));
  const handed = await desk.tap(shown.at(-1), "✅");
  expect(handed.flatMap(({ document }) => document?.bytes ?? [])).toEqual(
    shown.flatMap(({ photo }) => photo ?? []),
  );
  const { text, entities } = await desk.owner.waitFor("请你发到小红书");
  expect(
    entities.filter(({ type }) => type === "pre").map(({ offset, length }) => text.substr(offset, length)),
  ).toEqual(["超时了，先别重发", expect.stringMatching(/^超时不是失败\n.*再重发。\n\n来源/s), "#retries"]);
  await desk.tap(await desk.owner.waitFor("请你发到小红书"), "不发了");
  expect(await desk.records("publication")).toMatchObject([{ state: "dropped", presence: "none" }]);
});

const ARTICLE =
  "# 超时了，先别重发\n三次请求都**超时**，见[原文](https://example.com/a)。\n\n## 先去找\n\n```\nif (lost) {\n  look();\n}\n```";

test("WeChat gets one draft with its cover, which counts as published only with the owner's link", async () => {
  const desk = await startDesk({
    model: false,
    wechat: true,
    now: new Date().toISOString(),
    settings: alone,
  });
  desk.wechat.fail({ match: isDraftCreation, when: "after", do: "reset" });
  const [cover, preview] = await desk.say(`/post ${ARTICLE}`);
  await desk.tap(preview, "draft box");
  const [{ media_id, article }] = desk.wechat.drafts;
  expect([desk.wechat.drafts.length, desk.wechat.materials.length, sizeOf(cover.photo)]).toEqual([
    1,
    1,
    "900×383",
  ]);
  expect(desk.wechat.materials[0].bytes).toEqual(cover.photo);
  expect(article.content).not.toMatch(/<img|class=|href=/);
  expect(article.content).toMatch(
    /原文<span[^>]*>\[1\]<\/span>.*<br ?\/?>(?:&nbsp;|\u00a0){2}look.*\[1\] https:\/\/example.com\/a/s,
  );
  expect(await statesOf(desk)).toEqual({ wechat: "handed" });
  expect(textOf(desk.owner.messages)).toContain("0 of 1 published");

  const link = desk.wechat.publish(media_id);
  const [question] = await desk.say("/withdraw 1 wechat");
  expect(textOf(await desk.tap(question, "✅"))).toContain("published or deleted there");
  await desk.tap(await desk.owner.waitFor("published or deleted there"), "I posted it myself");
  await desk.say(link);
  expect(await desk.records("publication")).toMatchObject([{ state: "success", url: link, verified: [] }]);
});

test("an address that WeChat refuses is named, and a title that it cannot take is cut in plain sight", async () => {
  const desk = await startDesk({ model: false, wechat: true, settings: alone });
  desk.wechat.refuseAddress("203.0.113.7");
  const [, preview] = await desk.say(
    "/post # 我让一个智能体自己运营了三个月的账号，学到的第一件事是永远不要相信返回的状态码\n先去找。",
  );
  expect(preview.text).toMatch(/三个月的账号\n.*The title is cut/s);
  expect(textOf(await desk.tap(preview, "✅"))).toContain("203.0.113.7 added to the IP whitelist");
  desk.wechat.allowAddress();
  await desk.say("/retry 1");
  await desk.reply(
    await desk.owner.waitFor("is in your draft box"),
    `发了 ${desk.wechat.publish(desk.wechat.drafts[0].media_id)}`,
  );
  expect(await statesOf(desk)).toEqual({ wechat: "success" });
});

test("the owner picks another cover, or sends their own, and each change needs a new tap", async () => {
  const desk = await startDesk({ model: false, wechat: true });
  const [drawn, first] = await desk.say(`/post ${ARTICLE}`);
  const styles = await desk.tap(first, "Cover");
  expect(new Set(styles.flatMap(({ photo }) => photo?.toString("base64") ?? [])).size).toBe(4);
  const picked = await desk.tap(styles.at(-1), "Ink");
  expect(picked.flatMap(({ photo }) => (photo ? sizeOf(photo) : []))).toEqual(["1200×630", "900×383"]);
  expect(picked.map(({ photo }) => photo)).not.toContainEqual(drawn.photo);
  expect(first.buttons).toEqual([]);
  expect((await desk.say("/topics 1")).filter(({ photo }) => photo)).toEqual([]);

  await desk.photo({ ...desk.owner.replyingTo(picked[0]), caption: "描述：三次重试的曲线" });
  await desk.pass(1);
  await desk.say("/publish 1");
  expect(desk.wechat.materials.map(({ bytes }) => bytes)).toEqual([attachment("screenshot.jpg")]);
  expect(desk.published()[0]).toMatch(/^cover: .*\.jpg/m);
  expect(desk.published()[0]).not.toContain("![");
});

test("photos go out with their alt text", async () => {
  const desk = await startDesk({ model: false, mastodon: true });
  const [preview] = await desk.say("/post The queue moved.");
  await desk.photo(desk.owner.replyingTo(preview));
  await desk.pass(1);
  await desk.say("/alt 1 1 A graph of [three] retries");
  await desk.pass(1);
  expect(desk.owner.messages.at(-1).text).toContain("Photo 1 is described as: A graph of [three] retries");
  await desk.say("/publish 1");
  expect(desk.mastodon.statuses[0].media).toMatchObject([{ description: "A graph of [three] retries" }]);
  expect(desk.published()[0]).toContain("![A graph of \\[three\\] retries](");
  expect(await statesOf(desk)).toEqual({ folder: "success", mastodon: "success" });
});

test.each([
  ["public", {}],
  ["private and on the owner's profile", { username: undefined, isOnProfile: true }],
])(
  "a lost answer for an album in a channel that is %s is settled alone, and all of it is taken down",
  async (_, channel) => {
    const desk = await startDesk({ model: false, channel, now: new Date().toISOString(), settings: alone });
    const [preview] = await desk.say("/post 先去找，\n再重发。 https://example.com/a?b=1&c=2");
    for (const name of ["screenshot.jpg", "screenshot.png"]) {
      await desk.photo(
        desk.owner.replyingTo(preview),
        name.endsWith("png") ? PNG.sync.write(new PNG({ width: 8, height: 8 })) : attachment(name),
      );
    }
    await desk.pass(1);
    desk.setClock(new Date().toISOString());
    desk.telegram.fail({ match: isChannelPost, when: "after", do: "reset" });
    await desk.say("/publish 1");
    expect([desk.channel.posts.length, await statesOf(desk)]).toEqual([2, { channel: "success" }]);
    const [question] = await desk.say("/withdraw 1 频道");
    await desk.tap(question, "✅");
    expect(desk.channel.posts.map(({ deleted }) => deleted)).toEqual([true, true]);
  },
);

test("in a channel that cannot be read, a lost answer is put to the owner, who gives the link", async () => {
  const desk = await startDesk({ model: false, channel: { username: undefined }, settings: alone });
  desk.telegram.fail({ match: isChannelPost, when: "after", do: "reset" });
  await desk.say("/post Look first.");
  await desk.say("/publish 1");
  await desk.tap(await desk.owner.waitFor("I cannot search it"), "I posted it myself");
  await desk.say(`https://t.me/c/${String(desk.channel.id).slice(4)}/${desk.channel.posts[0].id}`);
  expect([desk.channel.posts.length, await statesOf(desk)]).toEqual([1, { channel: "success" }]);
});

test("while the desk waits for a post's link, it still understands other requests", async () => {
  const desk = await talkingDesk({ wechat: true, now: new Date().toISOString(), settings: alone });
  await desk.tap((await desk.say(`/post ${ARTICLE}`)).at(-1), "draft box");
  await desk.ask("It is out", { do: "posted-myself", topic: [1], platforms: ["wechat"] });
  expect(textOf(await desk.ask("The link later. How do things stand?", { do: "status" }))).toContain(
    "Nothing is running",
  );
  await desk.say(desk.wechat.publish(desk.wechat.drafts[0].media_id));
  expect(await statesOf(desk)).toEqual({ wechat: "success" });
});

test("a WeChat draft can be recorded as published without its link, on a tap", async () => {
  const desk = await talkingDesk({ wechat: true, now: new Date().toISOString(), settings: alone });
  await desk.tap((await desk.say(`/post ${ARTICLE}`)).at(-1), "draft box");
  const [question] = await desk.ask("It is out", { do: "posted-myself", topic: [1], platforms: ["wechat"] });
  expect(await statesOf(desk)).toEqual({ wechat: "handed" });
  await desk.tap(question, "no link");
  expect(await desk.records("publication")).toMatchObject([{ state: "success", url: null, verified: [] }]);
});
