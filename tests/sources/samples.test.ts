import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/home/package-path.js";
import { resolveSources } from "../../src/sources/resolve.js";
import { markupToText, oneLine } from "../../src/text/html.js";
import { accessIn, read } from "./reading.js";

type ExpectedFeed = {
  format: string;
  title: string | null;
  count: number;
  distinctFeedUrls: number;
  entries: { title: string | null; link: string | null; date: string | null }[];
};
type ExpectedPage = { title: string; byline: string | null; bodyIncludes: string[] };

const sample = (...parts: string[]) => packagePath("../shared/data", ...parts);
const plain = (text: string | null) => oneLine(markupToText(text ?? ""));

/** It is windows-1252 but declares nothing, so its accented letters would be lost. */
const UNDECLARED_ENCODING = "cercle-psy.xml";

/** It lists one feed twice, as `http://host` and `http://host/`, which are the same URL. */
const REPEATED_FEED = "netnewswire.opml";

function expectations<Expected>(folder: string): [string, Expected][] {
  const path = sample(folder, "expected.json");
  return existsSync(path) ? Object.entries(JSON.parse(readFileSync(path, "utf8"))) : [];
}

async function collect(path: string) {
  const [source] = await resolveSources(path, accessIn());
  return { kind: source?.kind, ...(await read(source?.kind ?? "", path)) };
}

describe.skipIf(!existsSync(sample()))("real samples", () => {
  const files = expectations<ExpectedFeed>("feeds");

  const feeds = files.filter(([name, { format }]) => format !== "OPML" && name !== UNDECLARED_ENCODING);

  test("a feed that would be garbled is refused", async () => {
    await expect(collect(sample("feeds", UNDECLARED_ENCODING))).rejects.toThrow("source-encoding");
  });

  test.each(feeds)("feed %s", async (name, expected) => {
    const { kind, title, items, skipped } = await collect(sample("feeds", name));

    expect({ kind, count: items.length, skipped }).toEqual({
      kind: "feed",
      count: expected.count,
      skipped: [],
    });
    expect(title).toBe(plain(expected.title) || name);
    expect(items.slice(0, 3).map((item) => [item.title, item.url, item.published_at])).toEqual(
      expected.entries.map(({ title, link, date }) => [
        plain(title),
        link,
        date && new Date(date).toISOString(),
      ]),
    );
  });

  test.each(files.filter(([, { format }]) => format === "OPML"))("list %s", async (name, expected) => {
    const sources = await resolveSources(sample("feeds", name), accessIn());
    expect(sources.length).toBe(expected.distinctFeedUrls - (name === REPEATED_FEED ? 1 : 0));
  });

  test.each(expectations<ExpectedPage>("pages"))("page %s", async (name, expected) => {
    const { kind, items } = await collect(sample("pages", name));

    expect(kind).toBe("page");
    expect(items).toMatchObject([{ title: expected.title, author: plain(expected.byline) || null }]);
    for (const passage of expected.bodyIncludes) expect(oneLine(items[0]?.text ?? "")).toContain(passage);
  });

  test("every exported Moltbook post is one dated item", async () => {
    const names = readdirSync(sample("moltbook")).filter((name) => name.endsWith(".jsonl"));
    expect(names).not.toEqual([]);
    for (const path of names.map((name) => sample("moltbook", name))) {
      const { items, skipped } = await collect(path);
      expect(skipped).toEqual([]);
      expect(items.length).toBe(readFileSync(path, "utf8").trim().split("\n").length);
      expect(items.filter((item) => item.published_at === null)).toEqual([]);
    }
  });
});
