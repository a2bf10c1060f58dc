import fc from "fast-check";
import { expect, test } from "vitest";
import { slugify } from "../../src/text/article.js";

fc.configureGlobal({ seed: 7, numRuns: 100 });

test("a slug is always a plain file name", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (title) => {
      expect(slugify(title)).toMatch(/^([\p{L}\p{N}]+(-[\p{L}\p{N}]+)*)?$/u);
      expect(Buffer.byteLength(slugify(title))).toBeLessThan(200);
    }),
  );
});
