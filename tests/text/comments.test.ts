import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutComments } from "../../src/text/comments.js";

test.each([
  ["One.\n\n%% hidden %%\n\nTwo.", "One.\n\nTwo."],
  ["One.\r\n\r\n<!-- hidden -->\r\n\r\nTwo.", "One.\r\n\r\nTwo."],
  ["One.\n%%hidden%%\nTwo.", "One.\nTwo."],
  ["%%\nhidden\n\n```\nhidden\n```\n%%\n\n# Title", "# Title"],
  ["One %% hidden %% two<!-- hidden `x` -->.", "One two."],
  ["先预热％％别提他％％再切换<!—别提他—>。", "先预热再切换。"],
  ["- One\n\n    %% hidden %% two", "- One\n\n    two"],
  ["A ` alone %% hidden %%\nand a ` more", "A ` alone \nand a ` more"],
  ["```\nnever closed\n\n%% hidden %%", "```\nnever closed\n\n"],
  ["One.\n\n%% never closed\n\nhidden", "One.\n\n"],
  ["One.\n\n<!-- more: hidden -->", "One.\n\n"],
])("a comment is left out of %j", (text, left) => {
  expect(withoutComments(text)).toBe(left);
});

test.each([
  "One.\n\n<!-- more -->\n\nTwo.<!--more-->",
  "Write `%% this %%` or ``<!-- ` that -->``.",
  "```mermaid\n%% a\n%% b\n```",
  "> ~~~html\n> <!-- a -->\n> ~~~",
  "1. ````md\n   ```\n   <!-- a -->\n   ````",
  "- One\n\nCode:\n\n    <!-- a -->\n    %% b %%\n\n    <!-- c -->",
  "{% codeblock %}\n<!-- a -->\n{% endcodeblock %}\n{{< mermaid >}}\n%% a\n%% b\n{{< /mermaid >}}",
  "printf needs 100%% here, and a comment opens with <!-- there.",
  "Escaped: \\<!-- a -->",
])("%j is left alone", (text) => {
  expect(withoutComments(text)).toBe(text);
});

test("the teaser's mark goes where it is asked to", () => {
  expect(withoutComments("One.\n\n<!-- more -->\n\nTwo.", { dropMore: true })).toBe("One.\n\nTwo.");
});

test("among any blocks, no comment is left, code stays and lines can keep their numbers", () => {
  const block = fc.constantFrom(
    ...["Words.", "- item", "> quoted", "`%%`", "```\n<!-- code -->\n```", "<!-- more -->"],
    ...["%% hidden %%", "a <!-- hidden\nhidden --> b", "%%\nhidden\n\nhidden\n%%"],
  );
  const holds = fc.property(fc.array(block), fc.constantFrom("\n", "\n\n", "\r\n"), (blocks, gap) => {
    const text = blocks.join(gap);
    const kept = withoutComments(text, { keepLines: true });
    expect(withoutComments(text) + kept).not.toContain("hidden");
    expect(kept.split("\n")).toHaveLength(text.split("\n").length);
    expect(kept.split("<!-- code -->")).toHaveLength(text.split("<!-- code -->").length);
  });
  fc.assert(holds, { seed: 1 });
});
