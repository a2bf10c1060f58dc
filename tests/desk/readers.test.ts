import { expect, test } from "vitest";
import { DAY } from "../../src/domain/time.js";
import { isStatusCreation } from "../doubles/mastodon.js";
import { isCommentCreation, ownComments } from "../doubles/moltbook.js";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

const POST = "A time-out is not a failure. Record it as unknown, then go and look.";
const OBJECTION = "Searching fails when lists lag, as ours did for ten minutes.";

async function deskWithPost(options) {
  const desk = await talkingDesk({
    ...options,
    settings: { folder: { enabled: false }, ...options.settings },
  });
  await desk.say(`/post ${POST}`);
  await desk.say("/publish 1");
  const { notes } = (await desk.records("publication")).at(-1);
  return { ...desk, post: notes.remote_id };
}

async function onMastodon(options = {}) {
  const desk = await deskWithPost({ mastodon: true, ...options });
  const comment = desk.mastodon.reply(desk.post, { text: OBJECTION });
  return { ...desk, comment, answers: () => desk.mastodon.statuses.slice(1) };
}

test("a reply is previewed beside its comment, sent once on a tap, and read back", async () => {
  const desk = await deskWithPost({
    moltbook: true,
    settings: { language: "zh", moltbook: { interval_seconds: 1800, language: "en" } },
  });
  const [parent] = desk.moltbook.respond(desk.post, { replies: [{ text: OBJECTION, author: "critic" }] });
  const list = (await desk.pass(DAY)).at(-1);
  expect(list.text).toMatch(/#1 A time-out[\s\S]*1\. critic\nSearching fails/);
  await desk.say("/post Another post, after which a third would wait half an hour.");
  await desk.say("/publish 2");
  expect(desk.moltbook.ownPosts).toHaveLength(2);

  const [preview] = await desk.ask("回复第一条评论：你说得对，所以要多查几次。", {
    do: "reply",
    number: 1,
    text: "你说得对",
  });
  expect(preview.text).toBe(
    `回复 #3 · Moltbook\n💬 critic\n${OBJECTION}\n↩ 你的回复\n你说得对，所以要多查几次。`,
  );
  expect(desk.callsTo("router").map(materialOf)).toMatchObject([{ comments_listed: 1 }]);
  expect(desk.callsTo("router")[0].user).not.toContain("lists lag");
  expect(ownComments(desk.moltbook)).toEqual([]);

  const { data } = preview.buttons[0];
  await desk.tap(preview, "✅");
  await desk.settle(desk.owner.press(preview, data));
  expect(ownComments(desk.moltbook)).toMatchObject([
    { parent, text: "你说得对，所以要多查几次。", status: "verified" },
  ]);
  expect((await desk.records("publication"))[2]).toMatchObject({
    state: "success",
    verified: ["author", "body", "thread"],
  });
  expect(textOf(await desk.say("/comments"))).toContain("1. ✔ critic");
  expect(textOf(await desk.say("/retro"))).toMatch(/Moltbook：2 篇/);
  expect(textOf(await desk.say("/digest"))).not.toContain("↩");
});

test("a reply whose answer was lost is found, and its challenge is still answered", async () => {
  const desk = await deskWithPost({ moltbook: true });
  desk.moltbook.respond(desk.post, { replies: [{ text: OBJECTION }] });
  await desk.say("/comments");
  desk.moltbook.fail({ match: isCommentCreation, when: "after", do: "reset" });
  await desk.tap((await desk.say("/reply 1 True, so look twice."))[0], "✅");
  expect(desk.moltbook.requests.filter(isCommentCreation)).toHaveLength(1);
  expect(ownComments(desk.moltbook)).toMatchObject([{ status: "verified" }]);
  expect((await desk.records("publication"))[1].state).toBe("success");
});

test("only new comments are announced, and a good objection becomes a follow-up topic", async () => {
  const objections = [
    { number: 1, why: "Lists can lag." },
    { number: 9, why: "There is no such comment." },
  ];
  const desk = await onMastodon({ model: { comments: () => ({ json: { objections } }) } });
  const list = (await desk.pass(DAY)).at(-1);
  expect(list.text).toContain("Comment 1 could be a piece: Lists can lag.");
  expect(list.buttons.map(({ text }) => text)).toEqual(["↩ 1", "📝 Make comment 1 a topic"]);

  const card = (await desk.tap(list, "📝")).at(-1);
  expect(card.text).toMatch(/^#2 [\s\S]*#1 A time-out is not a failure/);
  expect(materialOf(desk.callsTo("propose")[0]).sources).toMatchObject([{ text: OBJECTION }]);

  desk.mastodon.reply(desk.post, { text: "Thanks!" });
  const later = (await desk.pass(2 * DAY)).at(-1).text;
  expect(later).toContain("Thanks!");
  expect(later).not.toContain("lists lag");
  expect(desk.callsTo("comments")).toHaveLength(1);
});

test("a private reply is named, and its words are neither kept, shown to a model nor answered", async () => {
  const desk = await onMastodon();
  desk.comment.created_at = "2026-03-01T00:00:00.000Z";
  desk.mastodon.reply(desk.post, { text: "Between us, my employer is Zebrafish.", visibility: "direct" });
  const [list] = await desk.say("/comments");
  expect(list.text).toContain("1. 🔒 tidepool");
  expect(list.buttons.map(({ text }) => text)).toEqual(["↩ 2"]);

  expect(textOf(await desk.say("/reply 1 Noted."))).toContain("neither answer it in public");
  expect(textOf(await desk.ask("Write on the first", { do: "write-on-comment", number: 1 }))).toContain(
    "in private",
  );
  await desk.say("/review");
  const stored = await Promise.all(
    ["items", "talk", "briefs", "facts"].map((table) => desk.db().selectFrom(table).selectAll().execute()),
  );
  expect(JSON.stringify(stored)).toContain("lists lag");
  expect(JSON.stringify([stored, desk.model.calls, desk.owner.messages, desk.logs])).not.toContain(
    "Zebrafish",
  );
  expect(desk.answers()).toEqual([]);
});

test("a reply on Mastodon names its reader, and is no more public than their comment", async () => {
  const desk = await onMastodon();
  desk.comment.visibility = "unlisted";
  const [list] = await desk.say("/comments");
  await desk.tap(list, "↩ 1");
  desk.readings.set("True, so look twice.", [{ do: "chat" }]);
  const [preview] = await desk.say("True, so look twice.");
  await desk.tap(preview, "✅");
  expect(desk.answers()).toMatchObject([
    {
      text: "@tidepool@example.social True, so look twice.",
      in_reply_to_id: desk.comment.id,
      visibility: "unlisted",
    },
  ]);
  expect(textOf(await desk.say("/reply 1 And once more."))).toContain("answered that comment already, in #2");
});

test.each([
  [{ deleted: true }, "no longer on Mastodon"],
  [{ visibility: "private" }, "is not public"],
])("a comment that is %o by the time of the tap gets no reply", async (change, reason) => {
  const desk = await onMastodon();
  await desk.say("/comments");
  const [preview] = await desk.say("/reply 1 True.");
  Object.assign(desk.comment, change);
  expect(textOf(await desk.tap(preview, "✅"))).toContain(reason);
  expect(desk.mastodon.requests.filter(isStatusCreation)).toHaveLength(1);
});

test("a reply stays one post in the owner's words: new words replace it, and nothing treats it as a piece", async () => {
  const desk = await onMastodon({
    settings: { folder: { enabled: true }, approval: { platforms: { mastodon: "auto" } } },
  });
  await desk.say("/comments");
  expect(textOf(await desk.say(`/reply 1 ${"Too long. ".repeat(60)}`))).toContain("is one post");
  const [first] = await desk.say("/reply 1 True.");
  const { data } = first.buttons[0];
  const [second] = await desk.say("/reply 1 Quite true.");
  expect([first.text, second.text]).toEqual(Array(2).fill(expect.stringContaining("Reply #2")));

  for (const line of ["/also 2 folder", "/translate 2", "/draft 2 Other words."])
    expect(textOf(await desk.say(line))).toContain("#2 is a reply");
  await desk.settle(desk.owner.press(first, data));
  expect(desk.answers()).toEqual([]);
  await desk.tap(second, "✅");
  expect(desk.answers()).toMatchObject([{ text: expect.stringMatching(/ Quite true\.$/) }]);
  expect(desk.published()).toHaveLength(1);
});

test("the retrospective says when there are too few posts, and then names the one that did best", async () => {
  const desk = await onMastodon();
  await desk.say("/comments");
  expect(textOf(await desk.say("/retro"))).toContain(
    "too early to say what does best on Mastodon: that takes 5 posts",
  );

  for (const [at, likes] of [2, 3, 2, 14, 4].entries()) {
    await desk.say(`/post Note ${"abcde"[at]} on retries.`);
    await desk.say(`/publish ${at + 2}`);
    desk.mastodon.statuses.at(-1).favourites = likes;
  }
  await desk.say("/comments");
  const retro = textOf(await desk.say("/retro"));
  expect(retro.match(/.*did best.*/g)).toEqual([
    "#5 Note d on retries did best on Mastodon: likes 14 and comments 0, where you usually get 2.5 in all.",
  ]);
  expect(materialOf(desk.callsTo("lessons").at(-1)).did_best).toMatchObject([{ topic_id: 5, likes: 14 }]);
});

test("a command in reply to an older list means that list's comment, and a reply is withdrawn by its number", async () => {
  const desk = await onMastodon();
  desk.comment.created_at = "2026-03-01T00:00:00.000Z";
  const [older] = await desk.say("/comments");
  desk.mastodon.reply(desk.post, { text: "Thanks!" });
  await desk.say("/comments");
  await desk.tap((await desk.reply(older, "/reply 1 True."))[0], "✅");
  await desk.tap((await desk.say("/withdraw 2"))[0], "✅");
  expect(desk.answers()).toMatchObject([{ in_reply_to_id: desk.comment.id, deleted: true }]);
  expect(textOf(desk.owner.messages)).toMatch(/^#2 {2}no platform left\n↩ True/m);
  expect(textOf(desk.owner.messages)).not.toContain("0 of 0");
});

test("a reply that nobody taps is put away, with a way on that works", async () => {
  const desk = await onMastodon();
  await desk.pass(DAY);
  const reply = () =>
    desk.ask("Tell them: you are right.", { do: "reply", number: 1, text: "you are right" });
  await reply();
  const said = textOf(await desk.pass(15 * DAY));
  expect([said.includes("answer the comment anew"), said.includes("/approve")]).toEqual([true, false]);
  await desk.say("/comments 1");
  await desk.tap((await reply()).at(-1), "✅");
  expect(desk.answers()).toHaveLength(1);
});
