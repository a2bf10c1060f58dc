import { expect, onTestFinished, test, vi } from "vitest";
import { groupFile } from "../../src/cli/group.js";
import { explain } from "../../src/home/locales.js";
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

const RECORDS = [
  { id: "a", title: "Retries", text: "A retry made a second post.", date: "2026-12-03" },
  { id: "b", title: "Backups", content: "Nobody tried a restore.", date: "2026-12-27" },
];
const linesOf = (records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");
const dated = (...dates: string[]) =>
  fileForTest("posts.jsonl", linesOf(dates.map((date) => ({ text: `Written on ${date}`, date }))));

test.each([0, 2])("a JSON array indented by %i gives what its lines would", async (indent) => {
  const array = fileForTest("posts.json", `\uFEFF${JSON.stringify(RECORDS, null, indent)}\r\n`);
  const lines = fileForTest("posts.json", linesOf(RECORDS));
  const contents = async (path: string) =>
    (await read("jsonl", path)).items.map(({ id, keys, ...rest }) => rest);

  expect(await resolveSources(array, accessIn())).toMatchObject([{ kind: "jsonl" }]);
  expect(await contents(array)).toHaveLength(2);
  expect(await contents(array)).toEqual(await contents(lines));

  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  await groupFile(array);
  await groupFile(lines);
  const [fromArray, fromLines] = write.mock.calls.map(([printed]) => printed);
  expect(fromArray).toMatch(/"id":"a".*\n.*"id":"b"/);
  expect(fromArray).toEqual(fromLines);
});

test("what is wrong with a JSON array is named", async () => {
  const cut = fileForTest("cut.json", JSON.stringify(RECORDS).slice(0, -9));
  const odd = fileForTest("odd.json", JSON.stringify([...RECORDS, 7]));

  await expect(resolveSources(cut, accessIn())).rejects.toMatchObject(blocked("json-array-damaged"));
  await expect(groupFile(cut)).rejects.toMatchObject(blocked("json-array-damaged"));
  await expect(groupFile(odd)).rejects.toMatchObject({
    block: { code: "group-entry", values: { entry: "3" } },
  });
  expect((await read("jsonl", odd)).skipped).toMatchObject([
    { code: "json-entry-no-text", values: { entry: "3" } },
  ]);
});

test.each([
  ["03.12.2026", "27.12.2026"],
  ["3. 12. 2026", "27. 12. 2026"],
  ["03.12.26", "27.12.2026"],
  ["03/12/2026 00:00", "27/12/2026 00:00"],
  ["12/3/2026", "12/27/2026"],
  ["03-12-2026", "27-12-2026"],
  ["2026.12.03", "2026.12.27"],
  ["２０２６年１２月３日", "20261227"],
  ["3-Dec-26", "Dec. 27, 2026"],
])("the dates %s and %s are read as the file means them", async (...dates) => {
  const { items, skipped } = await read("jsonl", dated(...dates));

  expect(items.map((item) => item.published_at?.slice(0, 10))).toEqual(["2026-12-03", "2026-12-27"]);
  expect(skipped).toEqual([]);
});

test.each([[["03.12.2026"]], [["03/12/2026", "27/12/2026", "12/27/2026"]], [["26.12.03"]], [["last week"]]])(
  "the first of the dates %j is named, and its item is kept",
  async (dates) => {
    const { items, skipped } = await read("jsonl", dated(...dates));

    expect(items).toHaveLength(dates.length);
    expect(items[0]?.published_at).toBeNull();
    expect(skipped.map((block) => explain("en", block))).toEqual([
      expect.stringMatching(new RegExp(`^Line 1 of .* without its date.*“${dates[0]}”`)),
    ]);
  },
);
