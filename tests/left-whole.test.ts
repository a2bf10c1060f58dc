import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseSettings } from "../src/home/settings-file.js";
import { containsPassage } from "../src/text/passage.js";
import { hideOwn } from "../src/text/secrets.js";
import { startDesk, textOf } from "./support/desk.js";

test("words that only look like a cookie or a key are stored as they are", () => {
  const text = "SUB=my-subscription-id, XSRF-TOKEN=YOUR_TOKEN_HERE and sk-no-key-required";
  expect(hideOwn(text, { OPENAI_API_KEY: "sk-no-key-required" })).toBe(text);
});

test.each([
  ["[“闪电”计划]", ["“闪电”计划"]],
  ['["“闪电”计划"]', ["“闪电”计划"]],
  ["[“闪电”，“计划”]", ["闪电", "计划"]],
])("quotation marks in private_words: %s", (list, words) => {
  expect(JSON.stringify(parseSettings(`private_words: ${list}\n`))).toContain(JSON.stringify(words));
});

test("a source with no words of its own is quoted by its title, not by a letter of it", () => {
  const source = { title: "A backup is a rumour", text: "👍" };
  expect(containsPassage(source, "a")).toBe(false);
  expect(containsPassage(source, source.title)).toBe(true);
});

test("a published file whose front matter is quoted another way can still be corrected", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post # Unknown is a state\n\nA time-out is not a failure.");
  await desk.say("/publish 1");
  const [{ url }] = await desk.records("publication");
  writeFileSync(
    url,
    readFileSync(url, "utf8").replace("title: Unknown is a state", "title: 'Unknown is a state'"),
  );
  expect(readFileSync(url, "utf8")).toContain("'Unknown");

  await desk.say("/edit 1 folder A time-out proves nothing.");
  expect(textOf(await desk.say("/publish 1"))).not.toContain("⛔");
  expect(readFileSync(url, "utf8")).toContain("proves nothing");
});
