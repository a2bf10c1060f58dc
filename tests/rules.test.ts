import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { parseCommand } from "../handlers/commands.js";
import { splitIntoParts } from "../handlers/telegram/split.js";
import { nextTimeOfDay } from "../src/domain/calendar.js";
import { parseSettings } from "../src/home/settings-file.js";
import { slugify } from "../src/text/article.js";
import { containsPassage } from "../src/text/passage.js";

fc.configureGlobal({ seed: 7, numRuns: 100 });

const moment = { now: "2026-03-02T17:10:00.000Z", zone: "Asia/Shanghai" };

test.each([
  ["21:00", "2026-03-03T21:00"],
  ["tomorrow 9am", "2026-03-04T09:00"],
  // At ten past one at night, 明早 is the morning that is about to come.
  ["微博 notion 明早九点", "2026-03-03T09:00"],
  ["今晚12点", "2026-03-04T00:00"],
  ["3天后", "2026-03-06T01:10"],
  ["后天晚上八点半", "2026-03-05T20:30"],
  ["２０２６-０３-０５ ０９：３０", "2026-03-05T09:30"],
  ["2小时后", "2026-03-03T03:10"],
  ["in 2 hours", "2026-03-03T03:10"],
  ["tomorrow", undefined],
  ["01/02 9:00", undefined],
  ["9am PST", undefined],
  ["21:00 unless it rains", undefined],
])("/publish 1 %s is read in the owner's zone, or refused", async (words, local) => {
  const [request] = await parseCommand(`/publish 1 ${words}`, moment);
  expect(request).toMatchObject(
    local ? { at: new Date(`${local}+08:00`).toISOString() } : { type: "complain" },
  );
});

test("splitting keeps every word in order, within Telegram's limits", () => {
  const piece = fc.tuple(
    fc.constantFrom("字", "😀", "word ", "句子。", "\n", "\n\n"),
    fc.integer({ min: 1, max: 1500 }),
  );
  const span = fc.record({
    text: piece.map(([unit, count]) => unit.repeat(count % 3 === 0 ? count : 2)),
    styles: fc.subarray(["folded", "bold", "italic"]),
    url: fc.option(fc.constant("https://example.com/a"), { nil: undefined }),
  });
  fc.assert(
    fc.property(fc.array(span, { maxLength: 150, size: "max" }), (spans) => {
      const parts = splitIntoParts(spans);
      const visible = (all) =>
        all
          .map(({ text }) => text)
          .join("")
          .replace(/\s/g, "");
      expect(visible(parts)).toBe(visible(spans));
      for (const { text, entities } of parts) {
        expect(text.length <= 4096 && text.isWellFormed() && entities.length <= 100).toBe(true);
        expect(entities.every(({ offset, length }) => length > 0 && offset + length <= text.length)).toBe(
          true,
        );
      }
    }),
  );
});

test("a daily time falls due once on every day, across daylight-saving changes", () => {
  const zones = fc.constantFrom("America/New_York", "Europe/Berlin", "Asia/Shanghai", "Australia/Lord_Howe");
  const starts = fc.constantFrom("2026-03-05", "2026-03-26", "2026-10-01", "2026-10-22", "2026-10-29");
  fc.assert(
    fc.property(zones, starts, fc.constantFrom("1:30", "02:00", "02:30", "21:00"), (zone, start, time) => {
      let due = nextTimeOfDay(time, zone, `${start}T00:00:00.000Z`);
      for (let day = 0; day < 7; day += 1) {
        const next = nextTimeOfDay(time, zone, due);
        expect(DateTime.fromISO(next, { zone }).ordinal).toBe(DateTime.fromISO(due, { zone }).ordinal + 1);
        due = next;
      }
    }),
  );
});

test("a slug is always a plain file name", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (title) => {
      expect(slugify(title)).toMatch(/^([\p{L}\p{N}]+(-[\p{L}\p{N}]+)*)?$/u);
      expect(Buffer.byteLength(slugify(title))).toBeLessThan(200);
    }),
  );
});

test.each(["/approve 12", "／approve ＃１２", " /APPROVE@copydesk_bot #12 ", "/approve12"])(
  "%s approves topic 12",
  async (line) => {
    expect(await parseCommand(line, moment)).toEqual([{ type: "write", topic_id: 12 }]);
  },
);

test("a passage is found across spacing and punctuation, but not with another number", () => {
  const source = { title: "", text: "他说：“延迟从 1.5 秒降到了 0.3 秒”，而且没有再反弹过。" };
  expect(containsPassage(source, '延迟从1.5秒降到了0.3秒"……没有再反弹过')).toBe(true);
  expect(containsPassage(source, "延迟从 15 秒降到了")).toBe(false);
  expect(containsPassage(source, "延迟")).toBe(false);
});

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
