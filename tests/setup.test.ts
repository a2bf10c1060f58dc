import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { pairingCode } from "../src/cli/pairing-code.js";
import { setUp, setUpIn } from "../src/cli/setup/index.js";
import { botTokenIn, endpointIn, tidied, timeZoneIn } from "../src/cli/setup/pasted.js";
import { openHome } from "../src/home/home.js";
import { portOf, startProxy } from "./doubles/proxy.js";
import { startServer } from "./doubles/server.js";
import { startWorld } from "./support/world.js";

const [UP, ENTER, CTRL_C] = ["\x1b[A", "\r", "\x03"];
const CUSTOM_ADDRESS = UP + UP + ENTER;
const LAST_CHOICE = UP + ENTER;

async function startSitting() {
  const world = await startWorld();
  onTestFinished(world.stop);
  world.model.script = () => "OK";
  const home = join(world.home, "new");
  const relays = {
    TELEGRAM_API_ROOT: world.telegram.url,
    NOTION_BASE_URL: world.notion.url,
    MOLTBOOK_BASE_URL: world.moltbook.url,
  };

  /** Waits for each question in turn and presses its keys. Gives all that the terminal showed. */
  async function sit(answers: [question: string, keys: string][], env = {}): Promise<string> {
    const terminal = { input: new PassThrough(), output: new PassThrough() };
    let screen = "";
    terminal.output.setEncoding("utf8").on("data", (text) => {
      screen += text;
    });
    const finished = setUpIn(terminal, home, { ...relays, ...env });
    let seen = 0;
    for (const [question, keys] of answers) {
      await vi.waitFor(() => expect(screen.slice(seen)).toContain(question), { interval: 2, timeout: 8000 });
      seen = screen.length;
      terminal.input.write(keys);
    }
    await finished;
    return screen;
  }
  return { ...world, home, sit, saved: () => openHome(home, {}) };
}

test("from an empty home to the pairing link, and a second run keeps every answer", async () => {
  const { telegram, model, notion, moltbook, home, sit, saved } = await startSitting();
  const screen = await sit([
    ["Language", UP + ENTER],
    ["机器人的 token", ` “${telegram.token.replace(":", "： ")}” ${ENTER}`],
    ["用哪家的模型", CUSTOM_ADDRESS],
    ["接口地址", model.url.replace("/v1", "/") + ENTER],
    ["API 密钥", `Bearer ${model.key}${ENTER}`],
    ["scripted", ENTER],
    ["时区", `北京${ENTER}`],
    ["Notion：", LAST_CHOICE],
    ["连接的 token", notion.token + ENTER],
    ["数据库的链接", notion.databaseLink + ENTER],
    ["微博：", ENTER],
    ["Moltbook：", LAST_CHOICE],
    ["智能体", moltbook.key + ENTER],
  ]);

  expect(saved().settings()).toMatchObject({ language: "zh", timezone: "Asia/Shanghai" });
  expect(saved().env()).toMatchObject({
    TELEGRAM_BOT_TOKEN: telegram.token,
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: model.key,
    COPYDESK_MODEL: "scripted",
    NOTION_TOKEN: notion.token,
    NOTION_DATABASE: notion.databaseLink,
    MOLTBOOK_API_KEY: moltbook.key,
  });
  expect(screen).toMatch(/能正常回答.*字段都对得上.*已认领/s);
  expect(screen).toContain(`?start=${await pairingCode(saved())}`);
  expect(screen).not.toMatch(/AAdouble|sk-double|moltbook_sk/);
  expect(screen).not.toContain(notion.token);
  const secrets = readFileSync(join(home, ".env"), "utf8");
  expect(secrets).toContain("# 密钥只放在这里");
  expect(statSync(join(home, ".env")).mode & 0o777).toBe(0o600);

  const questions = [
    "Language",
    "沿用已保存",
    "哪家",
    "API 密钥",
    "哪个模型",
    "时区",
    "Notion：",
    "微博：",
    "Moltbook：",
  ];
  await sit(questions.map((question) => [question, ENTER]));
  expect(readFileSync(join(home, ".env"), "utf8")).toBe(secrets);
});

test("it asks for a proxy when Telegram cannot be reached, and Ctrl-C loses nothing", async () => {
  const { telegram, sit, saved } = await startSitting();
  const wall = await startServer(() => ({ status: 403, body: "Blocked" }));
  const proxy = await startProxy("http", { [portOf(wall)]: portOf(telegram) });
  onTestFinished(async () => void (await Promise.all([wall.stop(), proxy.stop()])));
  const screen = await sit(
    [
      ["Language", ENTER],
      ["The bot's token", telegram.token + ENTER],
      ["A proxy, such as", proxy.url + ENTER],
      ["Whose model", CTRL_C],
    ],
    { TELEGRAM_API_ROOT: wall.url },
  );
  expect(screen).toMatch(/cannot be reached.*The token works.*so far are saved/s);
  expect(screen).not.toContain(encodeURIComponent(proxy.password));
  expect(saved().env()).toMatchObject({ TELEGRAM_BOT_TOKEN: telegram.token, TELEGRAM_PROXY: proxy.url });
});

test("a wrong answer can be given again or skipped, and a key never goes to another provider", async () => {
  const { telegram, model, home, sit, saved } = await startSitting();
  await sit([
    ["Language", ENTER],
    ["The bot's token", CTRL_C],
  ]);
  const before = {
    TELEGRAM_BOT_TOKEN: telegram.token,
    OPENAI_BASE_URL: telegram.url,
    OPENAI_API_KEY: "old-key",
  };
  const lines = Object.entries(before).map(([name, value]) => `${name}=${value} # mine\r\n`);
  writeFileSync(join(home, ".env"), lines.join(""));
  await sit([
    ["Language", ENTER],
    ["The bot's token", `1:wrong${ENTER}`],
    ["What now", LAST_CHOICE],
    ["Whose model", CUSTOM_ADDRESS],
    ["Its address", model.url + ENTER],
    ["The API key", ENTER],
    ["What now", ENTER],
    ["Whose model", ENTER],
    ["The API key", model.key + ENTER],
    ["Which model", UP + ENTER],
    ["The model's name", `unlisted${ENTER}`],
    ["Your time zone", `Mars${ENTER}`],
    ["no such zone", CTRL_C],
  ]);
  expect(readFileSync(join(home, ".env"), "utf8")).toContain(
    `${lines[0]}OPENAI_BASE_URL=${model.url} # mine\r\n`,
  );
  expect(saved().env()).toMatchObject({ OPENAI_API_KEY: model.key, COPYDESK_MODEL: "unlisted" });
  expect(model.requests.map(({ headers }) => headers.authorization)).not.toContain("Bearer old-key");
});

test("with no terminal it says what to do instead", async () => {
  await expect(setUp("/nowhere")).rejects.toMatchObject({ block: { code: "setup-no-terminal" } });
});

const token = `12345678:${"A".repeat(35)}`;

test.each([
  [botTokenIn, `Use this token to access the HTTP API: ${token} Keep it secure`, token],
  [botTokenIn, `export TELEGRAM_BOT_TOKEN="\u200B${token}"`, token],
  [endpointIn, "ｈｔｔｐｓ：//api.example。com/v1/chat/completions ", "https://api.example.com/v1"],
  [endpointIn, "localhost:8000/v1/", "http://localhost:8000/v1"],
  [endpointIn, "ftp://example.com", undefined],
  [timeZoneIn, "new york", "America/New_York"],
  [timeZoneIn, "ＵＴＣ＋８", "Etc/GMT-8"],
  [timeZoneIn, "asia／shanghai", "Asia/Shanghai"],
])("pasted text is understood: %$", (read, pasted, meant) => {
  expect(read(tidied(pasted))).toBe(meant);
});
