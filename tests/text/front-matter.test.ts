import { expect, test } from "vitest";
import { manuscriptOf } from "../../src/sources/article.js";
import { findFrontMatter, readFrontMatter } from "../../src/text/front-matter.js";
import { fileForTest, read } from "../sources/reading.js";

test("front matter is found behind bare carriage returns", async () => {
  const text = "---\rtitle: Tuesday\rdate: 2026-03-03\r---\rThe cache failed.\r";
  const note = fileForTest("a.md", text);

  expect(readFrontMatter(manuscriptOf("a.md", Buffer.from(text), null).text).fields.title).toBe("Tuesday");
  expect((await read("ops-log", note)).items).toMatchObject([
    { title: "Tuesday", text: "The cache failed.", published_at: "2026-03-03T00:00:00.000Z" },
  ]);
});

test("front matter typed with full-width colons is a fault, not an empty one", () => {
  expect(findFrontMatter("---\ntitle：周二\ntags：缓存\n---\n正文")?.fault).toMatchObject({ line: 2 });
});
