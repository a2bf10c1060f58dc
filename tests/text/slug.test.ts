import fc from "fast-check";
import { expect, test } from "vitest";
import { isOpeningOf, shortSlug, slugify, summaryFrom } from "../../src/text/article.js";

fc.configureGlobal({ seed: 7, numRuns: 100 });

test("a slug is always a plain file name", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (title) => {
      expect(slugify(title)).toMatch(/^([\p{L}\p{N}]+(-[\p{L}\p{N}]+)*)?$/u);
      expect(Buffer.byteLength(slugify(title))).toBeLessThan(200);
    }),
  );
});

test("a long Chinese title makes a short link", () => {
  expect(shortSlug("Redis 下回还会挂，报表必须单独一个连接池")).toMatch(/^redis-[\da-f]{6}$/);
  expect(["缓存故障", "Café au lait"].map(shortSlug)).toEqual(["缓存故障", "café-au-lait"]);
});

test.each([
  ["I rake the leaves. Then I do nothing for two years.", "I rake the leaves."],
  ["Hi. Every November I rake the leaves off the lane.", "Hi. Every November I rake the…"],
  [
    "报表必须单独一个连接池，不然一个报表任务，就能拿光下单要用的全部连接。",
    "报表必须单独一个连接池，不然一个报表任务…",
  ],
])("the summary of %j ends at a sentence or a word", (body, summary) => {
  expect(summaryFrom(body, 32)).toBe(summary);
  expect(isOpeningOf(body, summary)).toBe(true);
});
