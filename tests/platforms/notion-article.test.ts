import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { parse } from "yaml";
import type { Adaptation } from "../../src/domain/publication.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { readNotionArticle } from "../../src/platforms/notion/article.js";
import { editsFor, passagesOn } from "../../src/platforms/notion/edits.js";
import { notion as platform } from "../../src/platforms/notion/index.js";
import { isNotionLink } from "../../src/platforms/notion/link.js";
import { linesOf, markdownOf } from "../../src/platforms/notion/page-markdown.js";
import { wordsOf } from "../../src/platforms/notion/passages.js";
import type { StoredBlock } from "../../src/platforms/notion/stored.js";
import { notionVocabulary } from "../../src/platforms/notion/vocabulary.js";
import type { Reach } from "../../src/platforms/reach.js";
import { type NotionDouble, type OwnersBlock, startNotion } from "../doubles/notion.js";
import { flatten, ownersBlock } from "../doubles/notion-blocks.js";
import { connectTo } from "../support/connection.js";

const properties = {
  title: "小模型: 够用了吗",
  status: "Draft",
  summary: "一次试用 ",
  date: "2025-03-04",
  category: "技术",
  tags: ["AI", "模型，成本"],
};
const blocks: OwnersBlock[] = [
  { type: "heading_2", text: "结论" },
  {
    type: "paragraph",
    color: "gray",
    text: [
      { text: { content: "我用GPT写" }, annotations: { color: "red", underline: true } },
      { text: { content: "了了一篇" }, annotations: { bold: true } },
      { type: "mention", mention: { page: { id: "abc" } } },
    ],
  },
  { type: "paragraph", text: "" },
  { type: "image", file: "chart.png", caption: "成本图" },
  { type: "callout", text: "注意", icon: { emoji: "💡" } },
  { type: "toggle", text: "细节", children: [{ type: "to_do", text: "测试API", checked: true }] },
  {
    type: "numbered_list_item",
    text: "一",
    children: [{ type: "code", text: "a = 1\n\nb", language: "python" }],
  },
  {
    type: "table",
    children: [
      ["甲", "乙"],
      ["a|b", "共3个"],
    ].map((cells) => ({ type: "table_row", cells })),
  },
  { type: "embed", url: "https://video.example/1" },
  { type: "table_of_contents" },
];

let notion: NotionDouble;
beforeEach(async () => {
  notion = await startNotion();
});
afterEach(() => notion.stop());

const reach = (): Reach => ({
  settings: settingsSchema.parse({
    language: "zh",
    waits: { request_seconds: 0 },
    notion: { blog_url: "https://blog.example/{year}/{slug}" },
  }),
  env: { NOTION_TOKEN: notion.token, NOTION_DATABASE: notion.databaseLink, NOTION_BASE_URL: notion.url },
  home: "",
  signal: new AbortController().signal,
});
const writes = () => notion.requests.filter(({ method }) => method !== "GET");

async function written() {
  const { id, link, page } = notion.addArticle({ properties: structuredClone(properties), blocks });
  const [, fields = "", body = ""] =
    /^---\n(.*?)\n---\n(.*)$/s.exec((await readNotionArticle(link, reach())).text) ?? [];
  const read: Adaptation = { ...parse(fields), body, gist: "", by_model: false };
  const connect = (text: Adaptation, replaces = read) =>
    connectTo(platform, {
      ...reach(),
      text,
      replaces,
      photos: [],
      date: "2026-11-01T17:30:00.000Z",
      notes: { remote_id: id, owners_page: "yes" },
      note: async () => {},
      others: [],
      insisted: false,
      solve: () => Promise.reject(new Error("Notion sets no puzzles")),
    });
  return { id, link, page, read, connect };
}

test("the vocabulary is the database's options, and empty without Notion", async () => {
  notion.schema.tags = { type: "multi_select", options: ["AI", "随笔"] };
  notion.schema.category = { type: "select", options: ["技术"] };
  expect(await notionVocabulary(reach())).toEqual({ categories: ["技术"], tags: ["AI", "随笔"] });
  expect(await notionVocabulary({ ...reach(), env: {} })).toEqual({ categories: [], tags: [] });
});

describe("reading", () => {
  test("only links to pages count", () => {
    const id = "0123456789abcdef".repeat(2);
    expect(isNotionLink(`https://me.notion.site/Title-${id}?pvs=4#x`)).toBe(true);
    expect(isNotionLink("https://www.notion.com/help")).toBe(false);
    expect(isNotionLink(`https://notnotion.so/${id}`)).toBe(false);
  });

  test("every block shows, the same on each read and through a link to the open row", async () => {
    const { id, link, read } = await written();
    expect(read).toMatchObject({ title: properties.title, slug: "", tags: properties.tags });
    for (const part of [
      "## 结论",
      "我用GPT写**了了一篇**[Another page]",
      "/chart.png)",
      "> 注意",
      "- [x] 测试API",
      "   a = 1",
      "| a\\|b | 共3个 |",
      "[embed](https://video.example/1)",
      "(Notion table of contents)",
    ]) {
      expect(read.body).toContain(part);
    }
    const open = await readNotionArticle(`${notion.databaseLink}&p=${id.replaceAll("-", "")}&pm=s`, reach());
    expect(open).toEqual({ ...(await readNotionArticle(link, reach())), page_id: id });
  });

  test("another database's row has no id, and a database is no article", async () => {
    const { link, page } = await written();
    page.data_source_id = "elsewhere";
    expect((await readNotionArticle(link, reach())).page_id).toBeNull();
    await expect(readNotionArticle(notion.databaseLink, reach())).rejects.toMatchObject({
      block: { code: "notion-not-a-page" },
    });
  });

  test("any styled words read back as they are, and take a fix", () => {
    const letter = fc.constantFrom(..."文字，a1 .!*_`[]()<>#|~&$\\-\n😀");
    const piece = fc.record({
      text: fc.record({
        content: fc.string({ unit: letter, minLength: 1, maxLength: 6 }),
        link: fc.constantFrom(null, null, { url: "https://a.example/b" }),
      }),
      annotations: fc.record({ bold: fc.boolean(), italic: fc.boolean() }),
    });
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
        const text = [...pieces, { text: { content: "末尾" } }];
        const stored = [ownersBlock({ type: "paragraph", text }, "")] as unknown as StoredBlock[];
        const words = text.map((each) => each.text.content).join("");
        expect(passagesOn(stored).map((passage) => wordsOf(passage).trim())).toEqual([words.trim()]);
        const body = markdownOf(linesOf(stored));
        expect(editsFor(stored, body, body.replace("末尾", "末了"))).toHaveLength(1);
      }),
      { seed: 5, numRuns: 120 },
    );
  });
});

describe("publishing in place", () => {
  test("an unchanged page gets its status, and keeps its date and empty slug", async () => {
    const { id, page, read, connect } = await written();
    await connect(read).complete(id);
    expect(writes()).toHaveLength(1);
    expect(page.properties).toEqual({ ...properties, status: "Published", type: "Post" });
    const readBack = await connect(read).verify(id);
    expect(readBack).toMatchObject({ fault: null, url: `https://blog.example/2025/${id}` });
    expect(readBack.verified).toContain("images");

    page.children = page.children.filter(({ type }) => type !== "image");
    expect((await connect(read).verify(id)).fault?.values.fields).toBe("body, images");
  });

  test("fixes change only their blocks, keep formatting, and can be repeated and corrected", async () => {
    const { id, page, read, connect } = await written();
    const ids = flatten(page.children).map((block) => block.id);
    const body = read.body
      .replace("用GPT写", "用 GPT 写")
      .replace("了了", "了")
      .replace("试API", "试 API")
      .replace("共3个", "共 3 个");
    const fixed = { ...read, body, tags: ["AI"] };
    await connect(fixed).complete(id);
    await connect(fixed).complete(id);
    expect(writes().map(({ path }) => path.split("/")[2])).toEqual(["blocks", "blocks", "blocks", "pages"]);
    expect(page.children[1]?.content).toMatchObject({
      color: "gray",
      rich_text: [
        { plain_text: "我用 GPT 写", annotations: { color: "red", underline: true } },
        { plain_text: "了一篇", annotations: { bold: true } },
        { type: "mention" },
      ],
    });
    expect((await connect(fixed).verify(id)).fault).toBeNull();

    const corrected = {
      ...fixed,
      body: body.replace("a = 1", "a = 2").replace("成本图", "费用图").replace("注意", "请**注意**"),
    };
    await connect(corrected, fixed).complete(id);
    expect((await connect(corrected, fixed).verify(id)).fault).toBeNull();
    expect(page.text()).toContain("费用图\n请注意");
    expect(flatten(page.children).map((block) => block.id)).toEqual(ids);
  });

  test("an attempt that broke off is finished", async () => {
    const { id, read, connect } = await written();
    const half = { ...read, body: read.body.replace("了了", "了") };
    const whole = { ...read, body: half.body.replace("共3个", "共 3 个") };
    await connect(half).complete(id);
    await connect(whole).complete(id);
    expect((await connect(whole).verify(id)).fault).toBeNull();
  });

  test.each([
    ["## 结论", "### 结论", "notion-edit-reshapes"],
    ["细节", "细节\n\n新的一段", "notion-edit-reshapes"],
    ["Another page", "Another good page", "notion-edit-lossy"],
    ["video.example/1", "video.example/2", "notion-edit-lossy"],
  ])("changing %j to %j blocks and writes nothing", async (from, to, code) => {
    const { id, read, connect } = await written();
    const body = read.body.replace("了了", "了").replace(from, to);
    await expect(connect({ ...read, body }).complete(id)).rejects.toMatchObject({ block: { code } });
    expect(writes()).toEqual([]);
  });

  test.each(["body", "title"])(
    "the owner's later change to the %s blocks and writes nothing",
    async (part) => {
      const { id, page, read, connect } = await written();
      if (part === "body") page.children.push(ownersBlock({ type: "paragraph", text: "补充" }, ""));
      else page.properties.title = "新标题";
      await expect(connect(read).complete(id)).rejects.toMatchObject({
        block: { code: "notion-page-changed" },
      });
      expect(writes()).toEqual([]);
    },
  );
});
