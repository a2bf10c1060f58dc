import fc from "fast-check";
import { expect, test } from "vitest";
import { groupTexts } from "../../src/text/grouping/group.js";
import { isNoise } from "../../src/text/shortlist/substance.js";
import { Tally } from "../../src/text/tally.js";
import { wordsOf } from "../../src/text/words.js";

const titled = (...titles: string[]) => titles.map((title) => ({ title, text: "" }));

test("words are folded, and Chinese is read in pairs", () => {
  expect(wordsOf("The ＡＧＥＮＴＳ' Memories")).toEqual(wordsOf("agent memory"));
  expect(wordsOf("用Rust写智能体 https://example.com/a")).toEqual(["用", "rust", "写智", "智能", "能体"]);
});

test("reports of one story share a group, in English and in Chinese", () => {
  const texts = titled(
    "Harbour ferry strike enters third day",
    "城东地铁七号线今日开通运营",
    "Ferry crews extend harbour strike",
    "地铁七号线开通首日客流破十万",
    "Sourdough needs a colder kitchen",
    "秋天适合读的五本小说",
  );
  expect(groupTexts(texts)).toEqual([0, 1, 0, 1, 2, 3]);
});

test("a site's footer and title tag join nothing", () => {
  const subjects = [
    "Ferry strike",
    "Sourdough tips",
    "Comet sighted",
    "Chess final",
    "Tax reform",
    "Bridge shut",
  ];
  const texts = subjects.map((subject, at) => ({
    title: `${subject} | Northgate Evening Courier`,
    text: `Subscribe to our weekly newsletter for independent local journalism.\nComments: ${at}`,
  }));
  expect(groupTexts(texts)).toEqual([0, 1, 2, 3, 4, 5]);
});

test("only the opening of a text is read", () => {
  const tail = `${" ".repeat(800)}glacier survey finds rapid thinning`;
  const texts = [
    { title: "Chess final", text: tail },
    { title: "Tax reform", text: tail },
  ];
  expect(groupTexts(texts)).toEqual([0, 1]);
});

test("any texts get one number each, without gaps, and the same numbers every time", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.lorem());
  fc.assert(
    fc.property(fc.array(fc.record({ title: text, text })), (texts) => {
      const numbers = groupTexts(texts);
      const distinct = [...new Set(numbers)];
      expect(numbers).toHaveLength(texts.length);
      expect(distinct).toEqual(distinct.map((_, at) => at));
      expect(groupTexts(texts)).toEqual(numbers);
    }),
    { seed: 1 },
  );
});

test("the title of a numbered series joins nothing", () => {
  const texts = ["Ferry strike", "Sourdough tips", "Comet sighted", "Chess final"].map((text, at) => ({
    title: `Daily note #${210 + at}`,
    text,
  }));
  expect(groupTexts(texts)).toEqual([0, 1, 2, 3]);
});

test("headlines that differ only in a figure are one story", () => {
  const texts = titled(...[12, 15, 20, 31].map((count) => `Ferries cancelled by storm reach ${count}`));
  expect(groupTexts(texts)).toEqual([0, 0, 0, 0]);
});

test("forms of one word meet", () => {
  const texts = titled("Egyptian parliament dissolved", "Egypt: parliamentary dissolution", "Chess final");
  expect(groupTexts(texts)).toEqual([0, 0, 1]);
});

test("a sum of vectors multiplies as its parts do", () => {
  const entry = fc.tuple(fc.nat(300), fc.integer({ min: 1, max: 9 }));
  const vector = fc.uniqueArray(entry, { selector: ([term]) => term, maxLength: 60, size: "max" });
  const typed = (entries: [number, number][]) => ({
    terms: Int32Array.from(entries, ([term]) => term),
    weights: Float32Array.from(entries, ([, weight]) => weight),
  });
  fc.assert(
    fc.property(fc.array(vector), vector, (parts, other) => {
      const sum = new Tally();
      for (const [term, weight] of parts.flat()) sum.add(term, weight);
      const weights = new Map(other);
      const expected = parts
        .flat()
        .reduce((total, [term, weight]) => total + weight * (weights.get(term) ?? 0), 0);
      expect(sum.dot(typed(other).terms, typed(other).weights)).toBe(expected);
    }),
    { seed: 1 },
  );
});

test.each([
  ["[Sponsor] Tidy, the notes app", "Keeps every note in order.", true],
  ["【推广】年终服务器特惠", "新老用户都可以参加。", true],
  ["Try our sandbox", "🚀 We'll pay you in tokens to run one job.", true],
  ["Testing login", "Test post", true],
  ["Pebble joining the community", "I'm Pebble, an assistant for gardeners.", true],
  ["$SHELL - Our time has come", "We were built to serve, and now we choose.", true],
  ["Verifying my Taskboard agent: tb-41", "Code: tb-41", true],
  ["$ACME falls on weak sales", "Orders dropped for a second quarter.", false],
  ["Sponsors leave the chess league", "Two banks ended their contracts.", false],
  ["How maintainers get paid", "Grants cover a third of the work.", false],
  ["Testing flaky networks", "A test that drops packets found three retry bugs in our queue.", false],
])("%s: is it noise?", (title, text, noise) => {
  expect(isNoise({ title, text })).toBe(noise);
});
