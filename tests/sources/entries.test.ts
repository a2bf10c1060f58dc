import { escapeUTF8 } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { identify, urlKey } from "../../src/sources/identity.js";
import type { Entry } from "../../src/sources/reader.js";
import { readDate } from "../../src/text/dates.js";
import { htmlToText } from "../../src/text/html.js";

fc.configureGlobal({ seed: 20_260_302 });

const BLANK: Entry = {
  guid: null,
  source: "Notes",
  url: null,
  title: "",
  text: "",
  author: null,
  published_at: null,
  teaser: false,
  reactions: null,
};
const keysOf = (source: string, entry: Partial<Entry>) =>
  identify(source, [{ ...BLANK, ...entry }])[0]?.keys ?? [];
const overlap = (some: string[], others: string[]) => some.some((key) => others.includes(key));

test("within one reading, entries share a key exactly when they say the same", () => {
  const entry = fc.record({
    guid: fc.constantFrom(null, "1", "2"),
    url: fc.constantFrom(null, "https://a.example/p?id=1", "https://a.example/p?id=2"),
    title: fc.constantFrom("", "One", "Two"),
    text: fc.constantFrom("", "Body"),
  });
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const items = identify(
        "feed",
        entries.map((fields) => ({ ...BLANK, ...fields })),
      );
      for (const a of items) {
        for (const b of items) {
          const same = a.url === b.url && a.title === b.title && a.text === b.text;
          expect([overlap(a.keys, b.keys), a.id === b.id]).toEqual([same, same]);
        }
      }
    }),
  );
});

test("across sources, a link joins entries only together with the title", () => {
  const keys = keysOf("a", { guid: "1", url: "https://a.example/p", title: "One" });

  expect(overlap(keys, keysOf("b", { url: "http://www.a.example/p/?fbclid=x#top", title: "One" }))).toBe(
    true,
  );
  expect(overlap(keys, keysOf("b", { guid: "1", url: "https://a.example/p", title: "A reply" }))).toBe(false);
  expect(overlap(keys, keysOf("a", { guid: "1", title: "One, corrected" }))).toBe(true);
});

test("trackers never change a link's key, and other parameters do", () => {
  const tracker = fc.constantFrom("utm_medium", "gclid", "spm", "share_source");
  fc.assert(
    fc.property(fc.webUrl(), tracker, (url, name) => {
      expect(urlKey(`${url}?${name}=x&id=1`)).toBe(urlKey(`${url}?id=1`));
      expect(urlKey(`${url}?id=2`)).not.toBe(urlKey(`${url}?id=1`));
    }),
  );
});

test.each([
  "2026-3-2 20:05:00",
  "2026/03/02 20:05",
  "2026年3月2日 星期一 下午8：05",
  "Fri, 2 Mar 2026  07:05:00 EST",
  "02 Mar 26 12:05 GMT",
  "March 2nd, 2026 at 8:05 PM",
  "Mon Mar 02 12:05:00 +0000 2026",
  "Mon Mar 02 2026 20:05:00 GMT+0800 (China Standard Time)",
  "2026-03-02 17:35:00+05:30",
  "1772453100",
])("reads the date %s", (written) => {
  expect(readDate(written, "Asia/Shanghai")).toBe("2026-03-02T12:05:00.000Z");
});

test.each(["01/02/2026", "2026-02-30", "12:05", "yesterday", "0001-01-01T00:00:00Z"])(
  "does not guess at %s",
  (written) => {
    expect(readDate(written, "UTC")).toBeNull();
  },
);

test("any instant survives the standard spellings, and no string throws", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2_000_000_000 }), fc.string(), (seconds, noise) => {
      const date = new Date(seconds * 1000);
      for (const written of [date.toISOString(), date.toUTCString()]) {
        expect(readDate(written, "Asia/Shanghai")).toBe(date.toISOString());
      }
      expect(() => readDate(date.toUTCString() + noise, "UTC")).not.toThrow();
    }),
  );
});

test("escaped paragraphs come back as they were", () => {
  const paragraph = fc.stringMatching(/^[!-~中文]+( [!-~中文]+)*$/);
  fc.assert(
    fc.property(fc.array(paragraph), (paragraphs) => {
      const html = paragraphs.map((text) => `<p>\n  ${escapeUTF8(text)}</p>`).join("\n");
      expect(htmlToText(html)).toBe(paragraphs.join("\n\n"));
    }),
  );
});
