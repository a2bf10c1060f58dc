import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Cursor } from "../../src/domain/source.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { readPage } from "../../src/sources/page/read.js";
import { readSource, sourceNamed } from "../../src/sources/registry.js";
import { rss } from "../doubles/site.js";
import {
  channel,
  channelPost,
  comment,
  hoursAgo,
  papers,
  releases,
  serveHotList,
  stories,
  subreddit,
  thread,
} from "../support/source-samples.js";
import { accessIn, blocked, siteForTest } from "./reading.js";

const bases = [
  "HACKER_NEWS_BASE_URL",
  "REDDIT_BASE_URL",
  "ARXIV_BASE_URL",
  "GITHUB_BASE_URL",
  "TELEGRAM_SITE_URL",
  "RSSHUB_URL",
  "NEWSNOW_URL",
];

/** One server that stands for every site. */
async function sites(more = {}) {
  const site = await siteForTest();
  const env = { ...Object.fromEntries(bases.map((name) => [name, site.url])), ...more };
  const access = {
    ...accessIn("UTC", env),
    settings: settingsSchema.parse({ waits: { request_seconds: 0 } }),
  };
  return {
    ...site,
    read: (typed: string, cursor: Cursor = {}) => readSource(sourceNamed(typed), cursor, access),
    link: async (url: string) => (await readPage(url, [], access)).item,
    paths: () => site.requests.map(({ path }) => path),
    asked: () => Object.fromEntries(new URL(site.requests.at(-1).path, site.url).searchParams),
  };
}

test("a Hacker News story leads to its article, and its most answered comments are an item beside it", async () => {
  const site = await sites();
  const front = (num_comments: number) =>
    stories(
      { title: "Retries", url: "https://www.example.com/retries", num_comments },
      { title: "Ask HN: Backups?", story_text: "<p>Who&#x27;s restored one?", points: null },
    );
  site.serve("/api/v1/search", front(10));
  site.serve(
    "/api/v1/items/1",
    thread(
      comment("ann", "<p>Look first."),
      comment(null, null, 9),
      comment("bo", "It&#x27;s <i>keys</i>.", 2),
    ),
  );

  const { items, cursor } = await site.read("hn");
  expect(items).toMatchObject([
    {
      source: "example.com",
      url: "https://www.example.com/retries",
      author: null,
      teaser: true,
      reactions: 60,
    },
    { source: "Hacker News", title: "Retries (10 comments)", text: "bo: It's keys.\n\nann: Look first." },
    { url: "https://news.ycombinator.com/item?id=2", text: "Who's restored one?", teaser: false },
  ]);

  site.serve("/api/v1/search", front(39));
  expect((await site.read("hn", cursor)).items.map(({ id }) => id)).toEqual([items[0].id, items[2].id]);
  site.serve("/api/v1/search", front(40));
  expect((await site.read("hn", cursor)).items[1].title).toBe("Retries (40 comments)");
});

test("a Hacker News search is sifted by points here, since the site refuses that filter", async () => {
  const site = await sites();
  site.serve("/api/v1/search_by_date", stories({ title: "Unread", points: 2 }, { title: "Read" }));
  expect((await site.read("hn:search/c++ & rust")).items).toMatchObject([{ title: "Read" }]);
  expect(site.asked()).toEqual({ tags: "story", hitsPerPage: "200", query: "c++ & rust" });

  site.serve("/api/v1/search_by_date", "<html>Down for maintenance</html>");
  await expect(site.read("hn:show")).rejects.toMatchObject(blocked("site-unreadable"));
  expect(site.asked().tags).toBe("show_hn");
});

test("threads that cannot be read cost no story and are tried next time, and a 429 ends the asking", async () => {
  const site = await sites();
  site.serve("/api/v1/search", stories(...["A", "B", "C"].map((title) => ({ title, num_comments: 3 }))));
  site.serve("/api/v1/items/2", "", { status: 429 });
  const { items, cursor } = await site.read("hn");
  expect(items).toHaveLength(3);
  expect(site.paths().slice(1)).toEqual(["/api/v1/items/1", "/api/v1/items/2"]);

  site.serve("/api/v1/items/2", thread(comment("ann", "Look first.")));
  expect((await site.read("hn", cursor)).items).toHaveLength(4);
});

test("a link to one Hacker News comment gives it under its opening words", async () => {
  const site = await sites();
  site.serve("/api/v1/items/7", JSON.stringify(comment("ann", "<p>Look first", 1)));
  expect(await site.link("https://news.ycombinator.com/item?id=7")).toMatchObject({
    title: "Look first",
    text: "ann: Look first\n\nre: Yes.",
  });
});

test("a subreddit is read by its feed, without the site's signature, and a link post leads to its article", async () => {
  const site = await sites();
  site.serve(
    "/r/sre/top.rss?t=day",
    subreddit(
      { title: "Our pager", text: "It rang all night." },
      { title: "A post-mortem", link: "https://example.com/outage?a=1&b=2" },
      { title: "My rack", link: "https://i.redd.it/rack.jpg" },
    ),
  );
  expect((await site.read("r/SRE")).items).toMatchObject([
    { source: "r/sre", text: "It rang all night.", author: "/u/ann", teaser: false },
    {
      source: "example.com",
      url: "https://example.com/outage?a=1&b=2",
      text: "",
      author: null,
      teaser: true,
    },
    { source: "r/sre", url: "https://www.reddit.com/r/sre/comments/2/post/", text: "", teaser: false },
  ]);

  site.serve("/r/sre/top.rss?t=day", "", { status: 429, headers: { "retry-after": "600" } });
  await expect(site.read("r/sre")).rejects.toMatchObject({
    block: { transient: true, retry_after_seconds: 600 },
  });
});

test("an arXiv paper is news when it appears, days after its date, and a new version is the same paper", async () => {
  const site = await sites();
  const old = hoursAgo(24 * 30);
  site.serve("/api/query", papers({ id: "2603.00001v1" }, { id: "2601.00002v1", title: "Old", date: old }));
  const { items } = await site.read("arxiv:cs.AI");
  expect(site.asked()).toMatchObject({ search_query: "cat:cs.AI", sortBy: "submittedDate" });
  expect(items).toMatchObject([
    {
      url: "https://arxiv.org/abs/2603.00001",
      title: "Forgetting by age",
      text: "We kept every memory for ninety days.",
      published_at: null,
      teaser: true,
    },
    { published_at: old },
  ]);

  site.serve("/api/query", papers({ id: "2603.00001v2", title: "Forgetting", summary: "Revised." }));
  const [revised] = (await site.read("arxiv:cs.AI")).items;
  expect(revised.keys.filter((key) => items[0].keys.includes(key))).toHaveLength(1);
  await site.read("arxiv:cs");
  expect(site.asked().search_query).toBe("cat:cs.*");
});

test("arXiv's error is no paper, an empty category is a fault, and an empty search is not", async () => {
  const site = await sites();
  site.serve("/api/query", papers({ id: "api/errors#bad", title: "Error", summary: "malformed query" }));
  await expect(site.read("arxiv:cs.AI")).rejects.toThrow("arxiv-refused: malformed query");

  site.serve("/api/query", papers());
  await expect(site.read("arxiv:cs.XX")).rejects.toMatchObject(blocked("arxiv-empty"));
  expect((await site.read("arxiv Agent memory")).items).toEqual([]);
  expect(site.asked().search_query).toBe("all:agent AND all:memory");
});

test("an arXiv link gives the paper, or whichever of its listing and its text can be had", async () => {
  const site = await sites();
  const url = "https://arxiv.org/abs/2603.00001";
  site.serve("/api/query", papers({ id: "2603.00001v2" }));
  expect(await site.link(url)).toMatchObject({ url, title: "Forgetting by age", teaser: true });

  site.serve("/pdf/2603.00001v2", readFileSync("tests/fixtures/attachments/printed.pdf"), {
    type: "application/pdf",
  });
  const whole = { url, text: expect.stringContaining("left in the spring"), teaser: false };
  const link = "https://arxiv.org/pdf/2603.00001v2.pdf";
  expect(await site.link(link)).toMatchObject({ ...whole, title: "Forgetting by age", author: "A. Lin" });
  site.serve("/api/query", "Rate exceeded.", { status: 429 });
  expect(await site.link(link)).toMatchObject(whole);
});

test("a release or a bare tag is titled with its project, and an unchanged list is not fetched again", async () => {
  const site = await sites();
  site.serve("/astral-sh/ty/releases.atom", releases("astral-sh/ty", "0.0.2", "Security fixes", "Ty 1.0"));
  const { items, cursor } = await site.read("github:astral-sh/ty");
  expect(items.map(({ title }) => title)).toEqual(["ty 0.0.2", "ty Security fixes", "Ty 1.0"]);
  expect(items[0]).toMatchObject({ source: "astral-sh/ty", text: "Notes on 0.0.2" });
  expect(await site.read("github:astral-sh/ty", cursor)).toMatchObject({ items: [], cursor });
});

test("a channel's posts come without notices and quotations, in the voice that first said them", async () => {
  const site = await sites();
  const quotation =
    '<a class="tgme_widget_message_reply"><div class="tgme_widget_message_text">Quoted</div></a>';
  const forwarded = '<a class="tgme_widget_message_forwarded_from_name"><span>Ann</span></a>';
  const page = channel(
    channelPost(1, "Channel created", { kind: "service_message" }),
    channelPost(2, 'Not so.<br/>See <a href="https://example.com/?a=1&amp;amp;b=2">this</a>', {
      before: quotation,
    }),
    channelPost(3, "超时不是失败", { before: forwarded }),
    channelPost(4, ""),
  );
  site.serve("/s/opsnotes", page);
  site.serve("/s/OpsNotes/3", page);
  expect(await site.read("@OpsNotes")).toMatchObject({
    title: "Ops notes",
    items: [
      {
        url: "https://t.me/OpsNotes/2",
        text: "Not so.\nSee this\n\nhttps://example.com/?a=1&b=2",
        author: null,
      },
      { text: "超时不是失败", author: "Ann", published_at: "2026-03-01T08:00:00.000Z", reactions: null },
    ],
    cursor: { newest: "4" },
  });
  expect(site.requests).toHaveLength(1);
  expect(await site.link("https://t.me/OpsNotes/3?single")).toMatchObject({ text: "超时不是失败" });
});

test("a busy channel is read back to its last reading, and a private one is not taken for empty", async () => {
  const site = await sites();
  site.serve("/s/opsnotes", channel(channelPost(30, "Third")));
  site.serve("/s/opsnotes?before=30", channel(channelPost(11, "First"), channelPost(29, "Second")));
  expect((await site.read("@opsnotes", { newest: "10" })).items).toHaveLength(3);
  expect(site.requests).toHaveLength(2);

  for (const [status, code] of [
    [200, "telegram-not-public"],
    [302, "telegram-not-public"],
    [403, "address-refused"],
    [429, "address-busy"],
  ] as const) {
    site.serve("/s/opsnotes", '<div class="tgme_page">Contact @opsnotes</div>', { status });
    await expect(site.read("@opsnotes")).rejects.toMatchObject(blocked(code));
  }
});

test("only the owner's own RSSHub is asked, and its key is in the request alone", async () => {
  const none = await sites({ RSSHUB_URL: "" });
  await expect(none.read("rsshub:/v2ex")).rejects.toMatchObject(blocked("rsshub-none"));

  const site = await sites({ RSSHUB_KEY: "sesame" });
  site.serve("/v2ex", "", { status: 301, headers: { location: "/v2ex/hot?key=sesame" } });
  site.serve("/v2ex/hot", rss("V2EX", [{ title: "A thread", link: "#1" }]));
  const reading = await site.read("rsshub:/v2ex?limit=5");
  expect(site.paths()[0]).toBe("/v2ex?limit=5&key=sesame");
  expect(reading).toMatchObject({ title: "V2EX", items: [{ title: "A thread" }] });
  expect(JSON.stringify(reading)).not.toContain("sesame");

  for (const status of [200, 403, 503]) {
    site.serve("/weibo", "<html><body>Looks like something went wrong</body></html>", { status });
    await expect(site.read("rsshub:/weibo")).rejects.toMatchObject({
      block: { values: { address: `${site.url}/weibo` } },
    });
  }
});

test("a hot list gives titles only, each once a day, whatever its link has become", async () => {
  const site = await sites();
  const line = (rank: number) => ({ id: "a", title: "超时 ", url: `https://www.zhihu.com/q?rank=${rank}` });
  const keysAt = async (rank: number, time: number | string) => {
    serveHotList(site, [line(rank), { id: 2, title: null }], time);
    const { items } = await site.read("hot:zhihu");
    expect(items).toMatchObject([{ source: "知乎热榜", title: "超时", text: "", title_only: true }]);
    return items[0].keys;
  };
  const now = Date.now();
  const keys = await keysAt(1, now);
  expect(await keysAt(2, `${now}`)).toEqual(keys);
  expect(await keysAt(1, hoursAgo(-24))).not.toContain(keys[0]);
  expect(site.requests[0]).toMatchObject({
    path: "/api/s?id=zhihu",
    headers: { "user-agent": expect.stringContaining("Copydesk") },
  });
});

test("a list that is stale, that leads off its site, or that NewsNow lacks is refused", async () => {
  const site = await sites();
  for (const time of [Date.parse(hoursAgo(7)), "unknown"]) {
    serveHotList(site, ["超时"], time);
    await expect(site.read("hot:zhihu")).rejects.toMatchObject(blocked("hot-list-stale"));
  }
  for (const url of ["http://www.zhihu.com/q", "https://notzhihu.com/q"]) {
    serveHotList(site, ["超时", { title: "重试", url }]);
    await expect(site.read("hot:zhihu")).rejects.toMatchObject(blocked("hot-list-astray"));
  }
  site.serve("/api/s", '{"message": "Invalid source id"}', { status: 500 });
  await expect(site.read("hot:nowhere")).rejects.toMatchObject(blocked("hot-list-unknown"));
  await expect(site.read("hot:zhihu")).rejects.toMatchObject(blocked("address-busy"));
});
