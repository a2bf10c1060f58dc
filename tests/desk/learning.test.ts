import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/domain/time.js";
import { isPostCreation } from "../doubles/moltbook.js";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { backupStory, retryStory } from "../support/world.js";

const logEntry =
  "## Weibo gave me a timeout\n\nThe send hit a timeout and my retry made a duplicate post. The request had been stored all along.\n";

const news = [
  {
    title: "Platform ships idempotency keys against the duplicate post after a timeout",
    text: "Its changelog announces a header that deduplicates each retry for ninety minutes, starting with beta accounts.",
  },
];

function writeNote(desk, name: string, text: string): string {
  const folder = join(desk.home, "notes");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
  return folder;
}

const cardsIn = (messages) => messages.filter(({ text }) => /^#\d+ {2}.*\n\d+ sources?/.test(text));
const memoryOf = (desk) => readFileSync(join(desk.home, "MEMORY.md"), "utf8");
const lastCall = (desk, skill) => desk.model.calls.findLast((call) => skillOf(call) === skill);

const lesson = { section: "style", line: "Open with the incident itself.", topics: [1] };

test("two weeks: a log meets a story, is published, stays away, returns as a follow-up, and a lesson is learned", async () => {
  const desk = await startDesk({
    now: "2026-03-05T02:10:00Z",
    notion: true,
    settings: { folder: { enabled: false } },
    model: {
      triage(call) {
        const moved = ({ earlier, sample }) => !earlier || /ships/.test(JSON.stringify(sample));
        const picks = materialOf(call).groups.map((group) => ({
          groups: [group.group],
          why: "They disagree.",
          new: group.earlier && moved(group) ? "One platform now has keys." : null,
        }));
        return { json: { picks: picks.slice(0, 3) } };
      },
      async propose(call) {
        // Cards are numbered as they come in, so the second pick waits for the first.
        if (/rumour/.test(JSON.stringify(materialOf(call).sources))) await desk.owner.waitFor(/^#1 /);
        return { json: soundAnswers.propose(call) };
      },
      lessons: () => ({ json: { lessons: [lesson] } }),
    },
  });
  writeFileSync(join(desk.home, "MEMORY.md"), "## Style\r\n- No exclamation marks.\r\n");
  await desk.hear({ type: "follow", address: writeNote(desk, "2026-03-03.md", logEntry) });

  // Thursday: the story meets Tuesday's log, and outranks the other.
  const card = await desk.card([...backupStory, ...retryStory]);
  expect(JSON.stringify(materialOf(lastCall(desk, "triage")).groups[0])).toContain("timeout");
  expect(card.text).toMatch(/From your own notes on Tuesday: .*Weibo gave me a timeout/);
  await desk.say("/reject 2 I wrote about backups last year");
  await desk.tap(card, /^✅/);
  await desk.say("/publish 1");
  const [published] = await desk.records("publication");
  expect(published.state).toBe("success");

  // Friday: more people say the same of both stories.
  desk.feed("notes", [
    {
      title: "Another timeout, another retry, another duplicate post",
      text: "Our client also met a timeout yesterday evening, and subscribers complained about the duplicate post that its retry made.",
    },
    {
      title: "Nobody tries to restore a nightly backup",
      text: "Colleagues keep a nightly backup, skip the restore drill, and pray that the disk survives winter.",
    },
  ]);
  expect(cardsIn(await desk.pass(DAY))).toEqual([]);
  expect(
    materialOf(lastCall(desk, "triage"))
      .groups.map(({ earlier }) => earlier.status)
      .sort(),
  ).toEqual(["published", "rejected"]);

  // Sunday evening: the week's figures, their chart, and one lesson.
  const sunday = await desk.pass(2 * DAY + 10 * HOUR);
  expect(textOf(sunday)).toContain(
    "8 articles and parts of notes came in, and I proposed 2 topics.\nYou took up 1 and turned down 1, and 1 is published.",
  );
  expect(textOf(sunday)).toContain("Notion: 1 post");
  expect(sunday.filter(({ photo }) => photo)).toMatchObject([
    { text: "From what came in to what you published" },
  ]);
  expect(textOf(sunday)).toContain("\nnotes: 2 topics, and you took up 1");
  expect(textOf(sunday)).not.toMatch(/token/);
  const proposal = await desk.owner.waitFor(/Shall I remember this\?/);
  expect(proposal.text).toMatch(/➕ Style: Open with the incident itself\.\n\nYou published #1/);
  expect(memoryOf(desk)).not.toContain(lesson.line);
  await desk.tap(proposal, /Accept/);
  expect(memoryOf(desk)).toMatch(
    /^## Style\r\n- No exclamation marks\.\r\n- Open with the incident itself\./,
  );

  // A week in which nothing happens brings no look back. Then something does.
  await desk.pass(HOUR);
  expect(textOf(await desk.pass(7 * DAY))).not.toContain("Looking back");
  desk.feed("notes", news);
  const [followUp, ...others] = cardsIn(await desk.pass(3 * DAY));
  expect(others).toEqual([]);
  expect(followUp.text).toMatch(
    /Follows {2}#1 Unknown deserves a state\nNew {2}Something has happened since\./,
  );
  expect(followUp.entities.map(({ url }) => url)).toContain(published.url);
  await desk.tap(followUp, /^✅/);
  expect(lastCall(desk, "write").user).toMatch(/<owner>[^<]*- Open with the incident itself\.\s*<\/owner>/);
  expect(materialOf(lastCall(desk, "write")).topic.follows.title).toBe("Unknown deserves a state");

  await desk.tap(await desk.owner.waitFor(/✅ Remembered/), "Undo");
  expect(memoryOf(desk)).toBe("## Style\r\n- No exclamation marks.\r\n");
});

test("new items join an open card, and with no model a rejected story stays away", async () => {
  const desk = await startDesk({ model: false });
  const card = await desk.card(retryStory.slice(0, 2));
  desk.feed("notes", retryStory);
  await desk.say("/collect");
  expect(textOf(await desk.say("/review"))).toContain("1 new item has joined #1");
  expect(card.text).toContain("3 sources");

  await desk.tap(card, /Reject/);
  await desk.tap(card, "Not my subject");
  expect(card.text).toMatch(/Rejected\.\nNot my subject$/);
  desk.feed("notes", news);
  await desk.say("/collect");
  expect(cardsIn(await desk.say("/review"))).toEqual([]);
  expect(await desk.records("topic")).toMatchObject([{ status: "rejected", reject_kind: "subject" }]);
});

test("a decision moves the next shortlist, /why names it, and a reset ends that", async () => {
  const desk = await startDesk({ model: false, settings: { review: { cards: 1 } } });
  const titled = (title: string, text: string) => ({ title, text });
  const plain = [
    titled(
      "Sourdough needs a cold night",
      "Bakers who rest their dough for 14 hours get more flavour, a blind tasting found.",
    ),
  ];
  await desk.card([
    titled("Postgres vacuum", "Dead rows pile up in a Postgres database until autovacuum clears them."),
  ]);
  await desk.say("/approve 1");
  desk.feed("notes", [
    ...plain,
    titled(
      "Sharding Postgres without tears, by routing tenants through proxies",
      "A gateway hashes each customer onto eight machines.",
    ),
  ]);
  await desk.say("/collect");
  expect(textOf(await desk.say("/review"))).toContain("#2  Sharding Postgres");
  const [why] = await desk.say("/why 2");
  expect(why.text).toContain("↑ Ranked higher because you approved #1 Postgres vacuum");

  const [question] = await desk.tap(why, /Reset/);
  await desk.tap(question, /^✅/);
  expect(textOf(await desk.say("/taste"))).toContain("No decision shapes the shortlist");
  desk.feed("notes", [
    titled(
      "Indexes that Postgres forgets, and planners guessing badly",
      "Statistics drift once tables grow lopsided.",
    ),
  ]);
  await desk.say("/collect");
  expect(textOf(await desk.say("/review"))).toContain("#3  Sourdough");
});

test("an edited note stays one item, and what is added after it was used comes in once", async () => {
  const desk = await startDesk({ model: false });
  const folder = writeNote(desk, "2026-03-01.md", logEntry);
  const append = async (text: string) => {
    appendFileSync(join(folder, "2026-03-01.md"), `\n${text}\n`);
    await desk.say("/collect");
    return (await desk.records("item")).map(({ text }) => text);
  };
  await desk.hear({ type: "follow", address: folder });
  expect(
    await append("I deleted the second copy by hand, then wrote a search that runs before any resend."),
  ).toEqual([expect.stringMatching(/stored all along[\s\S]*by hand/)]);
  expect(cardsIn(await desk.say("/review"))).toHaveLength(1);

  await append("Support confirmed that their gateway drops slow replies.");
  expect((await append("Moltbook behaves likewise.")).slice(1).sort()).toEqual([
    "Moltbook behaves likewise.",
    "Support confirmed that their gateway drops slow replies.",
  ]);
});

test("a post from before the desk is not proposed again, and /search finds it beside drafts", async () => {
  const desk = await startDesk({ model: false });
  const post = `---\ntitle: ${backupStory[0].title}\ndate: 2026-03-02 09:00\n---\n\n${backupStory[0].text}\n\n备份要演练。`;
  await desk.hear({ type: "follow", address: `posts:${writeNote(desk, "backup.md", post)}` });
  await desk.say(`/add ${desk.feed("notes", backupStory)}`);
  expect(cardsIn(await desk.say("/review"))).toEqual([]);

  await desk.say("/post 没恢复过的备份只是传言。");
  const found = textOf(await desk.say("／search 备份"));
  expect(found).toMatch(
    /A backup is a rumour.*\nYou published this\.\n[\s\S]*\nYour drafts and posts\n#1 没恢复过的备份/,
  );
  expect(textOf(await desk.say("/search overridden"))).not.toContain("#1");
});

test("likes and replies are read back on three evenings, replies become items, and so does an incident", async () => {
  const desk = await startDesk({ moltbook: true, settings: { folder: { enabled: false } } });
  desk.moltbook.repeatsChallenge = true;
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: { status: 504, body: "Gateway Timeout" } });
  await desk.say("/post A time-out is not a failure. Record it as unknown, then go and look.");
  await desk.say("/publish 1");
  const [{ notes, state }] = await desk.records("publication");
  expect(state).toBe("success");
  desk.moltbook.respond(notes.remote_id, {
    likes: 7,
    replies: [{ text: "Searching fails when lists lag.", author: "critic" }],
  });

  const readings = new Set();
  for (let day = 0; day < 9; day += 1) {
    await desk.pass(DAY);
    readings.add((await desk.records("publication"))[0].responses?.at);
  }
  expect(readings.size).toBe(3);
  const told = desk.owner.messages.filter(({ text }) => text.includes("7 likes"));
  expect(told.map(({ text }) => text)).toEqual([
    expect.stringMatching(
      /#1 A time-out.*\nMoltbook · 7 likes, 1 comment\n1\. critic\nSearching fails when lists lag\./,
    ),
  ]);
  expect(await desk.records("item")).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ author: "critic", own: false, source: "reply to #1 on Moltbook" }),
      expect.objectContaining({ title: "Trouble publishing to Moltbook", own: true }),
    ]),
  );
  expect(await desk.records("item")).toHaveLength(2);
  expect(textOf(await desk.say("/retro 30"))).toMatch(
    /Moltbook: 1 post · 7 likes, 1 comment\n[\s\S]*The Moltbook publisher · /,
  );
});

test("a lesson that the owner has reworded is theirs, and a refused one is not offered again", async () => {
  const other = { ...lesson, line: "Never <!-- hide\n## anything" };
  const desk = await startDesk({ model: { lessons: () => ({ json: { lessons: [lesson, other] } }) } });
  await desk.card([...backupStory, ...retryStory]);
  await desk.say("/reject 1");
  await desk.say("/reject 2");
  const [first, second] = (await desk.say("/retro")).filter(({ text }) => text.startsWith("Shall I"));
  expect(second.text).toContain("Style: Never !-- hide ## anything");
  await desk.tap(first, /Accept/);
  await desk.tap(second, "No");
  expect(textOf(await desk.say("/retro"))).toContain("No new lessons");

  writeFileSync(join(desk.home, "MEMORY.md"), memoryOf(desk).replace("itself", "and its date"));
  expect(textOf(await desk.tap(first, "Undo"))).toContain("it is yours now");
  await desk.say("/remember 不写：融资新闻");
  expect(memoryOf(desk)).toMatch(/- 融资新闻\n[\s\S]*Open with the incident and its date/);
  const memory = textOf(await desk.say("/memory"));
  expect(memory).toMatch(/^Avoid\n· 融资新闻\n\nStyle\n· Open with the incident and its date\.\n\nTo change/);
});

test("a typed reason counts as its button, and “not now” lets the story back after a week", async () => {
  const desk = await startDesk({ model: false });
  await desk.card(retryStory.slice(0, 2));
  await desk.say("/reject 1 时机不对");
  expect(textOf(await desk.say("/taste"))).toContain("No decision shapes the shortlist");
  await desk.pass(8 * DAY);
  desk.feed("notes", news);
  expect(cardsIn(await desk.pass(DAY))).toHaveLength(1);
});

test("a search finds Chinese words that were typed without a space", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/note 微博又超时了，结果重复发帖。");
  expect(textOf(await desk.say("/search 重复超时"))).toContain("[1] 微博又超时了");
});
