import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksOf } from "../../src/platforms/notion/blocks.js";
import { parseMarkdown } from "../../src/text/markdown.js";
import { flatten, textOf } from "../doubles/notion-blocks.js";
import { store } from "../doubles/notion-store.js";

const pageOf = (markdown: string) => store(blocksOf(markdown));
const piecesIn = (markdown: string) => pageOf(markdown)[0]?.content.rich_text ?? [];

test.each([
  ["# 一\n\n##### 五", "heading_1 heading_3", "一\n五"],
  ["\uFEFF1. 甲\r\n   - [x] 乙\r\n", "numbered_list_item to_do", "甲\n乙"],
  ["7. 甲\n8. 乙", "paragraph paragraph", "7. 甲\n8. 乙"],
  ["> 引\n>\n> 续\n\n---", "quote paragraph divider", "引\n续"],
  ["前![图](https://a.example/1.png)后", "paragraph image paragraph", "前\n图\n后"],
  ["![图](./1.png)", "paragraph", "![图](./1.png)"],
  ["![图](https://a.example/1.JPG?w=2)", "image", "图"],
  ["![图](https://a.example/photo?id=1.png)", "paragraph", "图"],
  ["前%% 别提 %%后\r\n\r\n<!-- more -->\r\n\r\n<!-- 再\n\n对 -->\n\n完", "paragraph paragraph", "前后\n完"],
  ["- 甲 <!-- 私 -->\n\n|a|\n|-|\n|1%%私%%|", "bulleted_list_item table table_row table_row", "甲\na\n1"],
  ["`%% 码 %%`\n\n```html\n<!-- 码 -->\n```", "paragraph code", "%% 码 %%\n<!-- 码 -->"],
  ["> `[!tip]` 是写法", "quote", "[!tip] 是写法"],
  ["```md\n:::tip\n甲\n:::\n```", "code", ":::tip\n甲\n:::"],
  [":::tip 没有结尾", "paragraph", ":::tip 没有结尾"],
  ["> [!note] 外\n> > [!tip] 内\n> - 项", "callout callout bulleted_list_item", "外\n内\n项"],
  ["::::note\n外\n:::tip\n内\n:::\n::::\n后", "callout callout paragraph", "外\n内\n后"],
  ["!!! tip\n\n    ```\n    a\n    ```\n后", "callout code paragraph", "a\n后"],
  ["$5 和 $10\n\n$$\nx^2\n$$", "paragraph equation", "$5 和 $10\nx^2"],
  ["话[^1]\n\n[^1]: 注", "paragraph paragraph", "话[1]\n[1] 注"],
  ["<div>块</div>\n\n[闲]: /unused", "paragraph paragraph", "<div>块</div>\n[闲]: /unused"],
  ["|a|b|\n|-|-|\n|1<br>2|", "table table_row table_row", "a\tb\n1\n2\t"],
])("%j becomes %s", (markdown, types, text) => {
  const page = pageOf(markdown);
  expect(flatten(page).map(({ type }) => type)).toEqual(types.split(" "));
  expect(textOf(page)).toBe(text);
});

test.each([
  ["> [!warning] 注意\n> 先预热。", "⚠️", "注意\n先预热。"],
  ["> [!NOTE]\r\n> 先预热。", "📝", "先预热。"],
  ["> [!NOTE]  \n> 先预热。", "📝", "先预热。"],
  ["> [!TIP]\n>\n> 先预热。", "💡", "先预热。"],
  [">[!faq]- **为什么**\n>先预热。", "❓", "为什么\n先预热。"],
  ["> [!自定义|wide]+ 注意", "📝", "注意"],
  ["> [！警告] 注意", "⚠️", "注意"],
  ["::: danger 注意\n先预热。\n:::", "🚫", "注意\n先预热。"],
  ["::: tip Keep it simple\n先预热。\n:::", "💡", "Keep it simple\n先预热。"],
  [":::tip[注意]\n先预热。\n:::", "💡", "注意\n先预热。"],
  ['!!! warning "注意"\n    先预热。', "⚠️", "注意\n先预热。"],
  ["{% note success no-icon %}\n先预热。\n{% endnote %}", "✅", "先预热。"],
  ["{% note info %}先预热。{% endnote %}", "ℹ️", "先预热。"],
  [
    '{{< admonition type=tip title="注意" open=true >}}\n先预热。\n{{< /admonition >}}',
    "💡",
    "注意\n先预热。",
  ],
  ["```ad-info\n先预热。\n```", "ℹ️", "先预热。"],
])("%j becomes a callout", (markdown, emoji, text) => {
  const page = pageOf(markdown);
  expect(page).toMatchObject([{ type: "callout", content: { icon: { emoji } }, children: [] }]);
  expect(textOf(page)).toBe(text);
});

test("an image that Notion may refuse is a link to it", () => {
  expect(piecesIn("![](https://a.example/photo-1)")).toMatchObject([{ href: "https://a.example/photo-1" }]);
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
    ...[" https://a.example/", "😀".repeat(1001), "\n> [!tip]", "\n!!! tip\n    "],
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
