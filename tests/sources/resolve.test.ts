import { relative } from "node:path";
import { expect, test } from "vitest";
import { readPage } from "../../src/sources/page/read.js";
import { opmlSources, resolveSources } from "../../src/sources/resolve.js";
import { rss } from "../doubles/site.js";
import { accessIn, article, blocked, fileForTest, read, siteForTest } from "./reading.js";

const access = accessIn();
const feedLink = (href: string, title = "") =>
  `<link rel="alternate" type="application/rss+xml" title="${title}" href="${href}">`;
const opml = (...urls: string[]) =>
  `<opml><body><outline text="All">${urls.map((url) => `<outline text="A feed" xmlUrl="${url}"/>`).join("")}</outline></body></opml>`;

test("a feed is known by its content, however its address is typed", async () => {
  const site = await siteForTest();
  const address = `${site.url}/news.html`;
  site.serve("/news.html", rss("News", []), { type: "text/html" });

  for (const typed of [
    address,
    address.replace("http://", ""),
    address.replace("http", "feed"),
    ` <${address}> `,
  ]) {
    expect(await resolveSources(typed, access)).toEqual([
      { kind: "feed", address, title: "News", handed_over: false },
    ]);
  }
});

test("a relative path is made absolute, and a missing one is named", async () => {
  const address = fileForTest("notes.xml", '{"text": "A note"}\n');

  expect(await resolveSources(relative(".", address), access)).toMatchObject([
    { kind: "jsonl", address, handed_over: true },
  ]);
  await expect(resolveSources("missing.opml", access)).rejects.toMatchObject(blocked("source-file-missing"));
});

test("a page gives the feed that it declares, not its comments", async () => {
  const site = await siteForTest();
  site.serve("/post", article("A post", feedLink("/talk", "Blog » Comments Feed") + feedLink("/posts")));
  site.serve("/talk", rss("Comments", []));
  site.serve("/posts", rss("Posts", []));

  expect(await resolveSources(`${site.url}/post`, access)).toMatchObject([{ kind: "feed", title: "Posts" }]);
  expect(await resolveSources(`${site.url}/post`, access, { discover: false })).toMatchObject([
    { kind: "page", title: "A post", handed_over: true },
  ]);
});

test("the usual paths are tried for a site's root only", async () => {
  const site = await siteForTest();
  site.serve("/", article("Home"));
  site.serve("/about", article("About"));
  site.serve("/atom.xml", rss("Posts", []));

  expect(await resolveSources(site.url, access)).toMatchObject([{ address: `${site.url}/atom.xml` }]);
  expect(await resolveSources(`${site.url}/about`, access)).toMatchObject([{ kind: "page" }]);
});

test("neither a page nor a list on the web can make a private address a source", async () => {
  const [site, inner] = [await siteForTest(), await siteForTest()];
  inner.serve("/feed", rss("Private", []));
  site.serve("/post", article("A post", feedLink(`${inner.url}/feed`)));
  site.serve("/list", opml(`${inner.url}/feed`, `${site.url}/feed`));

  expect(await resolveSources(`${site.url}/post`, access)).toMatchObject([{ kind: "page" }]);
  expect(await resolveSources(`${site.url}/list`, access)).toMatchObject([{ address: `${site.url}/feed` }]);
  expect(inner.requests).toEqual([]);
});

test("OPML gives distinct web feeds and never a file", () => {
  const path = fileForTest("feed.xml", rss("Local", []));
  const list = opml(
    "https://a.example/feed",
    "feed://a.example/feed",
    path,
    `file://${path}`,
    "../feed.xml",
    "",
  );

  expect(opmlSources(Buffer.from(list)).map(({ address }) => address)).toEqual(["https://a.example/feed"]);
  expect(() => opmlSources(Buffer.from(rss("Not a list", [])))).toThrow("opml-not-opml");
});

test.each([
  ["feeds.opml", "", "opml-empty"],
  ["Feeds.OPML", "\uFEFF\r\n", "opml-empty"],
  ["feeds.opml", opml(), "opml-empty"],
  ["feeds.opml", "My feeds", "opml-not-opml"],
  ["feed.xml", "", "source-empty"],
])("%s holding %j is not followed", async (name, content, code) => {
  await expect(resolveSources(fileForTest(name, content), access)).rejects.toMatchObject(blocked(code));
});

test("a page is one item, as a link or as a source, whatever its trackers", async () => {
  const site = await siteForTest();
  site.serve("/post", article("A post"));
  const { item } = await readPage(`${site.url}/post?utm_source=chat#top`, [site.url], access);

  expect(item.text).toMatch(/^The cache kept.*came\.\n\nThe cache/);
  expect((await read("page", `${site.url}/post`)).items).toMatchObject([{ id: item.id, keys: item.keys }]);
});

test.each([
  ["text/markdown", "# Notes\r\n\r\nA <b> stays.", "# Notes\n\nA <b> stays."],
  ["text/html", "<!doctype html><title>Notes</title><p>No body tag here.", "No body tag here."],
])("a %s reply is read", async (type, body, text) => {
  const site = await siteForTest();
  site.serve("/notes", body, { type });

  expect(await readPage(`${site.url}/notes`, [site.url], access)).toMatchObject({
    item: { title: "Notes", text },
  });
});

test.each([
  ["document-damaged", "application/octet-stream", "%PDF-1.7"],
  ["page-not-text", "application/octet-stream", "PK\x03\x04\0\0"],
  ["page-not-text", "image/svg+xml", "<svg/>"],
  ["page-no-text", "text/html", '<html><body><div id="app"></div></body></html>'],
  ["page-no-text", "text/html", ""],
  ["markup-too-deep", "text/html", "<div>".repeat(100_000)],
])("a page blocks with %s (%s)", async (code, type, body) => {
  const site = await siteForTest();
  site.serve("/page", body, { type });

  await expect(readPage(`${site.url}/page`, [site.url], access)).rejects.toMatchObject(blocked(code));
});

test("a link is never a file", async () => {
  const path = fileForTest("page.html", article("Local"));
  for (const link of [path, `file://${path}`]) {
    await expect(readPage(link, [], access)).rejects.toMatchObject(blocked("address-invalid"));
  }
});
