import fc from "fast-check";
import { expect, test } from "vitest";
import { groupTexts } from "../../src/text/grouping/group.js";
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
