import { parse as parseEnv } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseVariables, withVariable } from "../../src/home/env-file.js";
import { homeWith } from "../support/home.js";

test.each([
  "A=1\n \nB=2\n",
  "\uFEFFA=1\r\n\r\nB = 2\r\n",
  "A=1\rB=2",
  Buffer.from("\uFEFFA=1\r\nexport B='2'", "utf16le"),
])(".env saved as %j is read whole", (content) => {
  expect(homeWith({ ".env": content }).home.env()).toEqual({ A: "1", B: "2" });
});

test("after a mistake the last good settings stay, and it is named once", () => {
  const { home, write, mistakes } = homeWith({ "copydesk.yaml": "review:\n  cards: 5\n" });
  home.settings();
  write("copydesk.yaml", "review:\n  cards: many\n");
  expect([home.settings().review.cards, home.settings().review.cards]).toEqual([5, 5]);
  expect(mistakes).toMatchObject([{ code: "setting-wrong", values: { line: "2" } }]);
});

test("a USER.md in a legacy encoding is named as such", () => {
  const { home, mistakes } = homeWith({ "USER.md": Buffer.from("b9d8d7a2", "hex") });
  home.memory();
  expect(mistakes).toMatchObject([{ code: "not-utf8", values: { name: "USER.md" } }]);
});

test.each([
  ["language: en\nreveiw:\n  cards: 2\n", "setting-unknown", "2", "review"],
  ["review:\n  cards: 3\n  window_day: 2\n", "setting-unknown", "3", "review.window_days"],
  ["model:\n  roles:\n    writter: large\n", "setting-unknown", "3", "model.roles.writer"],
  ["model:\n  price:\n    promt: 1\n    completion: 2\n", "setting-unknown", "3", "model.price.prompt"],
  ["\r\nschedule:\r\n  cards: 2\r\n", "setting-misplaced", "3", "review.cards"],
  ["model:\n  time_zone: UTC\n", "setting-unknown", "2", "timezone"],
  ["weibo:\nheadless: false\n", "setting-misplaced", "2", "weibo.headless"],
  ["review.cards: 2\n", "setting-misplaced", "1", "review.cards"],
  ["workers:\n  reveiwer: 2\n", "setting-unknown", "2", "workers.reviewer"],
  ["workers:\n  writer: 2\n", "setting-unknown", "2", "workers.writer-core"],
  ["workers:\n  publisher_weibo: 0\n", "setting-unknown", "2", "workers.publisher-weibo"],
  ["workers:\n  keep_days: 9\n", "setting-misplaced", "2", "keep_days"],
  ["approval:\n  platforms:\n    notoin: auto\n", "setting-unknown", "3", "approval.platforms.notion"],
  ["model:\n  timeout: 60\n", "setting-unknown", "2", "model.timeout_seconds"],
  ["model:\n  daily_tokens: 20万\n", "setting-wrong", "2", undefined],
  ["model:\n  price: {prompt: '1,500', completion: 2}\n", "setting-wrong", "2", undefined],
  ["review:\n  cards: ''\n", "setting-wrong", "2", undefined],
  ["review:\n  cards: '2.5'\n", "setting-wrong", "2", undefined],
  ["weibo:\n  enabled: maybe\n", "setting-wrong", "2", undefined],
  ["private_words:\n  - 代号: 闪电\n", "setting-wrong", "2", undefined],
  ["private_words: 老王 小李\n", "setting-wrong", "1", undefined],
  ["folder:\n  path: ~blog\n", "setting-wrong", "2", undefined],
  ["model:\n  api_key: abc\n", "setting-is-variable", "2", undefined],
  ["language: en\nmodel:\n  price:\n    prompt: 1\n", "setting-wrong", "3", undefined],
])("the mistake in %j is a %s on line %s, nearest to %s", (text, code, line, nearest) => {
  const block = { code, values: expect.objectContaining({ line, ...(nearest && { nearest }) }) };
  expect(homeWith({ "copydesk.yaml": text }).home.settings).toThrow(expect.objectContaining({ block }));
});

test("a variable reads back as it was set, and the rest of .env stays", () => {
  const value = fc
    .string()
    .filter((text) => !(text.includes("'") && text.includes("`")) && !text.endsWith("\\"));
  const line = fc.constantFrom("", "KEY=\n", "export KEY = 'a # b' # why\n", "KEY=1\nKEY=2\n");
  fc.assert(
    fc.property(line, value, (old, wanted) => {
      const changed = withVariable(`# KEY=note\n${old}MY_KEY=mine`, "KEY", wanted);
      expect(parseEnv(changed)).toEqual({ KEY: wanted, MY_KEY: "mine" });
      expect(changed.match(/# (KEY=note|why)/g)).toHaveLength(old.includes("why") ? 2 : 1);
    }),
    { seed: 9 },
  );
});

test.each([
  "notion_token=a:1",
  "NOTION_TOKEN＝ａ：１",
  "NOTION_TOKEN：a:1",
  "NOTION_TOKEN=“a:1” # mine",
  "set NOTION_TOKEN=a:1\r\n",
  '$env:NOTION_TOKEN = "a:1"',
  "NOTION_TOKEN=a:1\r\nNOTION_TOKEN=\r\n",
])(".env typed as %j is read, and can be changed", (text) => {
  expect(parseVariables(text)).toEqual({ NOTION_TOKEN: "a:1" });
  expect(parseVariables(withVariable(text, "NOTION_TOKEN", "b"))).toEqual({ NOTION_TOKEN: "b" });
});

test("a password in .env keeps its full-width characters", () => {
  expect(parseVariables("DATABASE_URL=postgres://a:１！@db").DATABASE_URL).toContain("１！");
});
