import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { collectedItemSchema } from "../../src/domain/item.js";
import type { Cursor } from "../../src/domain/source.js";
import { createSplitter } from "../../src/sources/ops-log/log-entries.js";
import { sourcePath } from "../../src/sources/own-address.js";
import { resolveSources } from "../../src/sources/resolve.js";
import { rss } from "../doubles/site.js";
import { accessIn, article, blocked, fileForTest, read, siteForTest } from "./reading.js";

const access = accessIn("Asia/Shanghai");
const itemsIn = async (address: string) => (await read("ops-log", address, {}, access)).items;
const line = (words: string) => `2026-03-01 09:00:00 ${words}\n`;
const letters = (index: number) =>
  String(index).replace(/\d/g, (digit) => "ghjklmnpqr".charAt(Number(digit)));

/** Each call gives the titles of what is new since the last. */
function following(address: string): () => Promise<string[]> {
  let cursor: Cursor = {};
  return async () => {
    const reading = await read("ops-log", address, cursor, access);
    cursor = reading.cursor;
    return reading.items.map(({ title }) => title).sort();
  };
}

test("an address says which of the owner's work is meant", async () => {
  const note = fileForTest("note.md", "A note.");
  const folder = dirname(note);
  const pino = fileForTest("out.jsonl", '{"level":30,"msg":"started"}\n');
  const site = await siteForTest();
  site.serve("/", article("Home"));
  site.serve("/feed", rss("Posts", []));

  for (const [typed, kind, address, handed_over] of [
    [`${folder}/`, "ops-log", folder, false],
    [`LOG： ${note}`, "ops-log", note, true],
    [pino, "ops-log", pino, true],
    [`Posts: "${folder}"`, "history", `posts:${folder}`, false],
    ["posts:Notion", "history", "posts:notion", false],
    [`posts:${site.url}`, "history", `posts:${site.url}/feed`, false],
  ] as const) {
    expect(await resolveSources(typed, access)).toMatchObject([{ kind, address, handed_over }]);
  }
  for (const [typed, code] of [
    [`git:${folder}`, "ops-log-git"],
    [`git:${site.url}`, "ops-log-not-local"],
    [`log:${fileForTest(".env", "A=b")}`, "ops-log-env"],
    [`posts:${note}`, "posts-not-found"],
    ["missing.log", "source-file-missing"],
  ] as const) {
    await expect(resolveSources(typed, access)).rejects.toMatchObject(blocked(code));
  }
});

test("a local path is known as one under any prefix", () => {
  for (const typed of ["~", "git:~", "LOG： ~/", "posts ~", '"posts:~"'])
    expect(sourcePath(typed)).toBe(homedir());
  expect(sourcePath("app.log.1")).toBe(resolve("app.log.1"));
  for (const typed of ["posts:blog.example", "https://blog.example/a.log"]) {
    expect(sourcePath(typed)).toBeUndefined();
  }
});

test("a note splits at headings, and its sections outlast an edit and a rename", async () => {
  const note = (fix: string) =>
    `---\ndate: 2026-03-01\n---\n## Cause\nThe [[ops/Cache|cache]] was **stale**. %%private%% ![[graph.png]]\n\n\`\`\`sh\n# not a heading\n\`\`\`\n## Fix\n${fix}\n`;
  const path = fileForTest("outage.md", note("Cleared it."));
  const folder = dirname(path);
  const [cause, fix] = await itemsIn(folder);
  expect(collectedItemSchema.parse(cause)).toMatchObject({
    source: "outage.md",
    title: "Cause",
    text: "The cache was stale.\n\n```sh\n# not a heading\n```",
    published_at: "2026-02-28T16:00:00.000Z",
  });

  writeFileSync(path, note("Cleared it twice."));
  const [, edited] = await itemsIn(folder);
  expect(edited).toMatchObject({ id: fix?.id, text: "Cleared it twice." });
  renameSync(path, join(folder, "renamed.md"));
  expect((await itemsIn(folder))[1]?.keys[1]).toBe(edited?.keys[1]);
});

test("a daily log splits at its entries", async () => {
  const path = fileForTest(
    "2026-03-01.md",
    "# Sunday\n- 09:15 Deployed\n  - twice\n- **14:00** Rolled back\n",
  );
  expect(await itemsIn(path)).toMatchObject([
    { text: "14:00 Rolled back", published_at: "2026-03-01T06:00:00.000Z" },
    { text: "09:15 Deployed\n  - twice", published_at: "2026-03-01T01:15:00.000Z" },
  ]);
});

test("a folder gives only what is new, and nothing hidden or linked", async () => {
  const folder = dirname(fileForTest("first.md", "Words."));
  const outside = fileForTest("outside.md", "Words.");
  symlinkSync(outside, join(folder, "link.md"));
  for (const name of [".obsidian", "node_modules"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "hidden.md"), "Words.");
  }
  const next = following(folder);

  expect(await next()).toEqual(["first"]);
  expect(await next()).toEqual([]);
  writeFileSync(join(folder, "second.txt"), "Words.");
  expect(await next()).toEqual(["second"]);
});

test("repeats fold into one item, and a stack trace stays whole", async () => {
  const beats = Array.from({ length: 10_000 }, (_, index) => {
    return `${new Date(Date.UTC(2026, 2, 1, 0, 0, index)).toISOString()} retry ${index} of job-${index.toString(16)}0\n`;
  });
  const trace = `${line("ERROR save failed")}TypeError: no such row\n    at save (db.js:4:2)`;
  const items = await itemsIn(fileForTest("app.log", `${beats.join("")}${trace}\n`));

  expect(items).toHaveLength(2);
  expect(items[0]?.text).toMatch(
    /^Logged 10000 times, first at 2026-03-01T00:00:00.* last at 2026-03-01T02:46:39/,
  );
  expect(items[1]).toMatchObject({ text: trace, published_at: "2026-03-01T01:00:00.000Z" });
});

test.each(["file", "folder"])("a log is read once through appends and rotations (%s)", async (given) => {
  const path = fileForTest("app.log", line("one"));
  const next = following(given === "file" ? path : dirname(path));
  expect(await next()).toEqual(["One"]);

  appendFileSync(path, `${line("two")}2026-03-01 09:00:00 thr`);
  expect(await next()).toEqual(["Two"]);
  appendFileSync(path, "ee\n");
  renameSync(path, `${path}.1`);
  expect(await next()).toEqual(["Three"]);
  writeFileSync(path, line("four"));
  expect(await next()).toEqual(["Four"]);

  appendFileSync(path, line("five"));
  renameSync(`${path}.1`, `${path}.2`);
  copyFileSync(path, `${path}.1`);
  writeFileSync(path, line("six, which is longer than all that the log held before it"));
  expect(await next()).toEqual(["Five", "Six, which is longer than all that the log held before it"]);
  expect(await next()).toEqual([]);
});

test.each(["utf8", "utf16le"] as const)(
  "a %s log with a byte-order mark and CRLF reads on",
  async (encoding) => {
    const bytes = (text: string) => Buffer.from(text.replaceAll("\n", "\r\n"), encoding);
    const path = fileForTest("app.log", bytes(`\uFEFF${line("备份完成")}2026-03-01`));
    const next = following(path);

    expect(await next()).toEqual(["备份完成"]);
    appendFileSync(path, bytes(" 09:00:00 上传失败\n"));
    expect(await next()).toEqual(["上传失败"]);
  },
);

test("a log in which every line differs gives the newest, and says what it left", async () => {
  const lines = Array.from({ length: 3000 }, (_, index) => line(`queue ${letters(index)}`));
  const { items, skipped } = await read(
    "ops-log",
    fileForTest("app.log", `${"x".repeat(1e6)}\n${lines.join("")}`),
  );

  expect(items).toHaveLength(500);
  expect(items[0]?.title).toBe(`Queue ${letters(2999)}`);
  expect(skipped).toMatchObject([{ code: "ops-log-too-many", values: { count: "2501" } }]);
});

test("entries do not depend on where the pieces of a log are cut", () => {
  const entriesOf = (...pieces: string[]) => {
    const entries: unknown[] = [];
    const splitter = createSplitter((entry) => entries.push(entry));
    for (const piece of pieces) splitter.write(piece);
    splitter.end();
    return entries;
  };
  const parts = fc.array(fc.constantFrom(line("a"), "  at b", "\r\n", "\n", '{"msg":"c"}', "d"));
  fc.assert(
    fc.property(parts, fc.nat(80), (written, cut) => {
      const log = written.join("");
      expect(entriesOf(log.slice(0, cut), log.slice(cut))).toEqual(entriesOf(log));
    }),
    { seed: 1 },
  );
});

test.each(["app.log", "note.md"])("no secret in %s is returned", async (name) => {
  const secret = "Zq7hunter";
  const text = [
    `# Deploy with password=${secret}`,
    `Authorization: Basic ${secret}`,
    `sent Bearer ${secret} to postgres://app:${secret}@db.internal/app`,
    JSON.stringify({ msg: "request", req: { headers: { cookie: `id=${secret}` }, apiKey: `a ${secret}` } }),
    `数据库密码：${secret}`,
    `published with npm_${secret.repeat(4)}`,
    `-----BEGIN RSA PRIVATE KEY-----\n${secret.repeat(3)}\n${secret}\n-----END RSA PRIVATE KEY-----\n`,
  ].join("\n");
  const returned = JSON.stringify(await read("ops-log", fileForTest(name, text)));

  expect(returned).toContain("Deploy with password=[secret]");
  expect(returned).not.toContain(secret);
});

test("git gives the owner's new commits", async () => {
  const folder = dirname(fileForTest("code.js", ""));
  const git = (...words: string[]) => execFileSync("git", ["-C", folder, ...words], { stdio: "ignore" });
  const commit = (message: string, ...more: string[]) =>
    git("-c", "user.name=Ann", "commit", "--allow-empty", "--no-gpg-sign", "-m", message, ...more);
  git("init");
  git("config", "user.email", "ann@home.example");
  const next = following(`git:${folder}`);
  expect(await next()).toEqual([]);

  commit("Add the cache");
  commit("Bump a version", "--author=Bot <bot@home.example>");
  expect(await next()).toEqual(["Add the cache"]);
  commit("Remove the cache");
  expect(await next()).toEqual(["Remove the cache"]);
  expect(await next()).toEqual([]);
  expect(await itemsIn(folder)).toHaveLength(2);
});

test.skipIf(!existsSync("../shared/data/articles"))(
  "real posts give sections without front matter",
  async () => {
    const items = await itemsIn(resolve("../shared/data/articles"));

    expect(new Set(items.map(({ source }) => source)).size).toBeGreaterThan(10);
    expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
    expect(items.filter(({ text }) => /^(---|\+\+\+)\n/.test(text))).toEqual([]);
  },
);
