import { expect, test } from "vitest";
import { resolveSources } from "../../src/sources/resolve.js";
import { accessIn, blocked, fileForTest, read } from "./reading.js";

test("a bad line is named and the others are read", async () => {
  const post = {
    id: 7,
    content: "a <b> c",
    author: { name: "ann" },
    submolt: { name: "ops" },
    upvotes: 2,
    comment_count: 3,
  };
  const lines = [
    JSON.stringify(post),
    "",
    '{"text": "cut',
    '{"id": 9}',
    '{"Text": "末行", "date": "2026/3/2"}',
  ];
  const { items, skipped } = await read("jsonl", fileForTest("posts.jsonl", `\uFEFF${lines.join("\r\n")}`));

  expect(items).toMatchObject([
    { source: "ops", title: "", text: "a <b> c", author: "ann", reactions: 5 },
    { source: "posts.jsonl", text: "末行", published_at: "2026-03-02T00:00:00.000Z", reactions: null },
  ]);
  expect(skipped).toMatchObject([
    { code: "jsonl-not-json", values: { line: "3" } },
    { code: "jsonl-no-text", values: { line: "4" } },
  ]);
});

test("a file with no good line blocks", async () => {
  const path = fileForTest("post.json", JSON.stringify({ text: "spread over lines" }, null, 2));
  await expect(read("jsonl", path)).rejects.toMatchObject(blocked("jsonl-not-json"));
});

test("a JSON array is refused rather than taken for a page", async () => {
  const path = fileForTest("posts.json", JSON.stringify([{ text: "One" }, { text: "Two" }]));
  await expect(resolveSources(path, accessIn())).rejects.toMatchObject(blocked("jsonl-not-json"));
});
