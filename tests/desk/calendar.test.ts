import { expect, test } from "vitest";
import { DAY, HOUR, secondsBetween } from "../../src/domain/time.js";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";
import { backupStory } from "../support/world.js";

// The desk starts on Monday 2 March 2026, at 10:10 in Shanghai.
const at = (day: number, time: string) =>
  new Date(`2026-03-${String(day).padStart(2, "0")}T${time}+08:00`).toISOString();
const NEXT_WEEK = { do: "plan-week", days: ["2026-03-09", "2026-03-11", "2026-03-13"] };

async function plannersDesk({ settings = {}, ...options } = {}) {
  const desk = await talkingDesk({ settings: { hours: { folder: "9:00" }, ...settings }, ...options });
  return {
    ...desk,
    until: (time: string, seconds = 1) => desk.pass(secondsBetween(desk.clock(), time) + seconds),
    states: async () => (await desk.records("publication")).map(({ state }) => state),
    preview: (id: number) =>
      desk.owner.messages.findLast(({ text }) => new RegExp(`previews? of #${id}`, "i").test(text)),
  };
}

test("a week is planned, a piece is moved, and each goes out at its time after its own approval", async () => {
  const desk = await plannersDesk();
  await desk.card(backupStory);
  await desk.say("/idea Unknown is a state of its own.");
  await desk.say("/keep 2");
  await desk.say("/post Look before you resend.");

  const proposal = await desk.ask("帮我排一下下周的发布日历，周一三五各一篇", NEXT_WEEK);
  expect(proposal).toHaveLength(1);
  expect(proposal[0].text).toMatch(/Mon 9 Mar · #3 .*\n +09:00 .*\nWed 11 Mar · #2 .*\n.*\nFri 13 Mar · #1 /);
  expect(textOf(await desk.say("/calendar"))).toContain("Nothing is planned");
  await desk.tap(proposal[0], "✅");
  await desk.ask("把周三那篇挪到周四", { do: "reschedule", topic: [2], day: "2026-03-12" });
  expect(materialOf(desk.callsTo("router").at(-1)).topics[1].planned).toBe("2026-03-11T09:00 Wed");

  const calendar = textOf(await desk.say("/calendar"));
  expect(calendar).toMatch(/Mon 9 Mar\n👀 #3 .*\n.*not yet approved\nTue 10 Mar\n▫️ Free: 09:00/);
  expect(calendar).toMatch(/Wed 11 Mar\n▫️ Free.*\nThu 12 Mar\n✍️ #2 .*\n.*not yet written/);
  expect(await desk.states()).toEqual(["ready"]);

  await desk.tap(desk.preview(3), "✅");
  await desk.until(at(9, "09:00"), -HOUR);
  expect(desk.published()).toEqual([]);
  await desk.until(at(9, "09:00"));
  expect(desk.published()).toHaveLength(1);

  const reminder = (await desk.until(at(11, "09:00"))).find(({ text }) => text.includes("not written yet"));
  await desk.tap(reminder, "✅");
  await desk.tap(desk.preview(2), "✅");
  expect(desk.published()).toHaveLength(1);
  await desk.until(at(12, "09:00"));

  // The last is written and left unapproved, so its hour passes.
  await desk.say("/draft 1 Restore one backup this week.");
  await desk.until(at(13, "09:00"), HOUR);
  expect(await desk.states()).toEqual(["ready", "success", "success"]);
  expect(textOf(desk.owner.messages).match(/⏰ #\d(?= “)/g)).toEqual(["⏰ #2", "⏰ #1"]);
  const sent = (await desk.records("publication"))
    .slice(1)
    .map(({ last_attempt_at }) => last_attempt_at.slice(0, 16));
  expect(sent).toEqual([at(12, "09:00"), at(9, "09:00")].map((time) => time.slice(0, 16)));
  expect(textOf(await desk.say("/calendar"))).toContain("Fri 13 Mar (passed)");
});

test("talk changes a week that is only proposed, and a day that has a piece gets no second", async () => {
  const desk = await plannersDesk();
  await desk.say("/idea One.");
  await desk.say("/idea Two.");
  const [first] = await desk.ask("Plan next week", NEXT_WEEK);
  expect(first.text).toContain("Fri 13 Mar stays empty");
  const [second] = await desk.ask("The second on Friday at eight", {
    do: "reschedule",
    topic: [2],
    at: "2026-03-13T20:00",
  });
  expect(first.buttons).toEqual([]);
  await desk.tap(second, "✅");
  expect((await desk.records("topic")).map(({ planned_at }) => planned_at)).toEqual([
    at(9, "09:00"),
    at(13, "20:00"),
  ]);

  await desk.say("/idea Three.");
  expect(textOf(await desk.ask("Plan next week", NEXT_WEEK))).toMatch(
    /Wed 11 Mar · #3[\s\S]*Mon 9 Mar has #1 already/,
  );
});

test("a new idea takes a day of the week that is only proposed, in place of a rejected piece", async () => {
  const desk = await plannersDesk();
  await desk.say("/idea One.");
  await desk.say("/idea Two.");
  await desk.ask("Plan next week", NEXT_WEEK);
  await desk.ask(
    "Drop the second. Make Wednesday a new one on scales.",
    { do: "reject", topic: [2], text: "The same as #1" },
    { do: "idea", title: "Scales" },
    { do: "reschedule", day: "2026-03-11" },
  );
  const week = desk.owner.messages.findLast(({ text }) => text.includes("Shall I plan it"));
  expect(week.text.match(/\w+ \d+ Mar · #\d/g)).toEqual(["Mon 9 Mar · #1", "Wed 11 Mar · #3"]);
  await desk.tap(week, "✅");
  const times = (await desk.records("topic")).map(({ planned_at }) => planned_at);
  expect(times).toEqual([at(9, "09:00"), null, at(11, "09:00")]);
});

test("a week that is asked for with a new idea has that idea", async () => {
  const desk = await plannersDesk({ notion: true });
  const said = await desk.ask(
    "I want to write on scales, for Notion only. Plan next week with it on Monday.",
    { do: "idea", title: "Scales" },
    { do: "targets", platforms: ["notion"] },
    { do: "plan-week", days: ["2026-03-09"] },
  );
  expect(textOf(said)).toMatch(/Shall I plan it like this\?\nMon 9 Mar · #1 Scales.*\n +09:00 Notion\n/);
  expect(textOf(said)).not.toContain("could plan nothing");
});

test("asking to publish keeps a piece from being put away, and brings one back as it was", async () => {
  const desk = await plannersDesk();
  await desk.tap(await desk.card(), "✅");
  const publish = () => desk.ask("Publish the first", { do: "publish", topic: [1] });
  const [{ text }] = await desk.records("publication");
  await desk.pass(10 * DAY);
  const question = (await publish()).at(-1);
  await desk.pass(10 * DAY);
  expect(await desk.states()).toEqual(["ready"]);

  await desk.pass(5 * DAY);
  expect([await desk.states(), question.buttons]).toEqual([["dropped"], []]);
  await publish();
  expect(await desk.records("publication")).toMatchObject([{ state: "ready", text }]);
  expect(desk.callsTo("write")).toHaveLength(1);

  await desk.tap(
    (await desk.pass(15 * DAY)).find((one) => one.text.includes("put away")),
    "Bring #1 back",
  );
  expect(await desk.states()).toEqual(["ready"]);
});

test("/publish brings back a draft that was waiting, and a text that was left when another went out", async () => {
  const desk = await plannersDesk({ notion: true });
  await desk.tap(await desk.card(), "✅");
  await desk.ask("Shorter", { do: "revise", topic: [1] });
  await desk.pass(15 * DAY);
  await desk.tap(
    (await desk.say("/publish 1")).find(({ text }) => text.startsWith("Draft of #1")),
    "✅",
  );
  await desk.say("/publish 1 folder");
  await desk.pass(15 * DAY);
  expect(await desk.states()).toEqual(["success", "dropped"]);
  await desk.say("/publish 1");
  expect(await desk.states()).toEqual(["success", "ready"]);
});

test("moving an approved text needs a tap, and taking a piece off the calendar changes its preview", async () => {
  const desk = await plannersDesk();
  await desk.say("/post Look before you resend.");
  await desk.say("/move 1 friday");
  expect(desk.preview(1).text).toContain("goes out at 6 Mar 09:00");
  await desk.ask("Not this week", { do: "unschedule", topic: [1] });
  expect(desk.preview(1).text).not.toContain("goes out at");

  await desk.say("/publish 1 tomorrow 18:00");
  const question = (await desk.say("/move 1 friday")).at(-1);
  expect((await desk.records("publication"))[0].due_at).toBe(at(3, "18:00"));
  await desk.tap(question, "✅");
  expect((await desk.records("publication"))[0].due_at).toBe(at(6, "18:00"));
});

test("the next slot is each platform's next usual hour that is free, by command, button and talk", async () => {
  const desk = await plannersDesk({ mastodon: true });
  await desk.say("/set hours.mastodon 周一到周五 晚上8点");
  for (const id of [1, 2, 3]) await desk.say(`/post Note number ${id}.`);
  await desk.say("/publish 1 next slot");
  await desk.tap((await desk.tap(desk.preview(2), "⏰"))[0], "Next slots");
  await desk.tap((await desk.ask("下个空档发", { do: "publish", topic: [3], at: "slot" })).at(-1), "✅");

  const times = (await desk.records("publication")).map(({ due_at }) => due_at);
  expect(times).toEqual([2, 3, 4].flatMap((day) => [at(day + 1, "09:00"), at(day, "20:00")]));
});

test("without usual hours there is no next slot, and the desk does not make one up", async () => {
  const desk = await plannersDesk({ settings: { hours: {} } });
  await desk.say("/post Look before you resend.");
  expect(textOf(await desk.say("/publish 1 next"))).toContain("/set hours.folder");
  expect(textOf(await desk.ask("Next slot", { do: "publish", topic: [1], at: "slot" }))).toContain(
    "no usual hours",
  );
  expect(textOf(await desk.say("/set hours.folder whenever"))).toContain("mon wed fri 9:00");
  expect(await desk.states()).toEqual(["ready"]);
});

test("a kept idea outlasts any other, and is not listed as waiting", async () => {
  const desk = await plannersDesk();
  await desk.ask("记个点子，先留着：超时不是失败", { do: "idea", key: "keep" });
  await desk.say("/idea This one is not kept.");
  for (let days = 0; days < 60; days += 20) await desk.pass(20 * DAY);
  await desk.pass(2 * DAY);
  expect((await desk.records("topic")).map(({ status }) => status)).toEqual(["candidate", "expired"]);
  expect(textOf(await desk.say("/status"))).not.toContain("#1");
  expect(textOf(await desk.say("/calendar"))).toMatch(/Kept for some day\n#1 /);
});

test("each part of a series is written knowing the outline and the earlier parts, and links those that are out", async () => {
  // Each part must say something of its own, or it would be refused as a repeat.
  const bodies = [
    "Time-outs say nothing.",
    "Search the list before any resend.",
    "Readers wait a little longer.",
  ];
  const desk = await plannersDesk({
    model: { moltbook: (call) => ({ json: { ...soundAnswers.moltbook(call), body: bodies.shift() } }) },
    moltbook: true,
    settings: { folder: { enabled: false }, moltbook: { interval_seconds: 0 } },
  });
  const [outline] = await desk.ask("A series on never posting twice", { do: "series" });
  expect(outline.text).toMatch(/Never twice\n1\. Why posts repeat\n +A time-out.*\n2\. Looking first/);
  expect(await desk.records("topic")).toEqual([]);
  await desk.tap(outline, "✅");
  expect(textOf(await desk.say("/plan mon wed fri"))).toMatch(/#1 Why[\s\S]*#2 Looking[\s\S]*#3 What/);

  await desk.say("/approve 1");
  await desk.say("/approve 2");
  const { topic, sources } = materialOf(desk.callsTo("write").at(-1));
  const { series } = topic;
  expect(series.this_part).toBe(2);
  expect(series.outline.map(({ title }) => title).slice(1)).toEqual(["Looking first", "What it costs"]);
  expect(sources.at(-1)).toMatchObject({
    from: "the owner's earlier post",
    text: expect.stringContaining("only two outcomes"),
  });
  await desk.say("/approve 3");
  await desk.hear({ type: "publish", topic_id: 3, at: at(9, "09:00"), repeat: true });

  const news = await desk.say("/publish 1");
  const link = `Earlier: https://www.moltbook.com/post/${desk.moltbook.ownPosts[0].id}`;
  expect(desk.preview(2).text).toContain(link);
  const texts = async () =>
    (await desk.records("publication")).map(({ state, text }) => [state, text.body.includes(link)]);
  expect(await texts()).toEqual([
    ["success", false],
    ["ready", true],
    ["queued", false],
  ]);
  await desk.tap(
    news.find(({ text }) => text.includes("You approved #3 before")),
    "Add the link",
  );
  expect((await texts())[2]).toEqual(["ready", true]);
  expect(desk.preview(3).text).toContain("goes out at 9 Mar 09:00");
});

test("a title and a line for each part are a series, with no model call", async () => {
  const desk = await plannersDesk();
  const [outline] = await desk.say("/series 绝不发两次\n１．为什么会重复\n\n2、先去找");
  await desk.tap(outline, "✅");
  expect(textOf(await desk.say("/series"))).toBe("📚 绝不发两次\n1. #1 为什么会重复\n2. #2 先去找");
  expect(desk.model.calls).toEqual([]);
});

test("an unanswered week does not catch the move of a piece that has been approved since", async () => {
  const desk = await plannersDesk();
  await desk.say("/post Look before you resend.");
  expect(textOf(await desk.say("/plan 下周一三五"))).toContain("Mon 9 Mar · #1");
  await desk.say("/publish 1 2026-03-04 9:00");
  await desk.tap((await desk.say("/move 1 2026-03-06 9:00")).at(-1), "✅");
  expect((await desk.records("publication"))[0].due_at).toBe(at(6, "09:00"));
});

test("a time that was only said has its reminder too, and one platform can be taken off by itself", async () => {
  const desk = await plannersDesk({ mastodon: true });
  await desk.say("/idea Unknown is a state.");
  await desk.ask("Publish it on the twelfth", { do: "publish", topic: [1], at: "2026-03-12T10:00" });
  await desk.ask("But not on Mastodon", { do: "unschedule", topic: [1], platforms: ["mastodon"] });
  expect(textOf(await desk.say("/calendar"))).toContain("10:00 Folder · not yet written");
  await desk.until(at(11, "10:00"));
  await desk.until(at(12, "09:00"));
  expect(textOf(desk.owner.messages).match(/⏰ #1/g)).toHaveLength(1);
});

test("a piece keeps its own hours on another day, and a slot on another day is named with its day", async () => {
  const desk = await plannersDesk({
    mastodon: true,
    settings: { hours: { folder: "fri 9:00", mastodon: "20:00" } },
  });
  await desk.say("/idea Unknown is a state.");
  await desk.say("/move 1 tomorrow 10:00");
  expect(textOf(await desk.say("/move 1 friday"))).toMatch(/Fri 6 Mar .*\n +10:00 Folder, Mastodon$/);
  expect(textOf(await desk.say("/move 1 next"))).toMatch(
    /Mon 2 Mar .*\n +20:00 Mastodon\n +Fri 6 Mar 09:00 Folder$/,
  );
});

test("hours that are named with a plan count for it, and leave the calendar with their platform", async () => {
  const desk = await plannersDesk({ mastodon: true });
  await desk.say("/idea Unknown is a state.");
  const hours = { do: "set", key: "hours.mastodon", text: "20:00" };
  await desk.ask("I post there at eight. Plan next week", hours, NEXT_WEEK);
  expect(desk.owner.messages.at(-1).text).toContain("20:00 Mastodon");
  const [plan] = await desk.ask("Plan next week. I post there at seven", NEXT_WEEK, {
    ...hours,
    text: "19:00",
  });
  expect(plan.text).toContain("19:00 Mastodon");
  await desk.tap(plan, "✅");
  await desk.say("/set mastodon.enabled off");
  const calendar = textOf(await desk.say("/calendar"));
  expect(calendar).toContain("#1");
  expect(calendar).not.toContain("Mastodon");
});

test("a planned piece that misses its day is named in the digest", async () => {
  const desk = await plannersDesk();
  await desk.say("/idea Unknown is a state.");
  expect(textOf(await desk.say("/move 1 tomorrow 8:00"))).toMatch(/^Planned:/);
  expect(textOf(await desk.say("/move 1 tomorrow 9:00"))).toMatch(/^Moved:/);
  await desk.pass(2 * DAY);
  const [digest] = await desk.say("/digest");
  expect(digest.text).toMatch(/#1 .* was planned for .*09:00, and is not written yet/);
  expect(textOf(await desk.tap(digest, "Plan the week"))).toMatch(/Shall I plan it like this\?\n.*#1/);
});

test("a planned piece that is never written is not put away in silence, and can be kept", async () => {
  const desk = await plannersDesk();
  await desk.say("/idea Unknown is a state.");
  await desk.say("/move 1 tomorrow 9:00");
  await desk.pass(40 * DAY);
  await desk.tap(await desk.owner.waitFor("never written"), "Keep");
  expect(await desk.records("topic")).toMatchObject([{ status: "candidate", kept: true, planned_at: null }]);
});
