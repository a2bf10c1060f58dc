import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "../src/home/home.js";

function homeWith(files: Record<string, string | Buffer>) {
  const path = mkdtempSync(join(tmpdir(), "copydesk-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  const write = (name: string, content: string | Buffer) => writeFileSync(join(path, name), content);
  for (const [name, content] of Object.entries(files)) write(name, content);
  const mistakes = [];
  return { home: openHome(path, {}, (error) => mistakes.push(error.block)), write, mistakes };
}

test.each([
  "A=1\n \nB=2\n",
  "\uFEFFA=1\r\n\r\nB = 2\r\n",
  "A=1\rB=2",
  Buffer.from("\uFEFFA=1\r\nexport B='2'", "utf16le"),
])(".env saved as %j is read whole", (content) => {
  expect(homeWith({ ".env": content }).home.env()).toEqual({ A: "1", B: "2" });
});

test("after a mistake the last good settings stay, and it is named once", () => {
  const { home, write, mistakes } = homeWith({ "copydesk.yaml": "review:\n  cards: 5\n" });
  home.settings();
  write("copydesk.yaml", "review:\n  cards: many\n");
  expect([home.settings().review.cards, home.settings().review.cards]).toEqual([5, 5]);
  expect(mistakes).toMatchObject([{ code: "setting-wrong", values: { line: "2" } }]);
});

test("a USER.md in a legacy encoding is named as such", () => {
  const { home, mistakes } = homeWith({ "USER.md": Buffer.from("b9d8d7a2", "hex") });
  home.memory();
  expect(mistakes).toMatchObject([{ code: "not-utf8", values: { name: "USER.md" } }]);
});
