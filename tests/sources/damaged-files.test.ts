import fc from "fast-check";
import { expect, test } from "vitest";
import { groupFile } from "../../src/cli/group.js";
import { opmlSources } from "../../src/sources/resolve.js";
import { rss } from "../doubles/site.js";
import { blocked, fileForTest, read } from "./reading.js";

/** Puts 缓存, as GBK, in the place of each `@`. */
const gbk = (text: string) => Buffer.from(text.replaceAll("@", "\xBB\xBA\xB4\xE6"), "latin1");

test("a list with slips in it gives every feed whose address is whole", () => {
  const list = gbk(`<opml><body><!-- <outline xmlUrl="https://old.example/"/> -->
    <OUTLINE TEXT="A &amp; B" XMLURL="https://a.example/?x=1&copy=2&amp;y=3">
    <outline text="B" description="By <a href="/b">B</a>" xmlUrl='https://b.example/'/>
    <outline text="@" xmlUrl="https://c.example/"/>
    <outline text="D" xmlUrl="https://d.exa`);

  expect(opmlSources(list).map(({ title, address }) => [title, address])).toEqual([
    ["A & B", "https://a.example/?x=1&copy=2&y=3"],
    ["B", "https://b.example/"],
    ["c.example", "https://c.example/"],
  ]);
});

const TITLES = ["One", "Two", "Three"];
const each = (entry: (title: string) => string) => TITLES.map(entry).join("\n");
const FEEDS = {
  rss: rss(
    "Notes",
    TITLES.map((title) => ({ title, text: "Whole" })),
  ),
  atom: `<feed xmlns="http://www.w3.org/2005/Atom"><title>Notes</title>
    ${each((title) => `<entry><title>${title}</title><summary><![CDATA[Whole]]></summary></entry>`)}</feed>`,
  rdf: `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
    <channel><title>Notes</title></channel>
    ${each((title) => `<item><title>${title}</title><description>Whole</description></item>`)}</rdf:RDF>`,
};

test.each(Object.entries(FEEDS))("%s that is cut off anywhere keeps its whole entries", async (_, feed) => {
  const cuts = fc.integer({ min: feed.indexOf("Two"), max: feed.length });
  const keepsWholeEntries = fc.asyncProperty(cuts, async (length) => {
    const kept = feed.slice(0, length);
    const titles = TITLES.slice(0, kept.match(/<\/(item|entry)>/g)?.length);
    const { items } = await read("feed", fileForTest("feed.xml", kept));
    expect(items).toMatchObject(titles.map((title) => ({ source: "Notes", title, text: "Whole" })));
  });
  await fc.assert(keepsWholeEntries, { seed: 4, numRuns: 15 });
});

test("a damaged entry is named, and a feed that was cut off is fetched again", async () => {
  const damaged = FEEDS.rss.replace("Two", "<![CDATA[Two").slice(0, -25);
  expect(await read("feed", fileForTest("feed.xml", damaged))).toEqual({
    title: "Notes",
    items: [expect.objectContaining({ title: "One" })],
    skipped: ["2", "3"].map((entry) => ({
      code: "feed-entry-damaged",
      values: expect.objectContaining({ entry }),
    })),
    cursor: {},
  });
});

test("GBK is named in JSON Lines, notes, logs and saved text", async () => {
  const lines = fileForTest("a.jsonl", gbk('{"id":1,"text":"@"}\n{"id":2,"text":"Plain"}\n'));
  const log = fileForTest("a.log", gbk("2026-03-02 08:00:00 ERROR @ failed\n"));
  const note = fileForTest("a.md", gbk("## @\n@\n"));

  expect(await read("jsonl", lines)).toMatchObject({
    items: [{ text: "Plain" }],
    skipped: [{ code: "jsonl-not-utf8", values: { line: "1" } }],
  });
  expect(await read("ops-log", log)).toMatchObject({ items: [{}], skipped: [{ code: "not-utf8" }] });
  expect(await read("ops-log", note)).toMatchObject({ items: [], skipped: [{ code: "not-utf8" }] });
  await expect(read("page", note)).rejects.toMatchObject(blocked("not-utf8"));
  await expect(groupFile(lines)).rejects.toMatchObject(blocked("not-utf8"));
});
