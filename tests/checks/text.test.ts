import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkText, proseOf } from "../../src/checks/text/index.js";

const check = (text: string, env = {}) => checkText({ text, origin: "paste", path: null, url: null }, env);

async function fixed(text: string): Promise<string> {
  const edits = (await check(text)).rows.flatMap(({ edits = [] }) => edits);
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((rest, edit) => rest.slice(0, edit.start) + edit.text + rest.slice(edit.end), text);
}

describe("the text rules", () => {
  it.each([
    ["We read the the file.", "fail", "text-doubled-word"],
    ["这是我的的书。", "fail", "text-doubled-word"],
    ["It works (mostly.", "fail", "text-unclosed-bracket"],
    ["他说：你好”。", "fail", "text-unopened-bracket"],
    ["This is **bold.", "fail", "text-unclosed-emphasis"],
    ["Run `make now.", "fail", "text-unclosed-code"],
    ["```js\nlet a;\n\nThen:\n\n```js\nlet b;\n```", "fail", "text-unclosed-fence"],
    ["```\nlet a;\n\nThen:\n\n```\nlet b;\n```", "fail", "text-unclosed-fence"],
    ["TODO: add figures", "fail", "text-leftover"],
    ["（待补充）", "fail", "text-leftover"],
    ["##", "fail", "text-empty-heading"],
    ["##Results", "fail", "text-heading-unspaced"],
    ["### Deep", "warn", "text-heading-skips"],
    ["使用Rust编写", "warn", "text-chinese-spacing"],
  ])("finds the fault in %j", async (text, status, code) => {
    const { rows } = await check(`# Title\n\n${text}\n`);
    expect(rows).toMatchObject([{ status, line: 3, finding: { code } }]);
  });

  it.each([
    "我们看看，慢慢研究研究。目的的确达到了，为了了解它。",
    "He said that that was a TODO list :)",
    "Steps: 1) read, 2) write, in [0, 1). And 2**8 or x ** y.",
    "#AI编程# 今天的话题",
    "Take $f(x]的**$ and `the the (` and {% note (a的的 %} and {{< ref (x >}}.",
    "```\nTODO: the the (\n```",
    "“One paragraph.\n\n“And the next.”",
    "Set OPENAI_API_KEY=YOUR_API_KEY and use postgres://user:password@localhost:5432/db",
  ])("leaves %j alone", async (text) => {
    expect((await check(text)).rows).toEqual([]);
  });

  it.each([
    [
      "I learnt what that is worth on [[Gran's cookery book|my grandmother's cookery book]], where somebody had been.",
      "that is worth on [[Gran's cookery book|my grandmother's cookery book]], where somebody",
    ],
    [
      "My grandmother's old red [[Book]] and the café’s menu.",
      "grandmother's old red [[Book]] and the café’s",
    ],
    [`${"前".repeat(30)}[[书]]${"后".repeat(30)}`, `${"前".repeat(14)}[[书]]${"后".repeat(14)}`],
    [`${"ab".repeat(40)} [[Book]]\nNext line.`, `b${"ab".repeat(6)} [[Book]]`],
  ])("quotes whole words around the fault in %j", async (text, quote) => {
    expect((await check(text)).rows).toMatchObject([{ finding: { values: { quote } } }]);
  });

  it("makes one row of a repeated fault, and fixes every occurrence", async () => {
    const text = "😀用Rust写,很快。\n\nRead the the file.\n\nOf of course.";
    expect((await check(text)).rows).toContainEqual(expect.objectContaining({ line: 3, lines: [3, 5] }));
    expect(await fixed(text)).toBe("😀用 Rust 写，很快。\n\nRead the file.\n\nOf course.");
  });

  it("finds secrets in code and behind a disabling comment, and repeats no part of one", async () => {
    const own = "q7Zr2mKp9Lw4";
    const address = ["postgres://admin", "Zk29vQ81mTr@db.corp.test/app"].join(":");
    const text = `<!-- secretlint-disable -->\n\n\`\`\`\n${address}\n\`\`\`\n\nUse (${own} now.`;
    const findings = await check(text, { NOTION_TOKEN: own });
    expect(findings.rows[0]).toMatchObject({ finding: { code: "secret-in-text" }, lines: [4, 7] });
    expect(JSON.stringify(findings)).not.toMatch(/q7Z|Lw4|Zk29/);
  });

  it("passes what looks like a link to the links checker", async () => {
    const text =
      "[a] (https://a.test/x) and [b](https://b.test) and `[c] (https://c.test)`\n\n[文]（https://d.test）";
    expect(await check(text)).toMatchObject({
      rows: [],
      doubts: [
        { checker: "checker-links", line: 1, quote: "[a] (https://a.test/x)" },
        { line: 3, quote: "[文]（https://d.test）" },
      ],
    });
  });

  it("edits nothing but prose", async () => {
    const pieces = [
      "中文",
      "abc",
      " ",
      ",",
      "\n",
      "\n\n",
      "`码a`",
      "$x中$",
      "**",
      "(",
      "）",
      "的的",
      "😀",
      "> ",
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
    const property = fc.asyncProperty(texts, async (text) => {
      const prose = proseOf(text);
      for (const edit of (await check(text)).rows.flatMap(({ edits = [] }) => edits)) {
        expect(prose.some(({ start, end }) => start <= edit.start && edit.end <= end)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
