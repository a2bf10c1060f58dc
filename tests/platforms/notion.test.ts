import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Nodes } from "mdast";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Blocked } from "../../src/domain/block.js";
import type { Photo } from "../../src/domain/photo.js";
import type { Adaptation } from "../../src/domain/publication.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { notion as platform } from "../../src/platforms/notion/index.js";
import { type Connection, Refused, type Sending } from "../../src/platforms/platform.js";
import { withoutComments } from "../../src/text/comments.js";
import { parseMarkdown } from "../../src/text/markdown.js";
import {
  isAppend,
  isPageCreation,
  isUpload,
  type NotionDouble,
  type NotionPage,
  notionError,
  startNotion,
} from "../doubles/notion.js";
import { ownersBlock } from "../doubles/notion-blocks.js";
import type { Fault } from "../doubles/server.js";
import { connectTo } from "../support/connection.js";

const ARTICLES = new URL("../../../shared/data/articles/", import.meta.url);
const ALL = ["database", "title", "status", "type", "slug", "summary", "date", "category", "tags", "body"];

const article: Adaptation = {
  title: "小模型够用了吗",
  body: "## 结论\n\n**重点：**多数时候够用。",
  summary: "一次试用的记录",
  slug: "small-models",
  category: "技术, 随笔",
  tags: ["模型,成本", "AI", "ai"],
  gist: "",
  by_model: false,
};
const paragraphs = Array.from({ length: 130 }, (_, index) =>
  `第${index + 1}段`.padEnd(index === 6 ? 2600 : 10, "文"),
);
const deepList = Array.from({ length: 7 }, (_, depth) => `${"  ".repeat(depth)}- 第${depth}层`).join("\n");
const longTable = `|甲|乙|\n|-|-|\n${Array.from({ length: 150 }, (_, row) => `|${row}|值|`).join("\n")}`;

let notion: NotionDouble;
beforeEach(async () => {
  notion = await startNotion();
});
afterEach(() => notion.stop());

function sendingOf(text: Partial<Adaptation> = {}, settings: object = {}): Sending {
  const sending: Sending = {
    text: { ...article, ...text },
    date: "2026-11-01T17:30:00.000Z",
    photos: [],
    replaces: null,
    others: [],
    insisted: false,
    solve: () => Promise.reject(new Error("Notion sets no puzzles")),
    notes: {},
    async note(notes) {
      sending.notes = { ...sending.notes, ...notes };
    },
    settings: settingsSchema.parse({
      language: "zh",
      timezone: "Asia/Shanghai",
      waits: { request_seconds: 0 },
      notion: settings,
    }),
    env: { NOTION_TOKEN: notion.token, NOTION_DATABASE: notion.databaseLink, NOTION_BASE_URL: notion.url },
    home: "",
    signal: new AbortController().signal,
  };
  return sending;
}

async function prepared(sending = sendingOf()): Promise<Connection> {
  const connection = connectTo(platform, sending);
  await connection.prepare();
  return connection;
}

async function publish(sending = sendingOf()) {
  const connection = await prepared(sending);
  const id = await connection.create();
  await connection.complete(id);
  const page = notion.pages.at(-1) as NotionPage;
  return { ...(await connection.verify(id)), connection, id, page };
}

async function failureOf(work: Promise<unknown>): Promise<Blocked> {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(Blocked);
  return error as Blocked;
}

describe("before sending", () => {
  test("it is on only with a token and a database", () => {
    const { settings, env } = sendingOf();
    expect(platform.profile(settings, env)).toMatchObject({ language: "zh", absence_is_proof: false });
    expect(platform.profile(settings, { ...env, NOTION_TOKEN: " " })).toBeUndefined();
    expect(platform.profile(settings, { NOTION_TOKEN: "ntn_1" })).toBeUndefined();
    expect(platform.profile(sendingOf({}, { enabled: false }).settings, env)).toBeUndefined();
  });

  test.each([
    [{ title: " " }, "notion-no-title"],
    [{ title: "Are small models enough?" }, "notion-title-language"],
    [{ tags: ["长".repeat(101)] }, "notion-too-long"],
    [{ body: `${">".repeat(5000)} 深` }, "markdown-too-deep"],
  ])("a faulty text is stopped offline: %#", async (text, code) => {
    expect((await failureOf(prepared(sendingOf(text)))).block.code).toBe(code);
    expect(notion.requests).toEqual([]);
  });

  test.each([
    [{ fields: { summary: "摘要" } }, "notion-property-missing", "摘要"],
    [{ fields: { tags: "icon" } }, "notion-property-type", "icon"],
    [{ fields: { summary: "slug" } }, "notion-property-shared", "slug"],
  ])("a wrong mapping names the property: %j", async (settings, code, name) => {
    const { block } = await failureOf(prepared(sendingOf({}, settings)));
    expect(block).toMatchObject({ code, values: { name } });
  });

  test("a status property must have its options", async () => {
    notion.schema.status = { type: "status", options: ["Draft", "Done"] };
    expect((await failureOf(prepared())).block.values.option).toBe("Published");
    expect((await publish(sendingOf({}, { values: { published: "Done" } }))).fault).toBeNull();
  });

  test("the link may have a row open, and a wrong one is explained", async () => {
    await prepared(sendingOf({}, { database: `${notion.databaseLink}&p=${"a".repeat(32)}` }));
    const codeFor = async (database: string) =>
      (await failureOf(prepared(sendingOf({}, { database })))).block.code;
    expect(await codeFor("my blog")).toBe("notion-bad-link");
    expect(await codeFor("b".repeat(32))).toBe("notion-not-found");
  });

  test("of several data sources, the owner names one", async () => {
    notion.dataSourceIds.push(crypto.randomUUID());
    const database = notion.dataSourceIds[1];
    expect((await failureOf(prepared())).block.values.sources).toContain(database);
    expect((await publish(sendingOf({}, { database }))).page.data_source_id).toBe(database);
  });

  test.each([
    ["http-retries", "http-retries"],
    ["https-only", "https-only"],
    ["https://a.example", "https-a.example"],
  ])("the slug %s goes out as %s", async (slug, stored) => {
    expect((await publish(sendingOf({ slug }))).page.properties.slug).toBe(stored);
  });

  test("a taken slug gets a number, which later attempts keep", async () => {
    notion.addPage({ slug: "small-models" });
    notion.addPage({ slug: "small-models-2" });
    const sending = sendingOf();
    await publish(sending);
    await prepared(sending);
    expect(sending.notes).toEqual({ slug: "small-models-3" });
  });
});

describe("creating", () => {
  test("a slug that another publication holds is taken, listed or not", async () => {
    const others = [{ slug: "small-models" }, { slug: "small-models-2" }];
    expect((await publish(Object.assign(sendingOf(), { others }))).page.properties.slug).toBe(
      "small-models-3",
    );
  });

  test("the owner's time-out replaces Notion's own", async () => {
    const sending = sendingOf();
    const connection = await prepared(sending);
    sending.settings.waits.answer_seconds = 0.05;
    notion.fail({ match: isPageCreation, when: "before", do: "silence" });
    expect((await failureOf(connection.create())).block.code).toBe("notion-unreachable");
  });

  test("a post has NotionNext's fields and the blog's address", async () => {
    const blog_url = "https://blog.example/{year}/{month}/{day}/{slug}";
    const { page, verified, fault, url } = await publish(sendingOf({}, { blog_url }));
    expect(page.properties).toEqual({
      title: "小模型够用了吗",
      status: "Published",
      type: "Post",
      slug: "small-models",
      summary: "一次试用的记录",
      date: "2026-11-02",
      category: "技术，随笔",
      tags: ["模型", "成本", "AI"],
    });
    expect(page.text()).toBe("结论\n重点：多数时候够用。");
    expect({ verified, fault }).toEqual({ verified: ALL, fault: null });
    expect(url).toBe("https://blog.example/2026/11/02/small-models");
  });

  test("a database of the owner's own design works through the mapping", async () => {
    notion.schema = { 名称: { type: "title" }, 状态: { type: "select" }, 路径: { type: "rich_text" } };
    const unmapped = { type: null, summary: null, date: null, category: null, tags: null };
    const { page, verified, url } = await publish(
      sendingOf(
        {},
        { fields: { ...unmapped, status: "状态", slug: "路径" }, values: { published: "已发布" } },
      ),
    );
    expect(page.properties).toEqual({ 名称: article.title, 状态: "已发布", 路径: article.slug });
    expect(verified).toEqual(["database", "title", "status", "slug", "body"]);
    expect(url).toBe(page.url);
  });

  test.each<[Fault["do"], boolean]>([
    [notionError(400, "validation_error"), true],
    [notionError(401, "unauthorized"), true],
    [notionError(403, "restricted_resource"), true],
    [notionError(404, "object_not_found"), true],
    [notionError(529, "service_overload"), true],
    [notionError(409, "conflict_error"), false],
    [notionError(500, "internal_server_error"), false],
    [notionError(503, "service_unavailable"), false],
    [{ status: 403, body: "<html>a firewall</html>" }, false],
    ["reset", false],
  ])("only a documented refusal proves that there is no page: %#", async (reply, isRefused) => {
    notion.fail({ match: isPageCreation, when: "before", do: reply });
    expect((await failureOf((await prepared()).create())) instanceof Refused).toBe(isRefused);
    expect(notion.requests.filter(isPageCreation)).toHaveLength(1);
  });

  test("a rate limit says how long to wait, unless waiting cannot help", async () => {
    const limited = { ...notionError(429, "rate_limited"), headers: { "retry-after": "75" } };
    const barred = notionError(429, "rate_limited", { rate_limit_reason: "public_api_request_blocked" });
    notion.fail({ match: isPageCreation, when: "before", do: barred });
    notion.fail({ match: isPageCreation, when: "before", do: limited });
    const [connection, another] = [await prepared(), await prepared()];
    expect((await failureOf(connection.create())).block.transient).toBeUndefined();
    expect((await failureOf(connection.create())).block).toMatchObject({
      transient: true,
      retry_after_seconds: 75,
    });

    const asked = notion.requests.length;
    expect(await failureOf(another.create())).toBeInstanceOf(Refused);
    expect((await failureOf(another.find())).block.code).toBe("notion-busy");
    expect(notion.requests).toHaveLength(asked);
  });

  test("a firewall's page is not taken for a fault of the connection", async () => {
    notion.fail({ match: () => true, when: "before", do: { status: 403, body: "<html>a firewall</html>" } });
    expect((await failureOf(prepared())).block.code).toBe("notion-unreachable");
  });

  test("a 503 that names the saved page gives its id", async () => {
    const reply = notionError(503, "service_unavailable", { committed_resource_id: "saved" });
    notion.fail({ match: isPageCreation, when: "before", do: reply });
    expect(await (await prepared()).create()).toBe("saved");
  });

  test("a page whose answer was lost is found once Notion lists it", async () => {
    const sending = sendingOf();
    notion.listDelayMs = 3_600_000;
    notion.fail({ match: isPageCreation, when: "after", do: notionError(504, "gateway_timeout") });
    await failureOf((await prepared(sending)).create());
    expect(await connectTo(platform, sending).find()).toEqual([]);

    notion.listDelayMs = 0;
    const page = Object.assign(notion.pages[0] as NotionPage, { created_at: "2020-01-01T10:00:42.000Z" });
    expect(await connectTo(platform, sending).find()).toEqual([
      { id: page.id, created_by: "2020-01-01T10:01:00.000Z" },
    ]);
    expect(page.properties.status).toBe("Draft");
  });

  test("the signal hangs up on a request", async () => {
    const deadline = new AbortController();
    const connection = await prepared({ ...sendingOf(), signal: deadline.signal });
    notion.fail({ match: isPageCreation, when: "before", do: () => deadline.abort() });
    notion.fail({ match: isPageCreation, when: "before", do: "silence" });
    expect(await failureOf(connection.create())).not.toBeInstanceOf(Refused);
    await expect.poll(() => notion.requests.find(isPageCreation)?.signal.aborted).toBe(true);
  });
});

describe("with no slug noted, as after a restore", () => {
  test("a page is ours by its words, under whatever number it got", async () => {
    notion.addPage({ slug: "small-models", title: "别的文章" });
    const namesake = notion.addPage({ slug: "small-models-2", title: article.title, status: "Published" });
    const trashed = notion.addPage({ slug: "small-models-3" });
    const { id } = await publish();
    trashed.in_trash = true;
    expect(await connectTo(platform, sendingOf()).find()).toMatchObject([
      { id: namesake.id, differs: true },
      { id, differs: false },
    ]);
  });

  test("one whose writing broke off is finished, and one that was taken down waits for the owner", async () => {
    const id = await (await prepared()).create();
    const restored = connectTo(platform, sendingOf());
    expect(await restored.find()).toMatchObject([{ id, differs: false }]);
    await restored.complete(id);
    expect(await restored.verify(id)).toMatchObject({ verified: ALL, fault: null });

    await restored.withdraw(id);
    for (const [insisted, status, code] of [
      [false, "Draft", "notion-found-draft"],
      [true, "Published", undefined],
    ] as const) {
      const connection = connectTo(platform, Object.assign(sendingOf(), { insisted }));
      await connection.complete(id);
      expect([notion.pages[0].properties.status, (await connection.verify(id)).fault?.code]).toEqual([
        status,
        code,
      ]);
    }
  });
});

describe("photos", () => {
  const photos: Photo[] = [
    { id: "a", type: "image/png", bytes: Buffer.alloc(600_000, "89ff0d0a", "hex") },
    { id: "b", type: "image/jpeg", bytes: Buffer.from("ffd8ff00", "hex") },
  ];
  const withPhotos = (text: Partial<Adaptation> = {}) => Object.assign(sendingOf(text), { photos });
  const typesOn = (page?: NotionPage) => page?.children.map(({ type }) => type);

  test("they follow the body, byte for byte", async () => {
    const { page, verified } = await publish(withPhotos());
    expect(verified).toEqual([...ALL, "photos"]);
    expect(typesOn(page)).toEqual(["heading_2", "paragraph", "image", "image"]);
    expect(photos.map(({ bytes }, index) => notion.uploads[index]?.bytes?.equals(bytes))).toEqual([
      true,
      true,
    ]);
  });

  test.each([
    ["upload", "before", isUpload],
    ["upload", "after", isUpload],
    ["append", "before", isAppend],
    ["append", "after", isAppend],
  ] as const)("an %s cut off %s it took effect doubles none", async (_step, when, match) => {
    const sending = withPhotos();
    const id = await (await prepared(sending)).create();
    notion.fail({ match, when, do: "reset" });
    await failureOf(connectTo(platform, sending).complete(id));
    expect(notion.pages[0]?.properties.status).toBe("Draft");
    await connectTo(platform, sending).complete(id);
    expect(typesOn(notion.pages[0])).toEqual(["heading_2", "paragraph", "image", "image"]);
    expect((await connectTo(platform, sending).verify(id)).fault).toBeNull();
  });

  test("a missing one is noticed, and only that one is sent again", async () => {
    const { connection, id, page } = await publish(withPhotos());
    page.children.splice(2, 1);
    expect((await connection.verify(id)).fault?.values.fields).toBe("photos");
    await connection.complete(id);
    expect((await connection.verify(id)).fault).toBeNull();
    expect(notion.uploads.map(({ content_type }) => content_type)).toEqual([
      "image/png",
      "image/jpeg",
      "image/png",
    ]);
  });

  test("a correction leaves them where they are", async () => {
    const first = withPhotos();
    const { id, page } = await publish(first);
    await connectTo(
      platform,
      Object.assign(withPhotos({ body: "改过了。" }), { notes: first.notes }),
    ).complete(id);
    expect(typesOn(page)).toEqual(["paragraph", "image", "image"]);
    expect(notion.uploads).toHaveLength(2);
  });
});

describe("after publishing", () => {
  test("a correction changes the same page, at the same address", async () => {
    const settings = { blog_url: "https://blog.example/{slug}" };
    const first = sendingOf({}, settings);
    const { id, page, url } = await publish(first);
    const corrected = sendingOf(
      { title: "小模型还不够用", body: "## 结论\n\n有时不够。", slug: "other" },
      settings,
    );
    const connection = connectTo(
      platform,
      Object.assign(corrected, { notes: first.notes, replaces: first.text }),
    );
    await connection.complete(id);
    expect(await connection.verify(id)).toEqual({ url, verified: ALL, fault: null });
    expect(notion.pages).toHaveLength(1);
    expect(page.text()).toBe("结论\n有时不够。");
    expect(page.properties).toMatchObject({
      title: "小模型还不够用",
      slug: "small-models",
      status: "Published",
    });
    expect(platform.profile(first.settings, first.env)).toMatchObject({
      edits_in_place: true,
      blog_link: "gives",
    });
  });

  test("tags that a correction changes add up with those changed in Notion, and a title in both is refused", async () => {
    const first = sendingOf({ tags: ["甲", "乙"] });
    const { id, page } = await publish(first);
    Object.assign(page.properties, { tags: ["甲", "乙", "丙"], title: "改过的标题" });
    const correcting = (text: Partial<Adaptation>) =>
      connectTo(platform, Object.assign(sendingOf(text), { notes: first.notes, replaces: first.text }));
    const refusal = await failureOf(correcting({ title: "新的标题" }).complete(id));
    expect(refusal.block).toMatchObject({ code: "notion-changed-meanwhile", final: true });

    const connection = correcting({ tags: ["乙", "丁"] });
    await connection.complete(id);
    expect((await connection.verify(id)).fault).toBeNull();
    expect(page.properties).toMatchObject({ tags: ["乙", "丙", "丁"], title: "改过的标题" });
  });

  test("a post that goes up again gets the photos of its new preview, and keeps the owner's", async () => {
    const photo = (name: string): Photo => ({ id: name, type: "image/png", bytes: Buffer.from(name) });
    const first = Object.assign(sendingOf(), { photos: [photo("old")] });
    const { connection, id, page } = await publish(first);
    page.children.push(ownersBlock({ type: "image", file: "mine.png" }, notion.url));
    await connection.withdraw(id);
    const again = connectTo(
      platform,
      Object.assign(sendingOf(), { photos: [photo("new")], notes: first.notes, replaces: first.text }),
    );
    await again.complete(id);
    expect(await again.verify(id)).toMatchObject({ verified: [...ALL, "photos"], fault: null });
    expect(page.properties.status).toBe("Published");
    expect(page.children.flatMap(({ content }) => content.file?.url.split("/").at(-1) ?? [])).toEqual([
      "mine.png",
      notion.uploads[1].filename,
    ]);
  });

  test("taking down counts only once the page reads back as a draft", async () => {
    const { connection, id, page } = await publish();
    notion.fail({ match: ({ method }) => method === "PATCH", when: "before", do: { status: 200, body: {} } });
    expect((await failureOf(connection.withdraw(id))).block.code).toBe("notion-not-withdrawn");
    await connection.withdraw(id);
    expect(page).toMatchObject({ properties: { status: "Draft" }, in_trash: false });
  });
});

describe("completing and verifying", () => {
  test("an article too big for one request is published only after its last paragraph", async () => {
    const statuses: unknown[] = [];
    const record = () => void statuses.push(notion.pages[0]?.properties.status);
    notion.fail({ match: isAppend, when: "after", times: Infinity, do: record });
    const { page, fault } = await publish(sendingOf({ body: paragraphs.join("\n\n") }));
    expect(notion.pages).toHaveLength(1);
    expect(page.text()).toBe(paragraphs.join("\n"));
    expect(statuses).toEqual(["Draft", "Draft"]);
    expect(fault).toBeNull();
  });

  test.each(["before", "after"] as const)(
    "a failure %s any write is resumed with nothing doubled",
    async (when) => {
      const body = [deepList, ...paragraphs, longTable, "完", "完"].join("\n\n");
      const whole = (await publish(sendingOf({ body }))).page.text();
      const writes = notion.requests.filter(({ method }) => method === "PATCH").length;
      expect(writes).toBeGreaterThan(6);

      for (let failing = 1; failing <= writes; failing++) {
        const sending = sendingOf({ body });
        const id = await (await prepared(sending)).create();
        let seen = 0;
        notion.fail({
          match: ({ method }) => method === "PATCH" && ++seen === failing,
          when,
          do: { status: 502 },
        });
        expect((await failureOf(connectTo(platform, sending).complete(id))).block.transient).toBe(true);
        await connectTo(platform, sending).complete(id);
        expect(notion.pages.at(-1)?.text()).toBe(whole);
        expect((await connectTo(platform, sending).verify(id)).fault).toBeNull();
      }
    },
  );

  test.each<[string, (page: NotionPage) => unknown]>([
    ["title, tags", (page) => Object.assign(page.properties, { title: "Small models", tags: [] })],
    ["status", (page) => Object.assign(page.properties, { status: "Draft" })],
    ["body", (page) => page.children.shift()],
    ["body", (page) => page.children.pop()],
    ["body", (page) => page.children.splice(5, 0, ...page.children.splice(110, 1))],
    ["body", (page) => page.children[0]?.children[0]?.children[0]?.children.pop()],
  ])("a wrong %s is named, then repaired in place: %#", async (fields, damage) => {
    const { page, connection, id } = await publish(
      sendingOf({ body: [deepList, ...paragraphs].join("\n\n") }),
    );
    const whole = page.text();
    damage(page);
    const { fault, verified } = await connection.verify(id);
    expect(fault).toEqual({ code: "notion-mismatch", values: { fields } });
    expect(verified).toEqual(ALL.filter((name) => !fields.includes(name)));
    await connection.complete(id);
    expect((await connection.verify(id)).fault).toBeNull();
    expect(page.text()).toBe(whole);
  });

  test.each([
    [{ in_trash: true }, "notion-trashed"],
    [{ data_source_id: "elsewhere" }, "notion-moved"],
  ])("a page that the owner took away is left alone: %j", async (change, code) => {
    const { page, connection, id } = await publish();
    Object.assign(page, change);
    expect((await connection.verify(id)).fault?.code).toBe(code);
    expect((await failureOf(connection.complete(id))).block.code).toBe(code);
  });
});

test("a text that is slow to parse leaves the main thread free, and can be given up with nothing sent", async () => {
  const stop = new AbortController();
  const sending = Object.assign(sendingOf({ body: "]".repeat(40_000) }), { signal: stop.signal });
  const preparing = failureOf(prepared(sending));
  // This timer could not fire before the database was asked for, if the text were parsed here.
  setTimeout(() => stop.abort(), 300);
  await preparing;
  expect(notion.requests).toEqual([]);
});

function wordsOf(node: Nodes): string[] {
  if ("children" in node) return node.children.flatMap(wordsOf);
  const isBreak = node.type === "html" && /^<br\s*\/?>$/i.test(node.value);
  return "value" in node && !isBreak ? [node.value] : [];
}

async function expectPublishedWhole(body: string): Promise<void> {
  const { page, fault } = await publish(sendingOf({ body }));
  expect(fault).toBeNull();
  const squeezed = (text: string) => text.replace(/\s/g, "");
  const shown = squeezed(page.text());
  let position = 0;
  const calloutMarks = /^(:::|\{\{[<%] \/?admonition).*/gm;
  const forReaders = withoutComments(body, { dropMore: true }).replace(calloutMarks, "");
  for (const words of wordsOf(parseMarkdown(forReaders)).map(squeezed)) {
    position = shown.indexOf(words, position);
    expect(position, words.slice(0, 80)).toBeGreaterThanOrEqual(0);
    position += words.length;
  }
}

test.each([
  ["a paragraph over 500 KB", "长".repeat(250_000)],
  ["an emoji at the cut", `${"a".repeat(1999)}😀尾`],
  ["over 100 pieces in a paragraph", "**粗** 细 ".repeat(130)],
  ["over 1,000 nested blocks", `- 外\n${"  - 内\n".repeat(30)}`.repeat(40)],
  ["over 100 children", `- 外\n${"  - 内\n".repeat(130)}`],
  ["a table deep in a list", "- 一\n  - 二\n    - 三\n\n      |a|b|\n      |-|-|\n      |1|2|3|"],
  ["a table too wide", `${"|a".repeat(101)}|\n${"|-".repeat(101)}|`],
  [
    "a long equation and a long link",
    `$$\n${"x+".repeat(600)}\n$$\n\n[远](https://a.example/${"x".repeat(2000)})`,
  ],
])("%s arrives whole", (_, body) => expectPublishedWhole(body));

describe.skipIf(!existsSync(ARTICLES))("real posts", () => {
  const names = existsSync(ARTICLES) ? readdirSync(ARTICLES).filter((name) => /^(en|zh)-/.test(name)) : [];
  test.each(names)("%s arrives whole", (name) =>
    expectPublishedWhole(readFileSync(new URL(name, ARTICLES), "utf8")),
  );
});
