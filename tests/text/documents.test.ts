import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf, withoutRunningHeads } from "../../src/documents/pdf-lines.js";
import { textsOfPages } from "../../src/documents/pdf-paragraphs.js";
import { withoutRadicals } from "../../src/documents/radicals.js";
import { readDocument } from "../../src/documents/read.js";
import { movedPageStarts, pageOf, pageStartsOf } from "../../src/text/pages.js";
import { pdfOf, wordFileOf } from "../support/documents.js";

const seeded = { seed: 18, numRuns: 100 };
const chinese = fc.string({
  unit: fc.constantFrom(..."缓存过期连接数据页面恢复"),
  minLength: 45,
  maxLength: 400,
});
const line = (text: string, y: number, page = 0) => ({ text, left: 50, right: 450, y, size: 10, page });

test("Chinese comes back whole, wherever its lines and pages end", () => {
  const isWhole = fc.property(chinese, fc.integer({ min: 15, max: 40 }), (text, width) => {
    const rows = text.match(new RegExp(`.{1,${width}}`, "g"));
    const lines = rows.map((row, at) => ({
      ...line(row, 100 + 14 * (at % 5), Math.floor(at / 5)),
      right: 50 + 10 * row.length,
    }));
    expect(textsOfPages(lines, Math.ceil(rows.length / 5)).join("")).toBe(`${text}\n`);
  });
  fc.assert(isWhole, seeded);
});

test("a word broken at a line's end is joined, and a compound keeps its hyphen", () => {
  const rows = ["It is well known that mem-", "ory fails in a well-", "known way."];
  const lines = rows.map((row, at) => line(row, 100 + 12 * at));
  expect(textsOfPages(lines, 1)).toEqual(["It is well known that memory fails in a well-known way.\n"]);
});

test("an exponent does not run into its number, and running heads and page numbers are left out", () => {
  const runs = [
    { text: "10", x: 0, y: 100, width: 10, size: 10 },
    { text: "6", x: 10, y: 96, width: 4, size: 7 },
  ];
  expect(linesOf(runs, 0)[0].text).toBe("10^6");
  const pages = [0, 1].map((at) => ({
    height: 800,
    lines: [line("A Study", 30, at), line("Words.", 200, at), line(`第 ${at + 1} 页`, 780, at)],
  }));
  expect(withoutRunningHeads(pages).map(({ text }) => text)).toEqual(["Words.", "Words."]);
});

test("radicals become characters, and full-width marks stay", () => {
  expect(withoutRadicals("⼀个⼈，⻓⻛⻅")).toBe("一个人，长风见");
});

test("a passage keeps its page when an earlier page is taken out of the text", () => {
  const keepsPage = fc.property(
    fc.array(chinese, { minLength: 3, maxLength: 6 }),
    fc.nat(),
    (texts, pick) => {
      const pages = texts.map((text, at) => `Page ${at} opens here. ${text}\n`);
      const text = pages.filter((_, at) => at !== pick % (pages.length - 1)).join("");
      const page_starts = movedPageStarts(pageStartsOf(pages), pages.join(""), text);
      expect(pageOf({ text, page_starts }, `Page ${pages.length - 1} opens here`)).toBe(pages.length);
    },
  );
  fc.assert(keepsPage, seeded);
});

test.each([
  ["document-too-many-pages", () => pdfOf(Array(301).fill(["Words."]))],
  ["document-too-long", () => wordFileOf([" ".repeat(31 * 2 ** 20)])],
  ["source-too-big", () => Buffer.alloc(21 * 2 ** 20)],
  ["document-old-format", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
])("a document past a limit is refused with %s", async (code, make) => {
  await expect(readDocument("file", make())).rejects.toMatchObject({ block: { code } });
});
