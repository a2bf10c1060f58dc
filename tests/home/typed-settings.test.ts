import { expect, test } from "vitest";
import { parseSettings } from "../../src/home/settings-file.js";

test.each([
  [
    "review:\n  cards: 3\n  cardz: 2\n",
    { code: "setting-unknown", values: { line: "3", key: "review.cardz" } },
  ],
  ["language: zh\ntimezone: Mars/Base\n", { code: "setting-wrong", values: { line: "2", key: "timezone" } }],
  ["schedule:\n  collect: often\n", { code: "setting-wrong", values: { line: "2" } }],
  ["review:\n\tcards: 3\n", { code: "settings-syntax", values: { line: "2" } }],
])("a mistake in the settings names its line: %j", (text, block) => {
  expect(() => parseSettings(text, "en")).toThrow(
    expect.objectContaining({
      block: expect.objectContaining({ code: block.code, values: expect.objectContaining(block.values) }),
    }),
  );
});

test("settings typed on a Chinese keyboard read like clean ones", () => {
  const typed =
    "Language：ZH\r\nschedule：\r\n\u3000digest：“２２：００”\r\n\r\nreview:\r\n  cards:５\r\nmodel:\r\n";
  expect(parseSettings(typed, "en")).toEqual(
    parseSettings("language: zh\nschedule: {digest: '22:00'}\nreview: {cards: 5}", "en"),
  );
});

/** Puts 缓存, as GBK, in the place of each `@`. */
const gbk = (text: string) => Buffer.from(text.replaceAll("@", "\xBB\xBA\xB4\xE6"), "latin1");

const CLEAN_SETTINGS = `language: zh
quiet_hours: 23:00-08:00
schedule:
  collect: "0 * * * *"
model:
  name: small
private_words: [内部代号, 老王, "甲，乙"]
`;

test.each([
  CLEAN_SETTINGS.replaceAll("\n", "\r"),
  CLEAN_SETTINGS.replace("23:00-08:00", "２３：００－０８：００"),
  CLEAN_SETTINGS.replace('"0 * * * *"', "“0 * * * *”").replace("small", "“small” # 模型"),
  CLEAN_SETTINGS.replace(/private_words.*/, "Private_Words：【内部代号，老王、“甲，乙”】"),
  `# \uFFFD\uFFFD\n${CLEAN_SETTINGS}`,
])("settings typed as %j mean the same", (text) => {
  expect(parseSettings(text, "en")).toEqual(parseSettings(CLEAN_SETTINGS, "en"));
});

test.each([
  [gbk("private_words: [@]").toString(), "not-utf8"],
  ["language: en\nprivate_words: [*secret]", "settings-syntax: 2"],
])("settings typed as %j are refused with %s", (text, message) => {
  expect(() => parseSettings(text, "en")).toThrow(message);
});

test.each([
  ["[“闪电”计划]", ["“闪电”计划"]],
  ['["“闪电”计划"]', ["“闪电”计划"]],
  ["[“闪电”，“计划”]", ["闪电", "计划"]],
])("quotation marks in private_words: %s", (list, words) => {
  expect(JSON.stringify(parseSettings(`private_words: ${list}\n`))).toContain(JSON.stringify(words));
});
