import fc from "fast-check";
import { expect, test } from "vitest";
import { exhibitsIn, joinSections, paragraphsOf, sectionsOf, withEdits } from "../../src/text/parts.js";
import { placesOf, withPassage } from "../../src/text/quoted.js";

const CODE = "```\n## no heading\n\n| a |\n|---|\n| b |\n```";
const TABLE = "| a | b |\n|:--|--:|\n| 1 | 2 |";
const paragraphs = fc.array(
  fc.constantFrom("One. Two.", "第一句。第二句。", "## Heading", "- a\n- b", CODE, TABLE),
  { minLength: 1 },
);

test("a text comes apart into its paragraphs, sections and exhibits, and an edit changes only its own", () => {
  const property = fc.property(paragraphs, fc.nat(), fc.constantFrom("New.", ""), (all, place, text) => {
    const markdown = all.join("\n\n");
    const at = place % all.length;
    expect(paragraphsOf(markdown)).toEqual(all);
    expect(joinSections(sectionsOf(markdown))).toBe(markdown);
    expect(exhibitsIn(markdown)).toEqual(all.filter((one) => one === CODE || one === TABLE));
    expect(withEdits(markdown, [{ from: at + 1, to: at + 1, text }])).toBe(
      all.with(at, text).filter(Boolean).join("\n\n"),
    );
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["One. Two **bold** words. Three.", "Two bold words.", "One. Three."],
  ["One. As [Ann](https://a.example/x_y) says. Three.", "As Ann says.", "One. Three."],
  ["One. See [the long study](https://a.example). Three.", "See the long", "One. . Three."],
  ["One.\n\nTwo.\n\nThree.", "Two.", "One.\n\nThree."],
  ["One. Two.\n\nThree.", "Two.", "One.\n\nThree."],
])("in %j, the words %j are found as the chat showed them", (markdown, quote, without) => {
  const [place, ...others] = placesOf(quote, markdown);
  expect([withPassage(markdown, place, ""), others]).toEqual([without, []]);
});
