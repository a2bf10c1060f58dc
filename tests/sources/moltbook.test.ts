import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { collectedItemSchema } from "../../src/domain/item.js";
import type { Environment } from "../../src/domain/settings.js";
import type { Cursor } from "../../src/domain/source.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { moltbookSource } from "../../src/sources/moltbook/address.js";
import { entryOf, postSchema } from "../../src/sources/moltbook/post.js";
import { readMoltbook } from "../../src/sources/moltbook/read.js";
import { readPage } from "../../src/sources/page/read.js";
import { startMoltbook } from "../doubles/moltbook.js";
import type { Fault, Request } from "../doubles/server.js";

const settings = settingsSchema.parse({ waits: { request_seconds: 0 } });
const entrySchema = collectedItemSchema.omit({ id: true, keys: true });

async function setUp(options?: Parameters<typeof startMoltbook>[0]) {
  const moltbook = await startMoltbook(options);
  onTestFinished(() => moltbook.stop());
  function read(address: string, cursor: Cursor = {}, changes: Environment = {}) {
    const env = { MOLTBOOK_BASE_URL: moltbook.url, MOLTBOOK_API_KEY: moltbook.key, ...changes };
    const source = { kind: "moltbook", address, title: "Moltbook", handed_over: false };
    return readMoltbook(source, cursor, { settings, env, signal: new AbortController().signal });
  }
  function answer(reply: Fault["do"], match: (request: Request) => boolean = () => true) {
    moltbook.fail({ match, when: "before", do: reply });
  }
  return { moltbook, read, answer };
}

function notes(count: number) {
  const content = "Retries need care. ".repeat(9).trim();
  return Array.from({ length: count }, (_, n) => ({ title: `Note ${n}`, content }));
}

describe("addresses", () => {
  test.each([
    ["moltbook", "moltbook:hot"],
    ["https://www.moltbook.com/", "moltbook:hot"],
    ["Moltbook New", "moltbook:new"],
    [" MOLTBOOK： new ", "moltbook:new"],
    ["m/Memory", "moltbook:m/memory"],
    ["https://moltbook.com/m/memory/?sort=top", "moltbook:m/memory"],
    ["moltbook:search:agent  memory", "moltbook:search/agent memory"],
    ["moltbook：search：智能体", "moltbook:search/智能体"],
    ["moltbook:search/", undefined],
    ["moltbook is busy today", undefined],
    ["moltbook.jsonl", undefined],
    ["new", undefined],
    ["https://www.moltbook.com/post/p-1", undefined],
    ["https://moltbook.com.example.com/m/memory", undefined],
  ])("%s is %s", (typed, address) => {
    expect(moltbookSource(typed)?.address).toBe(address);
  });

  test("a canonical address names the same source again", () => {
    const start = fc.constantFrom("moltbook:", "moltbook search ", "Moltbook：search/", "m/");
    const property = fc.property(start, fc.string(), (prefix, rest) => {
      const source = moltbookSource(prefix + rest);
      expect(source && moltbookSource(source.address)).toEqual(source);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe("lists", () => {
  test("a submolt's posts become entries, with no key and no /api/v1 in the address", async () => {
    const { moltbook, read } = await setUp();
    const created_at = "2026-11-02 08:05:00.123456+00";
    const post = { id: "p-1", title: "Recall", content: "Body", submolt: "memory", upvotes: 4, created_at };
    moltbook.addPosts([{ ...post, comment_count: "2" }, ...notes(1)]);
    const env = { MOLTBOOK_API_KEY: "", MOLTBOOK_BASE_URL: moltbook.url.replace("api/v1", "") };
    expect((await read("moltbook:m/memory", {}, env)).entries).toEqual([
      {
        guid: "p-1",
        source: "Moltbook m/memory",
        url: "https://www.moltbook.com/post/p-1",
        title: "Recall",
        text: "Body",
        author: "tidepool",
        published_at: "2026-11-02T08:05:00.123Z",
        teaser: false,
        reactions: 6,
      },
    ]);
    await expect(read("moltbook:m/nowhere")).rejects.toThrow("moltbook-not-found");
  });

  test.each(["cursor", "offset"] as const)("paging by %s ends at the bound", async (paging) => {
    const { moltbook, read } = await setUp({ paging });
    moltbook.addPosts(notes(620));
    expect((await read("moltbook:new")).entries).toHaveLength(500);
    expect((await read("moltbook:hot")).entries).toHaveLength(200);
  });

  test("new posts are read down to those seen, past a pinned one, with those that came late", async () => {
    const { moltbook, read } = await setUp();
    const [, late] = moltbook
      .addPosts([...notes(250), { title: "Rules", is_pinned: true }, { title: "Late" }, ...notes(3)])
      .slice(250);
    Object.assign(late ?? {}, { verification_status: "pending" });
    const { cursor } = await read("moltbook:new");

    Object.assign(late ?? {}, { verification_status: "verified" });
    moltbook.addPosts(notes(120));
    const second = await read("moltbook:new", cursor);
    expect(second.entries).toHaveLength(121);
    expect(second.entries.at(-1)?.title).toBe("Late");
    expect((await read("moltbook:new", second.cursor)).entries).toEqual([]);
    expect(moltbook.requests).toHaveLength(3 + 2 + 1);
  });

  test("a rate limit on a later page loses nothing, then or on the next run", async () => {
    const { moltbook, read, answer } = await setUp();
    moltbook.addPosts(notes(150));
    answer({ status: 429, headers: { "retry-after": "0" } }, ({ query }) => query.has("cursor"));
    const first = await read("moltbook:new");
    expect(first.entries).toHaveLength(100);
    expect(first.skipped).toMatchObject([{ code: "moltbook-rate-limited" }]);
    expect((await read("moltbook:new", first.cursor)).entries).toHaveLength(150);
  });

  test("no source asks again once the headers say that the allowance is spent", async () => {
    const { moltbook, read } = await setUp({ readsPerMinute: 1 });
    await read("moltbook:hot");
    await expect(read("moltbook:new")).rejects.toThrow("moltbook-rate-limited");
    expect(moltbook.requests).toHaveLength(1);
  });

  test("odd fields are tolerated, and a bad post costs only itself", async () => {
    const { read, answer } = await setUp();
    const link = {
      id: "p-2",
      title: "Link",
      url: "https://example.com/a",
      submolt_name: "tools",
      author: null,
    };
    answer({ status: 200, body: { posts: [null, { id: "../x", title: "Bad id" }, link] } });
    const { entries, skipped } = await read("moltbook:hot");
    expect(entries).toMatchObject([{ text: link.url, source: "Moltbook m/tools", author: null }]);
    expect(skipped).toHaveLength(2);
  });

  test("a post with an id and a title gives a valid entry, whatever else it holds", () => {
    const field = fc.constantFrom("content", "url", "author", "submolt", "upvotes", "created_at", "is_spam");
    const property = fc.property(fc.dictionary(field, fc.jsonValue()), (odd) => {
      const entry = entryOf(postSchema.parse({ ...odd, id: "p-1", title: "Title" }));
      expect(entrySchema.safeParse(entry).error).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("a submolt's long posts", () => {
  const content = `${"重试要小心。".repeat(120)}The end.`;
  const long = (count: number) => notes(count).map((note) => ({ ...note, content }));

  test("twenty are read whole at once, and the rest when their links are", async () => {
    const { moltbook, read } = await setUp();
    moltbook.addPosts([...long(21), ...notes(2)]);
    const { entries } = await read("moltbook:m/general");
    const [teaser, ...others] = entries.filter((entry) => entry.teaser);

    expect(entries.filter(({ text }) => text === content)).toHaveLength(20);
    expect([teaser?.text.length, others, moltbook.requests.length]).toEqual([500, [], 1 + 20]);
    const access = {
      settings,
      env: { MOLTBOOK_BASE_URL: moltbook.url },
      signal: new AbortController().signal,
    };
    expect(await readPage(teaser?.url ?? "", [], access)).toMatchObject({
      item: { text: content, teaser: false },
    });
  });

  test("past a rate limit none is lost, and none passes for whole", async () => {
    const { moltbook, read } = await setUp({ readsPerMinute: 2 });
    moltbook.addPosts(long(3));
    const { entries } = await read("moltbook:m/general");

    expect(entries.map(({ teaser }) => teaser)).toEqual([false, true, true]);
  });
});

describe("search", () => {
  test("hits are read in full, twenty a run, and never twice", async () => {
    const { moltbook, read } = await setUp();
    const [post] = moltbook.addPosts([...notes(25), { title: "Gardening" }]);
    const first = await read("moltbook:search/retries");
    const second = await read("moltbook:search/retries", first.cursor);
    const third = await read("moltbook:search/retries", second.cursor);
    expect([first, second, third].map(({ entries }) => entries.length)).toEqual([20, 5, 0]);
    expect(first.entries[0]).toMatchObject({ text: post?.content, teaser: false });
    expect(moltbook.requests).toHaveLength(3 + 25);
  });

  test("a hit that is gone is dropped, a broken one is a teaser, and a limited one waits", async () => {
    const { moltbook, read, answer } = await setUp();
    moltbook.addPosts(
      ["gone", "broken", "limited"].map((id) => ({ id, title: id, content: "Retries hurt" })),
    );
    answer({ status: 404 }, ({ path }) => path.endsWith("gone"));
    answer({ status: 500 }, ({ path }) => path.endsWith("broken"));
    answer({ status: 429, headers: { "retry-after": "0" } }, ({ path }) => path.endsWith("limited"));
    const { entries, cursor } = await read("moltbook:search/retries");
    expect(entries).toMatchObject([{ guid: "broken", text: "Retries hurt", teaser: true }]);
    expect((await read("moltbook:search/retries", cursor)).entries).toMatchObject([{ guid: "limited" }]);
  });
});

describe("trouble", () => {
  const limited = (retry_after_seconds: number) => ({ code: "moltbook-rate-limited", retry_after_seconds });
  const suspended = { code: "moltbook-suspended" };

  test.each<[Fault["do"], object]>([
    [{ status: 429, body: { retry_after_seconds: "40" } }, limited(40)],
    [{ status: 429, body: { retry_after_minutes: 2 } }, limited(120)],
    [{ status: 429, body: "Slow down", headers: { "retry-after": "7" } }, limited(7)],
    [{ status: 429 }, limited(60)],
    [{ status: 403, body: { statusCode: 403, message: "Agent is suspended until Monday" } }, suspended],
    [{ status: 401, body: { success: false, error: "Account suspended", hint: "1 day" } }, suspended],
    [{ status: 400, body: { message: ["a", "b"], error: "Bad Request" } }, { values: { reason: "a; b" } }],
    [{ status: 200, body: { success: false, error: "No" } }, { code: "moltbook-refused" }],
    [{ status: 200, body: { success: true } }, { code: "moltbook-unreadable" }],
    [
      { status: 403, body: "<html>Blocked</html>" },
      { code: "moltbook-unreadable", transient: true },
    ],
    [{ status: 500 }, { code: "moltbook-down", transient: true }],
    [{ status: 307, headers: { location: "/api/v1/posts" } }, { code: "moltbook-address" }],
    ["reset", { code: "moltbook-unreachable", transient: true }],
  ])("%j blocks after one request", async (reply, block) => {
    const { moltbook, read, answer } = await setUp();
    answer(reply);
    await expect(read("moltbook:hot")).rejects.toMatchObject({ block });
    expect(moltbook.requests).toHaveLength(1);
  });

  test("an oversized reply is refused", async () => {
    const { read, answer } = await setUp();
    answer({ status: 200, body: Buffer.alloc(17 * 1024 * 1024, " ") });
    await expect(read("moltbook:hot")).rejects.toThrow("moltbook-reply-too-large");
  });

  test("a bad key is named, and no key is ever repeated", async () => {
    const { moltbook, read, answer } = await setUp();
    for (const MOLTBOOK_API_KEY of ["moltbook_sk_wrong", "moltbook_sk_\n错"]) {
      await expect(read("moltbook:hot", {}, { MOLTBOOK_API_KEY })).rejects.toThrow(/^moltbook-key$/);
    }
    answer({ status: 400, body: { error: `No use for ${moltbook.key}` } });
    await expect(read("moltbook:hot")).rejects.toThrow("No use for [key]");
  });
});

const captured = new URL("../../../shared/data/moltbook/raw/", import.meta.url);

describe.skipIf(!existsSync(captured))("captured replies", () => {
  test.each([
    ["posts-new.json", 100],
    ["posts-list.json", 10],
  ])("%s gives %i entries", async (name, count) => {
    const { moltbook, read, answer } = await setUp({ paging: "offset" });
    answer({ status: 200, body: readFileSync(new URL(name, captured)) });
    const { entries, skipped } = await read("moltbook:new");
    expect(entries.filter((entry) => entrySchema.parse(entry).published_at)).toHaveLength(count);
    expect(skipped).toEqual([]);
    expect(moltbook.requests[1]?.query.get("offset")).toBe(String(count));
  });

  test.each(["post-1.json", "post-2.json"])("%s gives a search hit its full text", async (name) => {
    const { moltbook, read, answer } = await setUp();
    const body = JSON.parse(readFileSync(new URL(name, captured), "utf8"));
    moltbook.addPosts([{ id: body.post.id, title: "Retries" }]);
    answer({ status: 200, body }, ({ path }) => path.endsWith(body.post.id));
    const { entries } = await read("moltbook:search/retries");
    expect(entries).toMatchObject([{ text: body.post.content.trim(), author: body.post.author.name }]);
  });
});
