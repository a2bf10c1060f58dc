import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens } from "../../src/text/clip.js";
import { excerptOf } from "../../src/text/excerpt.js";
import { containsPassage } from "../../src/text/passage.js";
import { wordsOf } from "../../src/text/words.js";

test("an excerpt keeps the opening and a late passage on the subject", () => {
  const filler =
    "The weather was mild, and the conference hall had excellent coffee for all of its visitors that morning.\n";
  const text = `We moved house last spring, with all of our servers and a good many boxes of cables that nobody had labelled.\n${filler.repeat(40)}A retry after the timeout posted our report twice.\n`;
  expect(excerptOf(text, 100, new Set(wordsOf("retry timeout")))).toMatch(
    /^We moved house[\s\S]*\[…\] A retry after/,
  );
});

test("an excerpt keeps within its allowance, and holds only the text's own words", () => {
  const sentence = fc.constantFrom(
    "A retry failed. ",
    "缓存又坏了。",
    "It cost 12 euros!\n",
    "\n",
    "no full stop ",
  );
  fc.assert(
    fc.property(
      fc.array(sentence, { maxLength: 200, size: "max" }),
      fc.integer({ min: 20, max: 300 }),
      (parts, allowance) => {
        const text = parts.join("");
        const excerpt = excerptOf(text, allowance, new Set(["retry"]));
        expect(estimateTokens(excerpt)).toBeLessThanOrEqual(allowance + 2);
        expect(excerpt.split("[…]").filter((part) => !text.includes(part.trim()))).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

test("a passage is found across spacing and punctuation, but not with another number", () => {
  const source = { title: "", text: "他说：“延迟从 1.5 秒降到了 0.3 秒”，而且没有再反弹过。" };
  expect(containsPassage(source, '延迟从1.5秒降到了0.3秒"……没有再反弹过')).toBe(true);
  expect(containsPassage(source, "延迟从 15 秒降到了")).toBe(false);
  expect(containsPassage(source, "延迟")).toBe(false);
});
