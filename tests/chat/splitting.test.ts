import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoParts } from "../../handlers/telegram/split.js";

fc.configureGlobal({ seed: 7, numRuns: 100 });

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
