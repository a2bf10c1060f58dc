import { appendFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import type { Cursor } from "../../src/domain/source.js";
import { hideLabelled } from "../../src/privacy/secrets.js";
import { startDesk } from "../support/desk.js";
import { accessIn, fileForTest, read } from "./reading.js";

const textsOn = async (desk) => (await desk.records("item")).map(({ text }) => text).sort();

test.each([
  "STRIPE_KEY=Zx9kkLm22",
  "SECRET_KEY_BASE=Zx9kkLm22",
  "mysql -u root -pZx9kkLm22 shop",
  "curl -s -u admin:Zx9kkLm22 https://shop.example",
  "the password is Zx9kkLm22",
  "宝塔面板密码是 Zx9kkLm22",
  "密码为Zx9kkLm22。",
  "| password | Zx9kkLm22 |",
  "user: ann pass: Zx9kkLm22",
  "password:\n  Zx9kkLm22",
  "token: |\n  first\n  Zx9kkLm22",
  "SUB=_2AZx9kkLm22; lang=zh",
  "password: correct horse Zx9kkLm22",
])("%j loses its secret", (text) => {
  expect(hideLabelled(text)).not.toContain("Zx9kk");
});

test.each([
  "the password is wrong",
  "密码是错的",
  "The password is 12 characters long.",
  "First pass: cut the intro",
  "pass: 12, fail: 0",
  "mysql -P3306 -p shop",
  "MAX_TOKENS=4096",
  "the token is 4096 bytes",
])("%j stays", (text) => {
  expect(hideLabelled(text)).toBe(text);
});

test("a note from the chat is stored without its secrets", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/note Tried password=Hunter2xyz and Authorization: Bearer abc123def456 in vain");
  expect(await textsOn(desk)).toEqual(["Tried password=[secret] and Authorization: [secret] in vain"]);
});

test("a section inserted above its namesake costs neither", async () => {
  const desk = await startDesk({ model: false });
  const path = fileForTest("work.md", "## Deploy\nIt failed.\n");
  await desk.hear({ type: "follow", address: dirname(path) });
  writeFileSync(path, "## Deploy\nIt worked.\n## Deploy\nIt failed.\n");
  await desk.say("/collect");
  expect(await textsOn(desk)).toEqual(["It failed.", "It worked."]);
});

test.each([
  ["/pay returned 200", "/pay returned 500", 2],
  ['"GET /pay HTTP/1.1" 200 512', '"GET /pay HTTP/1.1" 502 512', 2],
  ["backup exited with code 0", "backup exited with code 137", 2],
  ["GET /order/17 200 in 120 ms", "GET /order/18 200 in 340 ms", 1],
  ["query returned 200 rows", "query returned 500 rows", 1],
])("%j and %j make %i", async (usual, other, count) => {
  const { items } = await read("ops-log", fileForTest("app.log", `${usual}\n${other}\n${usual}\n`));
  expect(items).toHaveLength(count);
});

test("a repeating line is one item a day, counted in the desk's language", async () => {
  const access = accessIn();
  access.settings.language = "zh";
  const path = fileForTest("app.log", "");
  let cursor: Cursor = {};
  const logAt = async (time: string) => {
    appendFileSync(path, `${time} disk is slow\n`);
    const reading = await read("ops-log", path, cursor, access);
    cursor = reading.cursor;
    return reading.items[0];
  };
  const first = await logAt("2026-03-01 09:00:00");
  expect(await logAt("2026-03-01 10:00:00")).toMatchObject({
    id: first?.id,
    text: expect.stringMatching(/^共记录 2 次，最早一次在 2026-03-01T09/),
  });
  expect((await logAt("2026-03-02 09:00:00"))?.id).not.toBe(first?.id);
});

test("notes that do not fit in one reading come with the next", async () => {
  const sections = Array.from({ length: 600 }, (_, index) => `## Step ${index}\nDone.\n`);
  const folder = dirname(fileForTest("long.md", sections.join("")));
  for (let index = 0; index < 20; index++) writeFileSync(join(folder, `note${index}.md`), "Words.");
  const first = await read("ops-log", folder);
  const second = await read("ops-log", folder, first.cursor);

  expect(first.items).toHaveLength(500);
  expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(620);
  expect((await read("ops-log", folder, second.cursor)).items).toEqual([]);
});

test("a log entry that is already on a card makes no new item when it repeats", async () => {
  const desk = await startDesk({ model: false, now: "2026-03-01T12:00:00Z" });
  const words = "ERROR the nightly backup failed because the disk that holds the database snapshots is full";
  const path = fileForTest("app.log", `2026-03-01T09:00:00Z ${words}\n`);
  await desk.hear({ type: "follow", address: dirname(path) });
  await desk.say("/review");
  appendFileSync(path, `2026-03-01T10:00:00Z ${words}\n`);
  await desk.say("/collect");
  expect(await desk.records("item")).toMatchObject([{ status: "merged" }]);
});
