import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { checkLinks } from "../../src/checks/links/index.js";
import type { Checked } from "../../src/domain/check.js";
import { readPageAsMarkdown } from "../../src/sources/page/markdown.js";
import { openCache } from "../../src/store/cache.js";
import { accessIn, article, fileForTest, siteForTest } from "../sources/reading.js";

type Options = Parameters<typeof checkLinks>[1];

function checker(options: Partial<Options> = {}, more: Partial<Checked> = {}) {
  const cache = openCache(fileForTest("cache.sqlite", ""), (error) => expect.unreachable(String(error)));
  onTestFinished(cache.close);
  const { env, signal } = accessIn();
  return async (text: string) => {
    const checked: Checked = { text, origin: "file", path: null, url: null, ...more };
    return (await checkLinks(checked, { offline: true, env, signal, cache, ...options })).rows;
  };
}

const brief = (rows: Awaited<ReturnType<ReturnType<typeof checker>>>) =>
  rows.map(({ status, finding }) => `${status} ${finding.code}`);

test.each([
  ["See [the docs][docs].", "fail link-undefined"],
  ["见[文档][说明]。", "fail link-undefined"],
  ["A claim[^2].", "fail link-no-footnote"],
  ["[here]()", "fail link-empty"],
  ["# One\n\n[two](#two)", "fail link-no-anchor"],
  ["![chart](my chart.png)", "fail link-malformed"],
  ["[docs](/guide/a", "fail link-malformed"],
  ['<p>\n<img alt="x" src="C:\\me\\a.png"></p>', "fail link-own-disk"],
  ["[[Another note]]", "unchecked link-local"],
  ["## Tools 🦀\n\n[go](#tools-crab)", "unchecked link-page-anchor"],
  ["[find][find-doc]\n\n[{{ name }}-doc]: {{ name | url }}", "unchecked link-template"],
  ["[a](https://site.test/a) https://other.test/b", "unchecked link-offline"],
])("%j is %s", async (text, expected) => {
  expect(brief(await checker()(text))).toEqual([expected]);
});

test.each([
  "Take a[i][j], dp[left][right], [1][2], [^a-z], `[a][docs]` and $f[ab][cd]$.",
  "## 1. Set-up & use\n\n## 背景\n\n## 背景\n\n[a](#1-set-up--use) [b](#%E8%83%8C%E6%99%AF-1)",
  '## Long {#short}\n\n<a id="spot"></a>\n\n[a](#short) [b](#spot) [[#Long]] [c](mailto:a@site.test)',
])("%j is sound", async (text) => {
  expect(await checker()(text)).toEqual([]);
});

test.each([
  "[docs]（https://site.test/a）",
  "(docs)[https://site.test/a]",
  "[docs] (https://site.test/a)",
  "[docs](htps://site.test/a)",
  "[docs](https//site.test/a)",
])("%j is mended", async (text) => {
  const rows = await checker()(text);
  const mended = rows
    .flatMap(({ edits = [] }) => edits)
    .map((edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end));
  expect(mended).toEqual(["[docs](https://site.test/a)"]);
});

test("only a clear answer fails a link, and only success is cached", async () => {
  const site = await siteForTest();
  site.serve("/page", "<p>Hello</p>");
  site.serve("/moved", "", { status: 301, headers: { location: "/page" } });
  site.serve("/robots", "", { status: 403 });
  const check = checker({ offline: false, trustedOrigins: [site.url] });
  const text = ["[a](@/moved)", "![b](@/page)", "[c](@/gone)", "[d](@/robots)", "[e](@/gone)"]
    .join("\n")
    .replaceAll("@", site.url);

  const rows = await check(text);
  expect(brief(rows)).toEqual(["fail link-not-image", "fail link-dead", "unchecked link-refused"]);
  expect(rows[1]?.lines).toEqual([3, 5]);
  site.requests.length = 0;
  expect(await check(text)).toEqual(rows);
  expect(site.requests.map(({ path }) => path).sort()).toEqual(["/gone", "/robots"]);
});

test("a private address that is not trusted is never asked", async () => {
  const site = await siteForTest();
  expect(brief(await checker({ offline: false })(`[a](${site.url}/a)`))).toEqual(["unchecked link-private"]);
  expect(site.requests).toEqual([]);
});

test("a local file fails only where its folder is there", async () => {
  const folder = dirname(fileForTest("a.png", "png"));
  const name = folder.split(/[\\/]/).at(-1);
  const check = checker({}, { path: join(folder, "post.md") });
  const rows = await check(`![a](a.png)\n![b](../${name}/b.png)\n![c](elsewhere/c.png)`);
  expect(brief(rows)).toEqual(["fail link-no-file", "unchecked link-local"]);
});

test("a second look keeps to the doubted passage", async () => {
  const doubt = { checker: "checker-links", line: 2, quote: "[b]()", finding: { code: "x", values: {} } };
  expect(await checker({ doubts: [doubt] })("[a](#none)\n[b]()")).toMatchObject([{ line: 2 }]);
});

test("any mix of link syntax gives rows on lines that exist", async () => {
  const check = checker();
  const piece = fc.constantFrom(..."[]()!#^%\n （）", "https://", "site.test", "<a href=", ">", "[[", "]]");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece, maxLength: 30 }), async (text) =>
      (await check(text)).every(({ line }) => line !== null && line <= text.split("\n").length),
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("a page is read as Markdown with its links, and a Markdown reply as it is", async () => {
  const site = await siteForTest();
  const more = '<p>See <a href="/more">more</a> <img alt="chart" src="c.png"></p></article>';
  site.serve("/post", article("Stale answers").replace("</article>", more));
  site.serve("/post.md", "<p>Hi</p>\n\n# Hi\n", { type: "text/plain" });
  const page = await readPageAsMarkdown(`${site.url}/post`, accessIn());
  expect(page).toMatchObject({ name: "Stale answers", origin: "page" });
  expect(page.text).toContain("[more](/more) ![chart](c.png)");
  expect(await readPageAsMarkdown(`${site.url}/post.md`, accessIn())).toEqual({
    name: "post.md",
    text: "<p>Hi</p>\n\n# Hi\n",
    origin: "file",
  });
});
