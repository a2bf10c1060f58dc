import { expect, test } from "vitest";
import { examineSources } from "../../src/doctor/sources.js";
import { passed } from "../../src/domain/diagnosis.js";
import { rss } from "../doubles/site.js";
import { accessIn, blocked, fileForTest, read, siteForTest } from "./reading.js";

const readFeed = (content: string | Buffer) => read("feed", fileForTest("feed.xml", content));

test("a feed that declares GB2312 is read as GBK", async () => {
  const site = await siteForTest();
  const [before = "", after = ""] = rss("Forum", [{ title: "@" }])
    .replace("utf-8", "gb2312")
    .split("@");
  const title = Buffer.from("e946d6fdb9a4d2d5b5c4c8fdb8f6cef3c7f8", "hex");
  site.serve("/feed", Buffer.concat([Buffer.from(before), title, Buffer.from(after)]), { type: "text/xml" });

  expect((await read("feed", `${site.url}/feed`)).items).toMatchObject([{ title: "镕铸工艺的三个误区" }]);
});

test.each([undefined, "2026-03-02 08:00"])(
  "an entry outlives a changing GUID and link (date: %s)",
  async (date) => {
    const site = await siteForTest();
    const issue = (title: string, query: string) => {
      const link = `https://example.com/p?${query}`;
      return { title, link, guid: link, text: "本周进展", date };
    };
    site.serve("/feed", rss("周报", [issue("周报第十二期", "id=12&ts=1000")]));
    const first = await read("feed", `${site.url}/feed`);
    site.serve(
      "/feed",
      rss("周报", [issue("周报第十二期", "id=12&ts=2000"), issue("周报第十三期", "id=13&ts=2000")]),
    );
    const second = await read("feed", `${site.url}/feed`, first.cursor);

    const known = first.items.flatMap((item) => item.keys);
    expect(second.items.map((item) => item.keys.some((key) => known.includes(key)))).toEqual([true, false]);
    expect(second.items[0]?.id).toBe(first.items[0]?.id);
  },
);

test("an unchanged feed or file gives nothing and keeps its cursor", async () => {
  const site = await siteForTest();
  const feed = rss("Notes", [{ title: "One" }]);
  site.serve("/feed", feed);
  for (const address of [`${site.url}/feed`, fileForTest("feed.xml", feed)]) {
    const { cursor, items } = await read("feed", address);
    expect(items).toHaveLength(1);
    expect(await read("feed", address, cursor)).toEqual({ title: "", items: [], cursor, skipped: [] });
  }
  expect(site.requests.map(({ status }) => status)).toEqual([200, 304]);
});

test("a feed that has moved for good is asked for at its new address, and its items stay the same", async () => {
  const site = await siteForTest();
  site.serve("/old", rss("Notes", [{ title: "One", guid: "1" }]));
  const before = await read("feed", `${site.url}/old`);
  site.serve("/old", "", { status: 301, headers: { location: "/new" } });
  site.serve("/new", "", { status: 302, headers: { location: "/mirror" } });
  site.serve("/mirror", rss("Notes, moved", [{ title: "One", guid: "1" }]));
  const moved = await read("feed", `${site.url}/old`, before.cursor);
  site.requests.length = 0;
  const { cursor } = await read("feed", `${site.url}/old`, moved.cursor);

  expect(moved.items[0]?.keys).toEqual(before.items[0]?.keys);
  expect(site.requests.map(({ path, status }) => `${path} ${status}`)).toEqual(["/new 302", "/mirror 304"]);
  expect(cursor).toEqual(moved.cursor);

  site.serve("/old", "Not found", { status: 404 });
  const source = { kind: "feed", address: `${site.url}/old`, title: "", handed_over: false, cursor };
  expect(await examineSources([source], { ...accessIn(), home: "" })).toEqual([
    passed("doctor-sources", { count: "1", total: "1" }),
  ]);
});

test("the address that a feed has moved to is not trusted as the owner's", async () => {
  const [site, inner] = [await siteForTest(), await siteForTest()];
  const reading = read("feed", `${site.url}/old`, { moved_to: `${inner.url}/feed` });

  await expect(reading).rejects.toMatchObject(blocked("address-private"));
  expect(inner.requests).toEqual([]);
});

test("an entry keeps its figures, and its summary where its content is a human check", async () => {
  const { items } = await readFeed(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Notes</title>
    <entry><title type="html">10&lt;sup>6&lt;/sup> reads</title>
      <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">2<sup>32</sup> keys</div></content></entry>
    <entry><title>Checked</title><summary>热点键同时过期。</summary>
      <content type="html">当前环境异常，完成验证后即可继续访问。</content></entry></feed>`);

  expect(items).toMatchObject([{ title: "10^6 reads", text: "2^32 keys" }, { text: "热点键同时过期。" }]);
});

test("links, dates and text come out plain and absolute", async () => {
  const site = await siteForTest();
  site.serve(
    "/blog/atom",
    `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="posts/"><title>Notes</title>
      <entry xml:base="2026/"><title>Why Vec&lt;T&gt; grows</title><link href="vec"/><updated>2026-03-02T08:00:00</updated>
        <content type="html">&lt;p>One &amp;amp; two&lt;/p>&lt;script>x()&lt;/script>&lt;p>Three&lt;/p></content></entry>
      <entry><link href="javascript:x()"/><updated>soon</updated><summary>Untitled</summary></entry>
      <entry><title>Short</title><link href="/short"/><summary>Only the opening</summary></entry></feed>`,
  );
  const { items } = await read("feed", `${site.url}/blog/atom`, {}, accessIn("Asia/Shanghai"));

  expect(items).toMatchObject([
    {
      title: "Why Vec<T> grows",
      url: `${site.url}/blog/posts/2026/vec`,
      text: "One & two\n\nThree",
      published_at: "2026-03-02T00:00:00.000Z",
      teaser: false,
    },
    { title: "", url: null, published_at: null, teaser: false },
    { url: `${site.url}/short`, teaser: true },
  ]);
});

test.each([
  rss("Quiet", []),
  '<rss version="2.0"><channel/></rss>',
  '<feed xmlns="http://www.w3.org/2005/Atom"/>',
])("an empty feed is no error: %s", async (feed) => expect((await readFeed(feed)).items).toEqual([]));

test("one absurdly nested entry does not cost the rest", async () => {
  const text = `${"<div>".repeat(20_000)}deep</div>`;
  const { items, skipped } = await readFeed(rss("Notes", [{ title: "Deep", text }, { title: "Fine" }]));

  expect(items).toMatchObject([{ title: "Fine" }]);
  expect(skipped).toMatchObject([{ code: "feed-entry-too-deep", values: { entry: "1" } }]);
});

test.each([
  ["markup-entities", `<!DOCTYPE rss [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>${rss("&b;", [])}`],
  ["feed-damaged", `<rss version="2.0"><channel>${"<a>".repeat(100_000)}</channel></rss>`],
  ["feed-damaged", '{"version": "https://jsonfeed.org/version/1", "items": [{"id"'],
  ["feed-not-a-feed", "<html><body>This domain is for sale.</body></html>"],
])("blocks with %s", async (code, content) => {
  await expect(readFeed(content)).rejects.toMatchObject(blocked(code));
});

test("a feed big enough for a thread is read whole", async () => {
  const entries = Array.from({ length: 3000 }, (_, n) => ({ title: `Post ${n}`, text: "word ".repeat(100) }));
  const { items } = await readFeed(rss("Big", entries));

  expect(items.map((item) => item.title)).toEqual(entries.map((entry) => entry.title));
});
