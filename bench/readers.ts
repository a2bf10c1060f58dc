import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readDocx } from "../src/documents/docx.js";
import { readPdf } from "../src/documents/pdf.js";
import { settingsSchema } from "../src/home/settings-schema.js";
import { readManuscript } from "../src/sources/article.js";
import { loadDocument } from "../src/sources/document.js";
import { parseSubscriptions } from "../src/sources/opml.js";
import { readOpsLog } from "../src/sources/ops-log/read.js";
import { type DocumentKind, parseInPlace } from "../src/sources/parse.js";
import { parseMarkdown } from "../src/text/markdown.js";
import { pdfOf, wordFileOf } from "../tests/support/documents.js";
import { atLeast, atMost, type Benchmark, printTable } from "./report.js";

const TIMES = 10;
const ROUNDS = 7;
const PROSE =
  "The cache kept a stale answer for an hour, and nobody noticed until the bill came. 缓存保留了旧答案，直到账单寄来才有人发现。";

const access = { settings: settingsSchema.parse({}), env: {}, signal: new AbortController().signal };
const load = (path: string) => loadDocument(path, { megabytes: 50 }, access);

type Reader = {
  name: string;
  /** How many parts, such as entries or sections, a usual file has. */
  usual: number;
  file: string;
  part(mark: string): string;
  whole?(parts: string[]): string | Buffer;
  /** Gives the number of parts that it found. */
  read(path: string): Promise<number>;
};

/** In this thread, so that the time is the reader's own. */
async function itemsIn(kind: DocumentKind, address: string) {
  return (await parseInPlace({ kind, address, document: await load(address), timezone: "UTC" })).items;
}

function starsIn({ text }: { text: string }): number {
  return text.split("★").length - 1;
}

const READERS: Reader[] = [
  {
    name: "feed",
    usual: 50,
    file: "feed.xml",
    part: (mark) =>
      `<item><title>Post ${mark}</title><link>https://blog.example/${mark}</link><pubDate>Mon, 02 Mar 2026 08:00:00 GMT</pubDate>
      <description><![CDATA[${`<p>${PROSE} <b>${mark}</b></p>`.repeat(20)}]]></description></item>`,
    whole: (parts) => `<rss version="2.0"><channel><title>Blog</title>${parts.join("\n")}</channel></rss>`,
    read: async (path) => (await itemsIn("feed", path)).length,
  },
  {
    name: "page",
    usual: 200,
    file: "page.html",
    part: (mark) => `<div><p>§ ${PROSE.repeat(3)} <a href="/${mark}">${mark}</a></p></div>`,
    whole: (parts) =>
      `<html><head><title>Post</title></head><body><article>${parts.join("\n")}</article></body></html>`,
    read: async (path) => (await itemsIn("page", path))[0]?.text.match(/§/g)?.length ?? 0,
  },
  {
    name: "OPML",
    usual: 300,
    file: "list.opml",
    part: (mark) => `<outline type="rss" text="Blog ${mark}" xmlUrl="https://blog.example/${mark}/feed"/>`,
    whole: (parts) => `<opml version="2.0"><body>${parts.join("\n")}</body></opml>`,
    read: async (path) => parseSubscriptions(await load(path)).length,
  },
  {
    name: "JSON Lines",
    usual: 500,
    file: "posts.jsonl",
    part: (id) =>
      JSON.stringify({ id, title: `Post ${id}`, text: PROSE.repeat(5), date: "2026-03-02 08:00" }),
    read: async (path) => (await itemsIn("jsonl", path)).length,
  },
  {
    name: "Markdown article",
    usual: 30,
    file: "article.md",
    part: (mark) => `## Part ${mark}\n\n${PROSE.repeat(3)} **Bold**, [a link](/${mark}).\n\n- one\n- two\n`,
    read: async (path) =>
      parseMarkdown((await readManuscript(path)).text).children.filter(({ type }) => type === "heading")
        .length,
  },
  {
    name: "notes",
    usual: 40,
    file: "journal.md",
    part: (mark) => `## Day ${mark}\n\n${PROSE.repeat(3)} **${mark}**\n\n- one\n- two\n`,
    async read(address) {
      const source = { kind: "ops-log", address, title: "", handed_over: true };
      return (await readOpsLog(source, {}, access)).items.length;
    },
  },
  {
    name: "PDF",
    usual: 12,
    file: "paper.pdf",
    part: (mark) => `★ ${mark}${`\n${PROSE}`.repeat(30)}`,
    whole: (pages) => pdfOf(pages.map((page) => page.split("\n"))),
    read: async (path) => starsIn(await readPdf(path, readFileSync(path))),
  },
  {
    name: "Word file",
    usual: 100,
    file: "draft.docx",
    part: (mark) => `★ ${PROSE.repeat(2)} ${mark}`,
    whole: wordFileOf,
    read: async (path) => starsIn(await readDocx(path, readFileSync(path))),
  },
];

/** Reads some files of `parts` parts, no two alike, so that no cache helps. The time is the processor's, for one file. */
async function measure(reader: Reader, path: string, parts: number, files: number, round: string) {
  let microseconds = 0;
  let bytes = 0;
  let isWhole = true;
  for (let file = 0; file < files; file += 1) {
    const made = Array.from({ length: parts }, (_, at) => reader.part(`${round}-${file}-${at}`));
    const text = reader.whole?.(made) ?? made.join("\n");
    writeFileSync(path, text);
    bytes = Buffer.byteLength(text);
    const before = process.cpuUsage();
    const found = await reader.read(path);
    const { user, system } = process.cpuUsage(before);
    microseconds += user + system;
    isWhole &&= found === parts;
  }
  return { ms: microseconds / files / 1000, kilobytes: Math.round(bytes / 1024), isWhole };
}

/** Ten usual files against one large one, so that both pay for collecting their garbage. The best round counts. */
async function compare(reader: Reader, path: string, seed: number) {
  const usual = [];
  const large = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    usual.push(await measure(reader, path, reader.usual, TIMES, `${seed}-${round}`));
    large.push(await measure(reader, path, reader.usual * TIMES, 1, `${seed}-${round}`));
  }
  const best = (rounds: { ms: number }[]) => Math.min(...rounds.map(({ ms }) => ms));
  const growth = best(large) / best(usual);
  const times = [best(usual), best(large), growth].map((figure) => figure.toFixed(1));
  return {
    growth,
    isWhole: [...usual, ...large].every(({ isWhole }) => isWhole),
    row: [reader.name, usual[0]?.kilobytes ?? 0, ...times],
  };
}

export const readers: Benchmark = async ({ seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "copydesk-readers-"));
  try {
    const results = [];
    for (const reader of READERS) results.push(await compare(reader, join(folder, reader.file), seed));
    printTable(
      ["reader", "usual size (KB)", "usual (ms)", "ten times (ms)", "growth"],
      results.map(({ row }) => row),
    );
    return [
      atMost("growth", Math.max(...results.map(({ growth }) => growth)), 15),
      atLeast(
        "readers that found every part",
        results.filter(({ isWhole }) => isWhole).length,
        READERS.length,
      ),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
