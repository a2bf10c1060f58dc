import { describe, expect, test } from "vitest";
import { openHome } from "../../src/home/home.js";
import { chromiumPath, isPosting } from "../doubles/weibo.js";
import { startDesk, textOf } from "../support/desk.js";
import { startProgram } from "../support/program.js";

function weiboDesk({ weibo = {}, settings = {}, ...options } = {}) {
  const all = {
    language: "zh",
    folder: { enabled: false },
    weibo: { interval_seconds: 0, ...weibo },
    ...settings,
  };
  return startDesk({ weibo: true, model: false, now: new Date().toISOString(), settings: all, ...options });
}

describe.skipIf(!chromiumPath())("through Chromium", () => {
  test("one core draft goes to three platforms in two taps, and Weibo ends with the blog's link", async () => {
    const settings = { notion: { blog_url: "https://blog.example/{slug}" } };
    const desk = await weiboDesk({
      model: {},
      notion: true,
      moltbook: true,
      weibo: { blog_link: true, visibility: "only-me" },
      settings,
    });
    const previews = await desk.tap(await desk.card(), "✅");
    expect(textOf(previews)).toMatch(/仅自己可见[\s\S]*内容由AI生成/);
    expect(previews.filter(({ silent }) => !silent)).toHaveLength(1);
    const [progress] = await desk.tap(previews.at(-1), "✅");

    expect(progress.text).toMatch(/已发布 3\/3[\s\S]*自带的浏览器/);
    expect(desk.weibo.posts).toMatchObject([
      {
        visible: 1,
        statement: 1,
        text: expect.stringMatching(/https:\/\/blog.example\/unknown-is-a-state$/),
      },
    ]);
    expect(desk.moltbook.ownPosts).toMatchObject([
      { status: "verified", content: "This is the Moltbook version.\n\nSources: notes" },
    ]);

    await desk.tap(await desk.owner.waitFor("/set weibo.visibility public"), "以后都公开");
    expect(openHome(desk.home, desk.env).settings().weibo.visibility).toBe("public");
  });

  test("an expired login blocks with a screenshot and the text, and the post resumes after a scan", async () => {
    const desk = await weiboDesk();
    desk.weibo.expireLogin();
    await desk.say("/post 超时不是失败。");
    const said = await desk.say("/publish 1");
    const block = await desk.owner.waitFor("⛔ 发布员（微博）");
    expect(said.some(({ photo }) => photo)).toBe(true);
    expect(block.entities).toContainEqual(expect.objectContaining({ type: "pre", length: 7 }));

    await desk.owner.tap(block, "登录");
    const code = await desk.owner.waitFor("从相册里选它", { timeoutMs: 40_000 });
    expect([code.photo !== undefined, code.buttons[0].text]).toEqual([true, "换一个码"]);
    desk.weibo.scan();
    await desk.settle();
    expect(desk.weibo.posts).toMatchObject([{ text: "超时不是失败。", statement: 0 }]);
  });

  test("a login in the terminal resumes the running desk's post", async () => {
    const desk = await weiboDesk();
    desk.weibo.expireLogin();
    await desk.say("/post 超时不是失败。");
    await desk.say("/publish 1");
    const login = startProgram(["login", "weibo", "--home", desk.home], desk.env);
    await expect.poll(() => login.output.stdout, { timeout: 40_000 }).toContain("█");
    desk.weibo.scan();
    expect(await login.closed).toBe(0);
    await desk.pass(0);
    expect(desk.weibo.posts).toHaveLength(1);
  });
});

test("with no browser it names the fix, and takes the link of a post made by hand", async () => {
  const desk = await weiboDesk({ weibo: { browser: "/no/such/browser", openclaw: "/no/such/openclaw" } });
  await desk.say("/post 超时不是失败。");
  await desk.say("/publish 1");
  const block = await desk.owner.waitFor("⛔ 发布员（微博）");
  expect(block.text).toContain("weibo.cdp");

  await desk.tap(block, "我自己发了");
  expect(textOf(await desk.say("https://example.com/not-weibo"))).toContain("不像");
  await desk.say("发好了 https://weibo.com/1000000001/R00019Qdw");
  expect(await desk.records("topic")).toMatchObject([{ status: "published" }]);
  expect(await desk.records("publish_record")).toMatchObject([
    { result: "by-hand", verified: [], remote_id: "R00019Qdw" },
  ]);
  expect(desk.weibo.requests.filter(isPosting)).toEqual([]);
});

test("a text that ends with the blog's link waits for Notion, and can go without", async () => {
  const settings = {
    folder: { enabled: false },
    notion: { blog_url: "https://blog.example/{slug}", fields: { slug: "missing" } },
    moltbook: { blog_link: true },
  };
  const desk = await startDesk({ notion: true, moltbook: true, now: new Date().toISOString(), settings });
  await desk.say("/post A piece with a link.");
  await desk.say("/publish 1");
  expect(desk.moltbook.ownPosts).toEqual([]);
  await desk.tap(await desk.owner.waitFor("post has not been published"), "Send without link");
  expect(desk.moltbook.ownPosts).toMatchObject([{ content: "A piece with a link." }]);
});

test("a post that is to go without the blog's link keeps its time, and the owner is told so", async () => {
  const settings = { notion: { blog_url: "https://blog.example/{slug}" }, mastodon: { blog_link: true } };
  const desk = await startDesk({ notion: true, mastodon: true, model: false, settings });
  await desk.say("/post A piece with a link.");
  await desk.say("/publish 1 mastodon tomorrow 9:00");
  const [{ version }] = (await desk.records("publication")).filter(({ platform }) => platform === "mastodon");
  const posts = [{ topic_id: 1, platform: "mastodon", version }];
  expect(textOf(await desk.hear({ type: "send-now", posts, without_link: true }))).toMatch(
    /goes out at .*09:00/,
  );
  expect(desk.mastodon.statuses).toEqual([]);

  await desk.say("/post A second piece.");
  await desk.hear({ type: "drop-target", topic_id: 2, platform: "notion" });
  expect((await desk.owner.waitFor("Previews of #2")).text).toContain("without a link to your blog");
  await desk.say("/publish 2 mastodon");
  expect(desk.mastodon.statuses).toHaveLength(1);

  await desk.say("/post A third piece.");
  await desk.say("/publish 3 mastodon");
  const said = textOf(await desk.hear({ type: "drop-target", topic_id: 3, platform: "notion" }));
  expect(said).toContain("without a link to your blog");
  expect(said).not.toContain("⛔");
  expect(desk.mastodon.statuses).toHaveLength(1);
});
