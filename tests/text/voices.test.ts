import fc from "fast-check";
import { expect, test } from "vitest";
import { voicesOf } from "../../src/text/voices.js";

const REPORT = `Ferry crews walked out on Monday after talks about night shifts collapsed. The harbour board cancelled
forty crossings, and island shops warned that fresh food would run short before the weekend.`;
const CHINESE = "地铁七号线今天上午开通，全长二十八公里，设车站十九座，从城东到机场的时间缩短到半小时以内。";

const item = (title: string, text = "", url: string | null = null) => ({ title, text, url });
const sizes = (...items: ReturnType<typeof item>[]) => voicesOf(items).map((voice) => voice.length);

test("a syndicated copy with another title and a footer is the same voice", () => {
  const copy = item("Islands cut off", `${REPORT}\n\nFirst published by the Courier. Subscribe for more.`);
  expect(sizes(item("Ferry strike", REPORT), copy)).toEqual([2]);
  expect(sizes(item("七号线开通", CHINESE), item("转载：去机场更快了", `${CHINESE}欢迎订阅本站。`))).toEqual([
    2,
  ]);
});

test("two accounts of one story are two voices", () => {
  const other = "A strike over night shifts stopped the ferries on Monday, and the harbour stood empty.";
  expect(sizes(item("Ferry strike", REPORT), item("Ferry strike", other))).toEqual([1, 1]);
});

test("one article's link joins, whatever its trackers, and a front page's does not", () => {
  const at = (title: string, url: string) => item(title, "", url);
  expect(
    sizes(at("Ferry", "https://example.com/a"), at("Strike", "http://www.example.com/a/?utm_source=x")),
  ).toEqual([2]);
  expect(sizes(at("Ferry", "https://example.com/"), at("Chess", "https://example.com/"))).toEqual([1, 1]);
});

test("every item is in exactly one voice", () => {
  const url = fc.option(fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.string()));
  fc.assert(
    fc.property(fc.array(fc.record({ url, title: fc.lorem(), text: fc.string() })), (items) => {
      const placed = voicesOf(items).flat();
      expect(placed).toHaveLength(items.length);
      expect(new Set(placed)).toEqual(new Set(items));
    }),
    { seed: 1 },
  );
});
