import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import TelegramServer from "telegram-test-api";
import { expect, onTestFinished, test, vi } from "vitest";
import { skillOf } from "./support/editor.js";
import { exported, jsonLines, runProgram, startProgram } from "./support/program.js";
import { backupStory, retryStory, startWorld, type WorldOptions } from "./support/world.js";

const patiently = { timeout: 20_000 };

function emptyHome(): string {
  const home = mkdtempSync(join(tmpdir(), "copydesk-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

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
  const world = await runningWorld({ notion: true, paired: false, settings });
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
  await owner.waitFor("你平时写什么");
  owner.send(`/add ${site.url}`);
  await owner.waitFor("新增 3 条");
  owner.send("/add moltbook:hot");
  await owner.waitFor("新增 2 条");

  owner.send("/review");
  const card = await owner.waitFor(/^#\d .*\n3 条素材/);
  await owner.tap(card, "✅");
  const progress = await owner.waitFor(({ buttons }) => buttons.some(({ text }) => text === "✅ 全部发布"));
  const sinceCard = owner.messages.filter(({ id, text }) => id > card.id && !text.includes("条素材"));
  expect(sinceCard.filter(({ silent }) => !silent)).toEqual([progress]);
  await owner.tap(progress, "✅");
  await owner.waitFor("已发布 2/2");

  expect(progress.text).toContain("已发布 2/2");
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
  const file = await owner.waitFor(({ document }) => document !== undefined);
  expect([file.document?.bytes.toString()]).toEqual(world.published());
  expect(world.published()[0]).toMatch(/## 参考来源\n\n[\s\S]*\]\(https:\/\/www.moltbook.com\/post\//);
  expect(world.published()[0]).not.toContain(site.url);

  const writing = world.model.calls.find((call) => skillOf(call) === "write");
  expect(writing?.user).toContain("line by line");
  expect(world.model.calls.map(skillOf).sort()).toEqual([
    "folder",
    "grounding",
    "notion",
    "propose",
    "propose",
    "triage",
    "write",
  ]);

  owner.send("/digest");
  const digest = await owner.waitFor("今日简报");
  expect(digest.text).toMatch(/等你处理[\s\S]*已发布[\s\S]*共 2 个，都正常[\s\S]*调用 7 次/);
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
  const second = await runProgram(["chat", "--home", world.home]);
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

test("an inbox that is large enough to be grouped in a thread gives its stories as cards", async () => {
  const world = await runningWorld({ model: false });
  const others = "apples bridges comets deserts engines forests glaciers harbours".split(" ");
  const entries = [...retryStory, ...backupStory, ...others.map((word) => ({ title: word, text: word }))];
  const input = `/add ${world.feed("notes", entries)}\n/review\n`;
  expect(await runProgram(["chat", "--home", world.home], { input })).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(/13 new items[\s\S]*\n#\d {2}.*\n3 sources/),
  });
});

test.each([
  ["en_US.UTF-8", "Try the example sources"],
  ["zh_CN.UTF-8", "试试示例来源"],
])("a newcomer with no keys reaches a published file (%s)", async (LANG, offer) => {
  const home = emptyHome();
  const { stdout } = await runProgram([], {
    env: { LANG, COPYDESK_HOME: home },
    input: "1\n/draft 2 # My words\\\nOne.\\\nTwo.\n/publish 2\n",
  });
  expect(stdout).toMatch(new RegExp(`TELEGRAM_BOT_TOKEN[\\s\\S]*COPYDESK_MODEL[\\s\\S]*\\(1\\) ${offer}`));
  expect(stdout.match(/^#\d {2}.*\n[23] /gm)).toHaveLength(3);
  expect(readFileSync(join(home, "published/my-words.md"), "utf8")).toContain("\n\nOne.\nTwo.\n");
  expect(statSync(join(home, ".env")).mode & 0o777).toBe(0o600);
});

test("collect --dry-run prints every item and stores nothing; bad input exits with 2", async () => {
  const home = emptyHome();
  const file = join(home, "posts.jsonl");
  writeFileSync(file, '{"title":"甲","content":"同一条"}\n\n{"title":"甲","content":"同一条"}\n');
  const { stdout } = await runProgram(["collect", file, "--dry-run", "--home", home]);
  expect(jsonLines(stdout)).toMatchObject(
    Array(2).fill({ title: "甲", text: "同一条", status: "raw", owner: "reviewer" }),
  );
  expect(await exported(home, "item")).toEqual([]);

  expect((await runProgram(["collect", join(home, "missing.xml"), "--dry-run", "--home", home])).code).toBe(
    2,
  );
  expect((await runProgram(["--no-such-flag"])).code).toBe(2);
});

test("group prints one group for each id", async () => {
  const file = join(emptyHome(), "items.jsonl");
  writeFileSync(
    file,
    [...retryStory, ...backupStory].map((item, id) => JSON.stringify({ id, ...item })).join("\r\n"),
  );
  const groups = jsonLines((await runProgram(["group", file])).stdout).map(({ group }) => group);
  expect(groups.map((group) => groups.indexOf(group))).toEqual([0, 0, 0, 3, 3]);
});

test("the bot also works against telegram-test-api", async () => {
  const probe = createServer();
  await new Promise<void>((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address() as { port: number };
  await new Promise((resolve) => probe.close(resolve));
  const server = new TelegramServer({ host: "127.0.0.1", port, storeTimeout: 120 });
  await server.start();
  const home = emptyHome();
  const env = {
    TELEGRAM_BOT_TOKEN: "123:smoke",
    TELEGRAM_API_ROOT: server.config.apiURL,
    TELEGRAM_OWNER_IDS: "7",
  };
  const program = startProgram(["--home", home], env);
  onTestFinished(async () => {
    await program.stop("SIGKILL");
    await server.stop();
  });

  const client = server.getClient(env.TELEGRAM_BOT_TOKEN, { userId: 7, chatId: 7 });
  const said = (words: string) =>
    vi.waitUntil(
      () => server.storage.botMessages.find(({ message }) => message.text.includes(words)),
      patiently,
    );
  await client.sendCommand(client.makeCommand("/post Smoke from the chimney."));
  const preview = await said("Folder preview of #1");
  const [[button]] = preview.message.reply_markup.inline_keyboard;
  await client.sendCallback(
    client.makeCallbackQuery(button.callback_data, { message: { message_id: preview.messageId } }),
  );

  await said("1 of 1 published");
  expect(readFileSync(join(home, "published/smoke-from-the-chimney.md"), "utf8")).toContain(
    "Smoke from the chimney.",
  );
});
