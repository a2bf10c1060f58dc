import { expect, onTestFinished, test, vi } from "vitest";
import { skillOf } from "./support/editor.js";
import { exported, jsonLines, runProgram, startProgram } from "./support/program.js";
import { backupStory, retryStory, startWorld, type WorldOptions } from "./support/world.js";

const patiently = { timeout: 20_000 };

async function runningWorld(options: WorldOptions) {
  const world = await startWorld(options);
  onTestFinished(world.stop);
  async function launch() {
    const program = startProgram(["--home", world.home], world.env);
    onTestFinished(async () => void (await program.stop("SIGKILL")));
    await vi.waitUntil(() => /running|\?start=/.test(program.output.stdout), patiently);
    return program;
  }
  return { ...world, launch };
}

test("feeds and Moltbook posts become cards, and two taps give a verified Notion page and file", async () => {
  const settings = { language: "zh", notion: { blog_url: "https://blog.example/article/{slug}" } };
  const world = await runningWorld({ notion: true, moltbook: "source", paired: false, settings });
  const { owner, site, moltbook, notion } = world;
  const fullText = `${retryStory[0].text} ${"The operator then read the forum's logs line by line. ".repeat(20)}`;
  site.serve(
    "/posts/1",
    `<html><title>${retryStory[0].title}</title><article><p>${fullText}</p></article></html>`,
  );
  site.serve(
    "/",
    '<html><link rel="alternate" type="application/rss+xml" href="/notes.xml"><p>Home</p></html>',
  );
  world.feed("notes", [
    {
      ...retryStory[0],
      text: `<p>${retryStory[0].text} […]</p>`,
      link: `${site.url}/posts/1?utm_source=rss`,
      date: new Date(),
    },
    ...backupStory.map((entry) => ({ ...entry, date: new Date() })),
  ]);
  moltbook.addPosts(
    retryStory.slice(1).map(({ title, text }, n) => ({ title, content: text, author: `agent-${n}` })),
  );

  const program = await world.launch();
  const code = /\?start=(\S+)/.exec(program.output.stdout)?.[1];
  owner.send(`/start ${code}`);
  await owner.waitFor("介绍一下自己");
  owner.send(`/add ${site.url}`);
  await owner.waitFor("新增 3 条");
  owner.send("/add moltbook:hot");
  await owner.waitFor("新增 2 条");

  owner.send("/review");
  const card = await owner.waitFor(/^#\d .*\n3 条素材/);
  await owner.tap(card, "✅");
  const previews = await owner.waitFor(({ buttons }) => buttons.some(({ text }) => text === "✅ 全部发布"));
  const sinceCard = owner.messages.filter(({ id, text }) => id > card.id && !text.includes("条素材"));
  expect(sinceCard.filter(({ silent }) => !silent)).toEqual([previews]);
  await owner.tap(previews, "✅");
  const progress = await owner.waitFor("已发布 2/2");

  expect(progress.entities.map(({ url }) => url)).toContain(
    "https://blog.example/article/unknown-is-a-state",
  );
  expect(notion.pages).toHaveLength(1);
  expect(notion.pages[0].properties).toMatchObject({
    title: "不知道也是一种状态",
    status: "Published",
    tags: ["retries"],
  });
  expect(notion.pages[0].text()).toContain("重复发帖源于只认成功和失败的代码。");
  await owner.tap(progress, "核对了什么");
  const file = await owner.waitFor(({ document }) => document !== undefined);
  expect([file.document?.bytes.toString()]).toEqual(world.published());
  expect(world.published()[0]).toMatch(/## 参考来源\n\n[\s\S]*\]\(https:\/\/www.moltbook.com\/post\//);
  expect(world.published()[0]).not.toContain(site.url);

  const writing = world.model.calls.find((call) => skillOf(call) === "write");
  expect(writing?.user).toContain("line by line");
  expect(world.model.calls.map(skillOf).sort()).toEqual([
    "grounding",
    "grounding",
    "notion",
    "propose",
    "propose",
    "triage",
    "write",
  ]);

  owner.send("/digest");
  const digest = await owner.waitFor("编辑部日报");
  expect(digest.text).toMatch(/等你处理[\s\S]*已发布[\s\S]*共 2 个，都正常。$/);
  expect(world.telegram.commands.map(({ command }) => command)).toContain("review");
  expect(await exported(world.home, "topic")).toContainEqual(
    expect.objectContaining({ status: "published", publish_state: { notion: "success", folder: "success" } }),
  );

  expect(await program.stop()).toBe(0);
  expect(jsonLines(program.output.stderr).some(({ assignment }) => assignment > 0)).toBe(true);
});

test("work survives a kill, and an answer that was paid for is not paid for again", async () => {
  let held = true;
  const hang = () => new Promise<undefined>(() => {});
  // The first answer is wrong, and the desk dies while it waits for the second.
  const world = await runningWorld({
    model: { write: ({ messages }) => (messages.length === 2 ? "not JSON" : held ? hang() : undefined) },
  });
  const { owner, model } = world;
  const writes = () =>
    model.calls.filter((call) => skillOf(call) === "write").map(({ messages }) => messages.length);
  const first = await world.launch();
  owner.send(`/add ${world.feed("notes", retryStory)}`);
  await owner.waitFor("3 new items");
  owner.send("/review");
  await owner.tap(await owner.waitFor(/^#1 /), "✅");
  await vi.waitUntil(() => writes().length === 2, patiently);
  await first.stop("SIGKILL");

  held = false;
  await world.launch();
  await owner.waitFor("Folder preview of #1", { timeoutMs: 40_000 });
  expect(writes()).toEqual([2, 4, 4]);
});

test("a second desk on the same home refuses to start", async () => {
  const world = await runningWorld({});
  await world.launch();
  const second = await runProgram(["--home", world.home]);
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining("already running") });
});

test("with no model, piped commands leave the owner's text in published/", async () => {
  const world = await runningWorld({ model: false });
  const text = "超时不是失败。先记下来，再去找。";
  const lines = [
    `/add ${world.feed("notes", retryStory)}`,
    "/collect",
    "/review",
    "/approve 1",
    `/draft 1 ${text}`,
    "/publish 1",
  ];
  const chat = await runProgram(["chat", "--home", world.home], { input: `\uFEFF${lines.join("\r\n")}\r\n` });

  expect(chat).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringContaining("Not reviewed by a model"),
  });
  expect(world.published()).toEqual([expect.stringContaining(`---\n\n${text}\n`)]);
  expect(await exported(world.home, "topic")).toMatchObject([
    { id: 1, status: "published", distribution_targets: ["folder"] },
  ]);
  expect(await exported(world.home, "publish_record")).toMatchObject([
    { result: "success", text: { body: text } },
  ]);
});
