import fc from "fast-check";
import { expect, test } from "vitest";
import { batchesOf } from "../../src/platforms/notion/batches.js";
import { type BodyBlock, blocksOf } from "../../src/platforms/notion/blocks.js";
import { parseMarkdown } from "../../src/text/markdown.js";
import { flatten, readBlocks, type StoredBlock, textOf } from "../doubles/notion-blocks.js";

/** The blocks as Notion would store them; it throws where Notion would refuse a request. */
function store(blocks: BodyBlock[], width?: number): StoredBlock[] {
  return batchesOf(blocks).flatMap((batch) => {
    const requests = JSON.parse(JSON.stringify(batch.map(({ request }) => request)));
    return readBlocks(requests, width).map((block, index) => {
      const later = store(batch[index]?.later ?? [], block.content.table_width);
      return { ...block, children: [...block.children, ...later] };
    });
  });
}

const pageOf = (markdown: string) => store(blocksOf(markdown));
const piecesIn = (markdown: string) => pageOf(markdown)[0]?.content.rich_text ?? [];

test.each([
  ["# 一\n\n##### 五", "heading_1 heading_3", "一\n五"],
  ["\uFEFF1. 甲\r\n   - [x] 乙\r\n", "numbered_list_item to_do", "甲\n乙"],
  ["7. 甲\n8. 乙", "paragraph paragraph", "7. 甲\n8. 乙"],
  ["> 引\n>\n> 续\n\n---", "quote paragraph divider", "引\n续"],
  ["前![图](https://a.example/1.png)后", "paragraph image paragraph", "前\n图\n后"],
  ["![图](./1.png)", "paragraph", "![图](./1.png)"],
  ["$5 和 $10\n\n$$\nx^2\n$$", "paragraph equation", "$5 和 $10\nx^2"],
  ["话[^1]\n\n[^1]: 注", "paragraph paragraph", "话[1]\n[1] 注"],
  ["<div>块</div>\n\n[闲]: /unused", "paragraph paragraph", "<div>块</div>\n[闲]: /unused"],
  ["|a|b|\n|-|-|\n|1<br>2|", "table table_row table_row", "a\tb\n1\n2\t"],
])("%j becomes %s", (markdown, types, text) => {
  const page = pageOf(markdown);
  expect(flatten(page).map(({ type }) => type)).toEqual(types.split(" "));
  expect(textOf(page)).toBe(text);
});

test("a fence's language is mapped, or else kept in the caption", () => {
  const page = pageOf("```TS\na\n```\n\n```nginx\nb\n```");
  expect(page.map(({ content }) => content.language)).toEqual(["typescript", "plain text"]);
  expect(textOf(page)).toBe("a\nb\nnginx");
});

test("bold ends after Chinese punctuation", () => {
  const pieces = piecesIn("**重点：**后文").map(({ plain_text, annotations }) => [
    plain_text,
    annotations.bold,
  ]);
  expect(pieces).toEqual([
    ["重点：", true],
    ["后文", false],
  ]);
});

test.each([
  ["见https://a.example/x?y=1了解**更多**", "见https://a.example/x?y=1了解更多", ["https://a.example/x?y=1"]],
  ["https://a.example/1，https://b.example/2。", undefined, ["https://a.example/1", "https://b.example/2"]],
  ["<https://a.example/图>", "https://a.example/图", ["https://a.example/%E5%9B%BE"]],
  ["[甲][r]\n\n[R]: https://a.example/r", "甲", ["https://a.example/r"]],
  ["[甲](./a.md)[乙](#x)[丙](javascript:go)[丁](http://)", "甲乙丙丁", []],
])("the links of %j", (markdown, text, links) => {
  expect(textOf(pageOf(markdown))).toBe(text ?? markdown);
  expect(piecesIn(markdown).flatMap(({ href }) => href ?? [])).toEqual(links);
});

test.each([
  ["quotes", ">".repeat(100_000)],
  ["lists", `${"- ".repeat(50_000)}a`],
  ["emphasis", `${"*a ".repeat(20_000)}${"a* ".repeat(20_000)}`],
  ["images", `${"![".repeat(20_000)}${"](a)".repeat(20_000)}`],
])("absurdly nested %s are refused", (_, markdown) => {
  expect(() => parseMarkdown(markdown)).toThrow("markdown-too-deep");
});

test("any Markdown makes requests that Notion accepts, with every word kept", () => {
  const syntax = fc.constantFrom(
    ...["\n", "\n\n", "\n- ", "\n  - ", "\n3. ", "> ", "# ", "**", "*", "`", "\n```", "$$", "|", "\n|-|-|\n"],
    ...["[", "]", "](./a)", "![", "](https://a.example/1.png)", "[^1]", "\n[^1]: ", "<b>", " ", "\n---\n"],
    ...[" https://a.example/", "😀".repeat(1001)],
  );
  const count = (text: string) => text.split("词").length - 1;
  fc.assert(
    fc.property(
      fc.array(fc.oneof(syntax, syntax, fc.constant("词")), { maxLength: 60, size: "max" }),
      (parts) => {
        const markdown = parts.join("");
        expect(count(textOf(pageOf(markdown)))).toBeGreaterThanOrEqual(count(markdown));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
