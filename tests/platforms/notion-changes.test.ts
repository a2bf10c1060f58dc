import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../src/platforms/notion/blocks.js";
import type { BodyBlock } from "../../src/platforms/notion/body-block.js";
import { changesFor } from "../../src/platforms/notion/changes.js";
import { bodyOn } from "../../src/platforms/notion/outline.js";
import type { StoredBlock as Read } from "../../src/platforms/notion/stored.js";
import { changeBlock, flatten, type OwnersBlock, ownersBlock, textOf } from "../doubles/notion-blocks.js";
import { store } from "../doubles/notion-store.js";

type Page = ReturnType<typeof store>;

const pageOf = (markdown: string) => store(blocksOf(markdown));
const owners = (...blocks: OwnersBlock[]) =>
  blocks.map((block) => ownersBlock(block, "https://files.example"));
const paragraph = (text: OwnersBlock["text"]): OwnersBlock => ({ type: "paragraph", text });
const markdownOn = (page: Page) => bodyOn(page as unknown as Read[], "");
const contentOf = (page: Page): unknown =>
  page.map((block) => [block.type, markdownOn([block]), contentOf(block.children)]);

/** Each write of a correction, as a function that makes it. */
function writesFor(page: Page, before: string, after: string): (() => void)[] {
  const { insertions, updates, deletions } = changesFor("page", page as unknown as Read[], before, after);
  const root = { id: "page", content: { table_width: undefined }, children: page };
  const holder = (id: string) => [root, ...flatten(page)].find((block) => block.id === id);
  function insert(parent: string, last: string, blocks: BodyBlock[]): void {
    const { children, content } = holder(parent);
    children.splice(
      children.findIndex(({ id }) => id === last) + 1,
      0,
      ...store(blocks, content.table_width),
    );
  }
  function remove(id: string): void {
    const { children } = [root, ...flatten(page)].find((one) => one.children.includes(holder(id)));
    children.splice(children.indexOf(holder(id)), 1);
  }
  return [
    ...insertions.map((one) => () => insert(one.place.parent, one.place.after, one.blocks)),
    ...updates.map(
      ({ block_id, ...body }) =>
        () =>
          changeBlock(holder(block_id), JSON.parse(JSON.stringify(body))),
    ),
    ...deletions.map((id) => () => remove(id)),
  ];
}

function correct(page: Page, before: string, after: string): void {
  for (const write of writesFor(page, before, after)) write();
  expect(writesFor(page, before, after)).toEqual([]);
}

const block = fc.constantFrom(
  ...["甲", "乙", "甲乙", "**甲**", "[甲](https://a.example/)", "## 甲", "---", "> 甲", "> 甲\n>\n> 乙"],
  ...["- 甲", "- 甲\n  - 乙", "- 甲\n  - 丙\n  - 乙", "- [ ] 甲", "- [x] 甲", "1. 乙", "$$\nx\n$$"],
  ...[
    "```js\n甲\n```",
    "```py\n甲\n```",
    "> [!tip] 甲",
    "> [!warning] 甲\n> 乙",
    "![甲](https://a.example/1.png)",
  ],
  ...["|甲|乙|\n|-|-|\n|1|2|", "|甲|乙|\n|-|-|\n|1|3|\n|4||", "|甲|\n|-|"],
);
const text = fc.array(block, { minLength: 1, maxLength: 7 }).map((blocks) => blocks.join("\n\n"));

test("broken off at any write, a correction never shows less than both versions, and ends as the new one", () => {
  fc.assert(
    fc.property(text, text, fc.nat(), (before, after, cut) => {
      const page = pageOf(before);
      const least = Math.min(page.length, pageOf(after).length);
      const writes = writesFor(page, before, after);
      for (const write of writes.slice(0, cut % (writes.length + 1))) {
        write();
        expect(page.length).toBeGreaterThanOrEqual(least);
      }
      correct(page, before, after);
      expect(contentOf(page)).toEqual(contentOf(pageOf(after)));
    }),
    { seed: 2, numRuns: 80 },
  );
});

test("blocks that the owner adds anywhere stay, and the rest is corrected around them", () => {
  const added = fc.constantFrom<OwnersBlock>(
    paragraph("补充"),
    { type: "toggle", text: "细节", children: [paragraph("里面")] },
    { type: "image", file: "chart.png" },
    { type: "child_page", title: "附录" },
  );
  fc.assert(
    fc.property(text, text, fc.array(fc.tuple(fc.nat(7), added), { maxLength: 3 }), (before, after, more) => {
      const page = pageOf(before);
      const theirs = owners(...more.map(([, one]) => one));
      for (const [index, [place]] of more.entries()) page.splice(place, 0, theirs[index]);
      const untouched = structuredClone(theirs);
      correct(page, before, after);
      expect(page).toEqual(expect.arrayContaining(untouched));
      expect(contentOf(page.filter((one) => !theirs.includes(one)))).toEqual(contentOf(pageOf(after)));
    }),
    { seed: 3, numRuns: 40 },
  );
});

describe("a page that its owner has rearranged", () => {
  const rearranged = () =>
    owners(
      paragraph([
        { text: { content: "八成" }, annotations: { color: "red" } },
        { text: { content: "见" } },
        { type: "mention", mention: { page: { id: "abc" } } },
      ]),
      paragraph(""),
      { type: "toggle", text: "细节", children: [paragraph("里面"), { type: "image", file: "a.png" }] },
      { type: "callout", text: "", icon: { emoji: "🐈" }, children: [paragraph("留意")] },
      { type: "column_list", children: [{ type: "column", children: [paragraph("左")] }] },
      { type: "code", text: "a = 1", language: "visual basic", caption: "说明" },
      { type: "embed", url: "https://video.example/1" },
    );

  test("is reworded where it stands, and keeps what Markdown cannot say", () => {
    const page = rearranged();
    const ids = flatten(page).map(({ id }) => id);
    const before = markdownOn(page);
    const after = before
      .replace("八成", "八成半")
      .replace("里面", "里头")
      .replace("留意", "当心")
      .replace("左", "左栏")
      .replace("a = 1", "a = 2");
    correct(page, before, after);
    expect(markdownOn(page)).toBe(after);
    expect(flatten(page).map(({ id }) => id)).toEqual(ids);
    expect(page[0].content.rich_text).toMatchObject([
      { annotations: { color: "red" } },
      {},
      { type: "mention" },
    ]);
    expect([page[3].content.icon, textOf([page[5]])]).toEqual([{ emoji: "🐈" }, "a = 2\n说明"]);
  });

  test("takes a new paragraph inside a toggle only between two of its own", () => {
    const page = rearranged();
    const before = markdownOn(page);
    correct(page, before, before.replace("里面", "先\n\n里面\n\n后"));
    expect([textOf([page[2]]), textOf([page[3]])]).toEqual(["细节\n先\n里面", "后"]);
  });

  test.each([
    ["细节\n\n里面\n\n", ""],
    ["Another page", "Another good page"],
  ])("refuses to change %j, which would erase more", (from, to) => {
    const page = rearranged();
    const before = markdownOn(page);
    expect(() => writesFor(page, before, before.replace(from, to))).toThrow("notion-change-lossy");
  });
});

test.each([
  ["rewords another paragraph", "一\n\n二！\n\n三", "壹\n\n二\n\n三", "壹\n二！\n三"],
  ["rewords the one before an addition", "一\n\n二！\n\n三", "一\n\n二\n\n新\n\n三", "一\n二！\n新\n三"],
  ["deletes another paragraph", "一\n\n三", "一\n\n二\n\n叁", "一\n叁"],
  ["makes the same change", "一\n\n贰\n\n三", "一\n\n贰\n\n三", "一\n贰\n三"],
  ["adds what the correction adds", "一\n\n二\n\n三\n\n四", "壹\n\n二\n\n三\n\n四", "壹\n二\n三\n四"],
])("where the owner %s, both changes hold", (_, now, after, merged) => {
  const page = pageOf(now);
  correct(page, "一\n\n二\n\n三", after);
  expect(textOf(page)).toBe(merged);
});

test.each(["一\n\n二！", "一"])("a passage that both changed is refused: %j", (now) => {
  expect(() => writesFor(pageOf(now), "一\n\n二", "一\n\n贰")).toThrow("notion-changed-meanwhile: 二");
});

test("paragraphs with the same words are told apart by their links", () => {
  const page = pageOf("甲\n\n甲");
  const after = "[甲](https://a.example/)\n\n甲\n\n***";
  correct(page, "甲\n\n甲", after);
  expect(markdownOn(page)).toBe(after);
});

test("an unchanged page is offered as its owner spelt it", () => {
  const sent = "#### 小节\n\n* 一\n\n:::tip\n留意\n:::";
  expect(bodyOn(pageOf(sent) as unknown as Read[], sent)).toBe(sent);
});

test("marks that show on the page are words, which a correction can remove", () => {
  const page = owners(paragraph("%% 私 %%"), paragraph("<!-- more -->"), {
    type: "quote",
    text: "[!tip] 甲",
  });
  correct(page, markdownOn(page), "> 甲");
  expect(textOf(page)).toBe("甲");
});
