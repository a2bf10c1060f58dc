import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import TelegramServer from "telegram-test-api";
import { expect, onTestFinished, test, vi } from "vitest";
import { exported, jsonLines, runProgram, startProgram } from "./support/program.js";
import { backupStory, retryStory, startWorld } from "./support/world.js";

const patiently = { timeout: 20_000 };

function emptyHome(): string {
  const home = mkdtempSync(join(tmpdir(), "copydesk-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

test("an inbox that is large enough to be grouped in a thread gives its stories as cards", async () => {
  const world = await startWorld({ model: false });
  onTestFinished(world.stop);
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
