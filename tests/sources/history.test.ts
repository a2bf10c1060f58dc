import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Cursor } from "../../src/domain/source.js";
import { after, DAY, systemClock } from "../../src/domain/time.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { publishedPost } from "../../src/sources/history/post.js";
import { readHistory } from "../../src/sources/history/read.js";
import { notionError, startNotion } from "../doubles/notion.js";
import { rss } from "../doubles/site.js";
import { accessIn, blocked, fileForTest, siteForTest } from "./reading.js";

function history(place: string, cursor: Cursor = {}, access = accessIn("Asia/Shanghai")) {
  return readHistory(
    { kind: "history", address: `posts:${place}`, title: "", handed_over: false },
    cursor,
    access,
  );
}

function folderWith(files: Record<string, string | Buffer>): string {
  const folder = dirname(fileForTest("README.md", "# My blog\n\nHow to build it."));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

describe("a Markdown folder", () => {
  test("gives its published posts as plain text, and names the files that it cannot read", async () => {
    const { entries, skipped } = await history(
      folderWith({
        "_posts/2024-03-01-cache.MD":
          "\uFEFF---\r\nTitle: 缓存\r\npermalink: /cache/\r\n---\r\n**重点：**见[文档](a.md)和[[a|笔记]]{% raw %}\r\n\r\n- 一\r\n- 二",
        "retry/index.md":
          '+++\ndate = 2024-05-02T08:00:00\ndraft = false\nurl = "https://b.example/r"\n+++\ndraft: true',
        "_drafts/soon.md": "# Soon\n\nNot yet.",
        "a.md": "---\ntitle: A\nDraft: True\n---\nNot yet.",
        "b.md": "---\ntitle: B\npublished: false\n---\nNot yet.",
        "c.md": "+++\ntitle = 'C'\ndraft = true\n+++\nNot yet.",
        "empty.md": "",
        "broken.md": "---\ntitle: [\n---\nText.",
        "binary.md": Buffer.from([1, 0, 2]),
      }),
    );
    expect(entries).toMatchObject([
      {
        guid: "_posts/2024-03-01-cache.MD",
        title: "缓存",
        text: "重点：见文档和笔记\n\n一\n二",
        url: null,
        published_at: "2024-02-29T16:00:00.000Z",
      },
      { title: "retry", url: "https://b.example/r", published_at: "2024-05-02T00:00:00.000Z" },
    ]);
    expect(skipped.map(({ code }) => code)).toEqual(["not-text", "history-front-matter"]);
  });

  test("is read again only where it changed, or where a folder was moved in", async () => {
    const folder = folderWith({ "a.md": "One.", "b.md": "Two.", "_drafts/c/index.md": "Three." });
    const first = await history(folder);
    expect((await history(folder, first.cursor)).entries).toEqual([]);

    // File times advance in ticks of a few milliseconds.
    await sleep(20);
    writeFileSync(join(folder, "b.md"), "Two, revised.");
    const second = await history(folder, first.cursor);
    expect(second.entries).toMatchObject([{ guid: "b.md", text: "Two, revised." }]);

    renameSync(join(folder, "_drafts/c"), join(folder, "c"));
    expect((await history(folder, second.cursor)).entries.map(({ title }) => title)).toContain("c");
    await expect(history(join(folder, "absent"))).rejects.toMatchObject(blocked("history-folder-unreadable"));
  });

  test("a draft stays out whatever its text, and however its lines end", () => {
    fc.assert(
      fc.property(fc.string(), fc.constantFrom("\n", "\r\n", "\r"), fc.boolean(), (body, end, draft) => {
        const file = ["---", "title: T", `draft: ${draft}`, "---", body].join(end);
        expect(publishedPost("t.md", file, "UTC")?.title).toBe(draft ? undefined : "T");
      }),
      { seed: 7 },
    );
  });
});

test("a post in the owner's feed keeps its name when it is edited", async () => {
  const site = await siteForTest();
  const feed = (text: string) => rss("My blog", [{ title: "Cache", guid: "1", link: "/cache", text }]);
  site.serve("/feed.xml", feed("First."));
  const first = await history(`${site.url}/feed.xml`);
  expect(first.entries).toMatchObject([{ title: "Cache", url: `${site.url}/cache` }]);
  expect((await history(`${site.url}/feed.xml`, first.cursor)).entries).toEqual([]);
  site.serve("/feed.xml", feed("Second."));
  const { entries } = await history(`${site.url}/feed.xml`, first.cursor);
  expect(entries).toMatchObject([{ guid: first.entries[0]?.guid, text: "Second." }]);
});

describe("a Notion database", () => {
  const POST = { status: "Published", type: "Post" };

  async function setUp(more: object = {}) {
    const notion = await startNotion();
    onTestFinished(notion.stop);
    const env = {
      NOTION_TOKEN: notion.token,
      NOTION_BASE_URL: notion.url,
      NOTION_DATABASE: notion.databaseLink,
    };
    const settings = settingsSchema.parse({ timezone: "UTC", notion: more, waits: { request_seconds: 0 } });
    return { notion, access: { ...accessIn("UTC", env), settings } };
  }

  test("gives its published posts, rests for a day, and then reads only what was edited", async () => {
    const { notion, access } = await setUp({ blog_url: "https://b.example/{year}/{slug}" });
    const blocks = ["Opening.", "字".repeat(2000)].map((text) => ({ type: "paragraph", text }));
    const properties = { ...POST, title: "Cache", slug: "cache", date: "2024-03-01" };
    const { page } = notion.addArticle({ properties, blocks });
    notion.addArticle({
      properties: { ...POST, title: "Locked", summary: "Ask me.", password: "x" },
      blocks,
    });
    notion.addPage({ ...POST, title: "Draft", status: "Draft" });
    notion.addPage({ ...POST, title: "About", type: "Page" });
    for (const row of notion.pages) row.created_at = "2024-01-01T00:00:00.000Z";

    const { entries, cursor } = await history("notion", {}, access);
    expect(entries).toMatchObject([
      { title: "Locked", text: "Ask me.", published_at: "2024-01-01T00:00:00.000Z" },
      { guid: page.id, url: "https://b.example/2024/cache", text: `Opening.\n\n${"字".repeat(1990)}` },
    ]);
    const requests = notion.requests.length;
    expect((await history("notion", cursor, access)).entries).toEqual([]);
    expect(notion.requests).toHaveLength(requests);

    page.edited_at = systemClock();
    const next = await history("notion", { passed: after(systemClock(), -DAY) }, access);
    expect(next.entries).toMatchObject([{ guid: page.id }]);
  });

  test("carries on where it was cut short, and one unreadable page costs no other", async () => {
    const { notion, access } = await setUp();
    const pages = Array.from({ length: 25 }, (_, index) =>
      notion.addPage({ ...POST, title: `Post ${index}` }),
    );
    const failAt = (index: number, status: number, code: string) =>
      notion.fail({
        match: ({ path }) => path.includes(`${pages[index]?.id}/children`),
        when: "before",
        do: notionError(status, code),
      });
    failAt(10, 404, "object_not_found");
    failAt(4, 429, "rate_limited");

    const first = await history(notion.databaseLink, {}, access);
    expect(first.skipped.map(({ code }) => code)).toEqual(["history-page-unreadable", "notion-busy"]);
    const second = await history(notion.databaseLink, first.cursor, access);
    expect([...first.entries, ...second.entries].map(({ url }) => url)).toEqual(
      pages.map(({ url }) => url).reverse(),
    );
    expect(Object.keys(second.cursor)).toEqual(["passed"]);

    const lapsed = await history(notion.databaseLink, { ...first.cursor, next: "gone" }, access);
    expect(lapsed.entries).toHaveLength(25);
  });

  test("is not read where drafts cannot be told from posts", async () => {
    const { access } = await setUp({ fields: { status: "状态" } });
    await expect(history("notion", {}, access)).rejects.toMatchObject(blocked("notion-property-missing"));
    await expect(history("notion")).rejects.toMatchObject(blocked("notion-not-set-up"));
  });
});
