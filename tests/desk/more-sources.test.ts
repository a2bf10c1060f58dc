import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rss } from "../doubles/site.js";
import { article } from "../sources/reading.js";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf } from "../support/editor.js";
import {
  channel,
  channelPost,
  hoursAgo,
  papers,
  releases,
  serveHotList,
  stories,
  subreddit,
} from "../support/source-samples.js";
import { talkingDesk } from "../support/talking-desk.js";
import { backupStory, retryStory } from "../support/world.js";

type Desk = Awaited<ReturnType<typeof startDesk>>;

const followed = async (desk: Desk) => (await desk.records("source")).map(({ address }) => address);

test("/add follows each kind by its short address, and never shows or stores RSSHub's key", async () => {
  const desk = await startDesk({ model: false });
  const { site } = desk;
  // So plain a key is not known for one by its looks.
  writeFileSync(join(desk.home, ".env"), `RSSHUB_URL=${site.url}\nRSSHUB_KEY=sesame\n`, { mode: 0o600 });
  site.serve("/api/v1/search", stories({ title: "Ask HN: Backups?" }));
  site.serve("/r/sre/top.rss", subreddit({ title: "Our pager", text: "It rang." }));
  site.serve("/api/query", papers({ id: "2603.00001v1" }));
  site.serve("/nodejs/node/releases.atom", releases("nodejs/node", "v26.0.0"));
  site.serve("/s/opsnotes", channel(channelPost(1, "Look first")));
  site.serve("/v2ex?key=sesame", rss("V2EX", [{ title: "A thread" }]));
  serveHotList(site, ["超时"]);

  const kinds = [
    "HN",
    "r/SRE",
    "arxiv：cs.ai",
    "github.com/nodejs/node",
    "@OpsNotes",
    "rsshub:/v2ex",
    "知乎热榜",
  ];
  for (const typed of kinds)
    expect(textOf(await desk.say(`/add ${typed}`))).toMatch(/^Following .*\n.*1 new/s);
  expect(textOf(await desk.say("/add https://news.ycombinator.com/"))).toContain("already");
  expect(await followed(desk)).toHaveLength(kinds.length);

  expect(await desk.say("/add rsshub:/weibo")).toMatchObject([
    { text: expect.stringContaining(`I could not add that.\nThere is nothing at ${site.url}/weibo`) },
  ]);
  expect(textOf(await desk.say("/sources"))).not.toContain("weibo");
  const stored = [await desk.records("source"), await desk.records("assignment")];
  expect(JSON.stringify([desk.owner.messages, desk.logs, stored])).not.toContain("sesame");
});

test("a sentence follows a source only after a tap, and a stale list is reported and gives nothing", async () => {
  const desk = await talkingDesk();
  serveHotList(desk.site, ["超时"], hoursAgo(7));
  const [offer] = await desk.ask("Keep an eye on what is hot on Zhihu", { do: "follow", text: "hot:知乎" });
  expect(offer.text).toContain("知乎热榜");
  expect([await followed(desk), desk.site.requests]).toEqual([[], []]);

  expect(textOf(await desk.tap(offer, offer.buttons[0].text))).toMatch(/^⚠️ I can't read.*not been updated/s);
  expect([await followed(desk), await desk.records("item")]).toEqual([["hot:zhihu"], []]);
});

test("a hot list lifts a story, and is never among its sources or before the writer", async () => {
  const desk = await startDesk();
  const groups = () => materialOf(desk.model.calls.findLast((call) => skillOf(call) === "triage")).groups;
  desk.writeSettings({ review: { cards: 1 } });
  // Left to itself, the story of the backup would come first.
  serveHotList(desk.site, ["Timeout retry posted 热议", "明星结婚"]);
  await desk.say("/add 知乎热榜");
  await desk.say("/review");
  expect(desk.model.calls).toEqual([]);

  await desk.say(`/add ${desk.feed("notes", [...retryStory, ...backupStory])}`);
  const [card] = (await desk.say("/review")).filter(({ text }) => text.startsWith("#1 "));
  expect(groups().map(({ on_hot_lists }) => on_hot_lists)).toEqual([["知乎热榜"], undefined]);
  expect(card.text).toContain("🔥 知乎热榜");

  await desk.tap(card, "✅");
  const written = desk.model.calls.find((call) => skillOf(call) === "write");
  expect(
    materialOf(written)
      .sources.map(({ title }) => title)
      .sort(),
  ).toEqual(retryStory.map(({ title }) => title));
  expect(written.user).not.toContain("知乎");
  expect(JSON.stringify(desk.model.calls)).not.toMatch(/热议|明星|zhihu\.com/);
});

test("a hot line and a feed's entry with the same link and title do not keep each other out", async () => {
  const desk = await startDesk({ model: false });
  serveHotList(desk.site, ["超时"]);
  await desk.say("/add hot:zhihu");
  await desk.say(
    `/add ${desk.feed("notes", [{ title: "超时", link: "https://www.zhihu.com/question/0", text: "先找。" }])}`,
  );
  expect((await desk.records("item")).map(({ text }) => text).sort()).toEqual(["", "先找。"]);
});

test("a link and a feed's entry for one article are one item in either order, but a link blog's is its own", async () => {
  const desk = await startDesk({ model: false });
  const [early, late] = ["early", "late"].map((name) => {
    desk.site.serve(`/${name}`, article(`The ${name} cache`));
    return {
      title: `The ${name} cache`,
      link: `${desk.site.url}/${name}`,
      text: "The cache kept a stale answer…",
    };
  });
  const remark = "I doubt this tale: our invoices never moved, and monitoring would have paged somebody.";
  const blog = [early, late].map(({ title, link }) => ({ title: `${title} →`, link, text: remark }));
  late.text = "How one stale cache ran up a bill, and what we learnt.";

  await desk.say(`${early.link}?utm_source=chat`);
  await desk.say(`/add ${desk.feed("blog", blog)}`);
  await desk.say(`/add ${desk.feed("notes", [early, late])}`);
  expect(textOf(await desk.say(`${late.link}#top`))).toContain("The late cache");

  const items = (await desk.records("item")).sort((a, b) => a.title.length - b.title.length);
  const whole = {
    handed_over: true,
    teaser: false,
    status: "raw",
    text: expect.stringContaining("the bill came"),
  };
  const own = { handed_over: false, text: remark };
  expect(items).toMatchObject([{ ...whole, source: "notes" }, { ...whole, source_id: null }, own, own]);
});

test("a new owner follows what is proposed with one tap and gets a card, and /suggest proposes what is left", async () => {
  const desk = await startDesk({ model: false, settings: { private_words: ["Nightjar"] } });
  desk.site.serve("/r/sre/top.rss", subreddit(...retryStory));
  desk.site.serve("/api/v1/search_by_date", stories());
  await desk.say("/start");
  for (const answer of ["SRE, Project Nightjar", "skip"]) await desk.say(answer);
  const [proposal] = await desk.say("skip");
  expect(proposal.text.match(/^· .*/gm)).toEqual([
    "· The day's best posts in r/sre on Reddit",
    "· What Hacker News has on “postmortem”, with the top comments",
  ]);
  expect(desk.site.requests).toEqual([]);
  expect(textOf(await desk.tap(proposal, /Follow these 2/))).toMatch(/^#1 /m);

  await desk.say("/remove 2");
  expect(textOf(await desk.say("/suggest"))).toContain("nothing more to propose");
  writeFileSync(join(desk.home, "USER.md"), "## Focus\n- SRE\n- philosophy\n- Beekeeping\n");
  const [more] = await desk.say("/suggest");
  await desk.tap(more, /Follow these 2/);
  expect((await desk.records("source")).slice(2).map(({ title }) => title)).toEqual([
    "r/philosophy",
    "Hacker News search/Beekeeping",
  ]);
});

test("a new owner may list short addresses and links in one answer", async () => {
  const desk = await startDesk({ model: false });
  writeFileSync(join(desk.home, "USER.md"), "## Focus\n- retries\n");
  await desk.say("/start");
  const feed = desk.feed("notes", retryStory);
  await desk.say(
    `Hacker News and r/sre ${feed}, arxiv cs.AI\nhn:search/agent memory，知乎热榜和微博热搜; t.me/opsnotes`,
  );
  expect((await followed(desk)).sort()).toEqual(
    [
      feed,
      "hn:front",
      "r/sre",
      "arxiv:cs.AI",
      "hn:search/agent memory",
      "hot:zhihu",
      "hot:weibo",
      "t.me/opsnotes",
    ].sort(),
  );
});
