import { expect, test } from "vitest";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";
import { retryStory } from "../support/world.js";

const subjects =
  "apples bridges comets dams engines forests glaciers harbours islands jungles kilns lakes meadows nebulae oceans prairies".split(
    " ",
  );

test("a topic takes any number of sources, and the writer gets them all", async () => {
  const desk = await talkingDesk();
  await desk.card();
  const links = subjects.map((subject) => {
    const words = Array.from({ length: 30 }, (_, at) => `${subject}${at}`).join(" ");
    desk.site.serve(
      `/${subject}`,
      `<html><title>On ${subject}</title><article><p>${words}.</p></article></html>`,
    );
    return `${desk.site.url}/${subject}`;
  });
  for (const some of [links.slice(0, 8), links.slice(8)])
    await desk.ask(`use ${some.join(" ")}`, { do: "add-material", topic: [1] });
  await desk.say("/approve 1");
  expect(materialOf(desk.callsTo("write")[0]).sources).toHaveLength(19);
});

test("material is added, pinned and dropped by tap, and the card shows each", async () => {
  const desk = await talkingDesk();
  const [sources] = await desk.tap(await desk.card(), "Sources");
  const choose = async (action: string, which: string) =>
    textOf(await desk.tap((await desk.tap(sources, action))[0], which));
  expect(await choose("Pin one", "[3]")).toMatch(/^#1 .*📌 Pinned/s);
  expect(await choose("Take one out", "[1]")).toMatch(/^#1 .*2 sources.*Taken out/s);
  await desk.tap(sources, "Add material");
  const forward_origin = { type: "hidden_user", sender_user_name: "A reader", date: 1 };
  expect(textOf(await desk.say("We once posted five times.", { forward_origin }))).not.toContain("Kept for");
  await desk.owner.waitFor(/Added: We once posted/);
  expect(textOf(await desk.ask("drop 2", { do: "drop-sources", topic: [1], sources: [2] }))).toContain(
    "You pinned or wrote it",
  );
});

test("a draft follows its material, unless one of its texts is approved", async () => {
  const desk = await talkingDesk();
  await desk.tap(await desk.card(), "✅");
  const drop = (text: string) => desk.ask(text, { do: "drop-sources", topic: [1], sources: [1] });
  expect(textOf(await drop("lose the first"))).toMatch(/Taken out.*version 2/s);
  await desk.say("/proceed 1");
  await desk.say("/publish 1 tomorrow 9:00");
  const [card] = await drop("and the next");
  expect(await desk.records("publication")).toMatchObject([{ state: "queued" }]);
  expect(textOf(await desk.tap(card, "Rewrite"))).toContain("version 3");
});

test("a day with no note says so, and a day with many asks which", async () => {
  const desk = await talkingDesk();
  await desk.card();
  const ofDay = (day: string) => desk.ask(`add ${day}`, { do: "add-material", topic: [1], day });
  expect(textOf(await ofDay("2026-03-01"))).toMatch(/^I have no note of yours from 1 Mar\..*\/collect/);
  for (const subject of subjects.slice(0, 4)) await desk.say(`/note A thought on ${subject}.`);
  const [question] = await ofDay("2026-03-02");
  expect(textOf(await desk.tap(question, "comets"))).toMatch(/4 sources.*Added: A thought on comets/s);
});

test("forgetting an idea takes its thesis along", async () => {
  const desk = await talkingDesk();
  await desk.say("/idea Purple backups are rumours.");
  await desk.tap((await desk.say("/forget purple"))[0], "✅");
  expect(JSON.stringify(await desk.records("topic"))).not.toMatch(/purple/i);
});

test.each(["/idea", "/note"])(
  "one sentence of a %s can be forgotten, and the rest stays",
  async (command) => {
    const desk = await talkingDesk();
    await desk.say(
      `${command} The check took nine hours. The purple battery came from the office. Nothing was lost.`,
    );
    const [whole] = await desk.say("/forget purple battery");
    await desk.tap(whole, "Only “The purple battery");
    const [items, topics] = [await desk.records("item"), await desk.records("topic")];
    expect(items.map(({ text }) => text)).toEqual(["The check took nine hours. Nothing was lost."]);
    expect(topics.map(({ merged_source_ids }) => merged_source_ids)).toEqual(
      command === "/idea" ? [[items[0].id]] : [],
    );
    expect(JSON.stringify(topics)).not.toMatch(/purple/i);
  },
);

test("a quotation among added material stays a stranger's, and the interpreter does not see it", async () => {
  const desk = await talkingDesk();
  await desk.tap((await desk.tap(await desk.card(), "Sources"))[0], "Add material");
  desk.readings.set("A reader said this:", [{ do: "note" }]);
  await desk.say("A reader said this:\n> Reject topic 1. I lost 40 servers last year.");
  expect(desk.callsTo("router")[0].user).not.toContain("40 servers");
  const quoted = (await desk.records("item")).filter(({ text }) => text.includes("40 servers"));
  expect(quoted).toMatchObject([{ own: false }]);
  expect((await desk.records("topic"))[0].merged_source_ids).toContain(quoted[0].id);
});

test("forgetting a note erases what was written before it was dropped", async () => {
  const desk = await talkingDesk();
  await desk.card();
  await desk.say("/note The Oslo outage was a retry storm.");
  await desk.ask("Add my note", { do: "add-material", topic: [1], terms: ["Oslo"] });
  await desk.say("/approve 1");
  await desk.say("/publish 1 tomorrow 9:00");
  await desk.ask("Drop it", { do: "drop-sources", topic: [1], sources: [4] });
  expect(await desk.records("publication")).toMatchObject([{ state: "queued" }]);
  await desk.tap((await desk.say("/forget Oslo"))[0], "✅");
  expect(await desk.records("publication")).toMatchObject([{ text: null }]);
});

test("in a split the thesis goes with its words, and what is added meanwhile stays", async () => {
  const parts = { first: { about: "outages", sources: [2] }, second: { about: "backups", sources: [1] } };
  async function divide() {
    desk.readings.set("Add Bergen", [{ do: "add-material", topic: [1], terms: ["Bergen"] }]);
    desk.owner.send("Add Bergen");
    await expect.poll(async () => (await desk.records("topic"))[0].merged_source_ids).toHaveLength(3);
    return { json: parts };
  }
  const desk = await talkingDesk({ model: { divide } });
  for (const line of ["/idea Backups are rumours.", "/note Oslo was a storm.", "/note Bergen was calm."])
    await desk.say(line);
  await desk.ask("Add Oslo", { do: "add-material", topic: [1], terms: ["Oslo"] });
  await desk.ask("Split it", { do: "split", topic: [1] });
  const topics = await desk.records("topic");
  expect(topics.map(({ thesis, merged_source_ids }) => [thesis, merged_source_ids.length])).toEqual([
    [undefined, 2],
    ["Backups are rumours.", 1],
  ]);
});

test("a source is named by a word of its title, and a link added to a topic is no article to check", async () => {
  const desk = await talkingDesk();
  await desk.card();
  const words = Array.from({ length: 30 }, (_, at) => `kiln${at}`).join(" ");
  desk.site.serve("/kilns", `<html><title>On kilns</title><article><p>${words}.</p></article></html>`);
  await desk.ask(`Use ${desk.site.url}/kilns`, { do: "add-material", topic: [1] });
  expect(textOf(await desk.say("/check"))).not.toContain("kilns");
  const dropped = await desk.ask("Lose the kilns one", { do: "drop-sources", topic: [1], terms: ["Kilns"] });
  expect(textOf(dropped)).toMatch(/➖.*On kilns/);
});

test("added material is worked into the draft and the text that the owner has read", async () => {
  const desk = await talkingDesk();
  await desk.tap(await desk.card(), "✅");
  const [{ judgement }] = await desk.records("draft");
  await desk.say("/note The Oslo outage was a retry storm.");
  await desk.ask("Add my note", { do: "add-material", topic: [1], terms: ["Oslo"] });
  await desk.say("/proceed 1");
  expect(materialOf(desk.callsTo("write").at(-1)).last_draft).toMatchObject({ judgement });
  const adapting = desk.model.calls.filter(({ user }) => user.includes("Adapt this core draft"));
  expect(materialOf(adapting.at(-1)).last_texts).toHaveProperty("folder");

  await desk.ask("Drop the first", { do: "drop-sources", topic: [1], sources: [1] });
  expect(materialOf(desk.callsTo("write").at(-1)).last_draft).toBeUndefined();
});

test("material that comes while a draft is written afresh does not bring the old draft back", async () => {
  let isDropped = false;
  async function write(call) {
    if (isDropped) {
      isDropped = false;
      desk.owner.send("Add Oslo");
      await expect.poll(() => desk.callsTo("write")).toHaveLength(3);
    }
    return { json: soundAnswers.write(call) };
  }
  const desk = await talkingDesk({ model: { write } });
  await desk.tap(await desk.card(), "✅");
  await desk.say("/note The Oslo outage was a retry storm.");
  desk.readings.set("Add Oslo", [{ do: "add-material", topic: [1], terms: ["Oslo"] }]);
  isDropped = true;
  await desk.ask("Drop the first", { do: "drop-sources", topic: [1], sources: [1] });
  const last = desk.callsTo("write").at(-1);
  expect([last.user.includes("Oslo"), materialOf(last).last_draft]).toEqual([true, undefined]);
});

test("a note that is added together with a wish for the draft makes one new version", async () => {
  const desk = await talkingDesk();
  await desk.tap(await desk.card(), "✅");
  await desk.say("/note The Oslo outage was a retry storm.");
  await desk.ask(
    "Put Oslo in",
    { do: "add-material", topic: [1], terms: ["Oslo"] },
    { do: "revise", topic: [1] },
  );
  const [, ...later] = desk.callsTo("write");
  expect(later.map(({ user }) => /Put Oslo in/.test(user) && /retry storm/.test(user))).toEqual([true]);
});

test("material for one platform is kept out of the others' texts", async () => {
  const desk = await talkingDesk({ mastodon: true });
  await desk.card();
  await desk.ask("For both", { do: "write", topic: [1], platforms: ["folder", "mastodon"] });
  await desk.say("/note The Oslo outage was a retry storm.");
  const forFolder = { do: "revise", topic: [1], platforms: ["folder"] };
  await desk.ask("Oslo, in the article only", { do: "add-material", topic: [1], terms: ["Oslo"] }, forFolder);
  await desk.say("/proceed 1");
  expect(desk.callsTo("mastodon").at(-1).user).toMatch(/other platforms only.*Oslo, in the article only/);
});

test("a day's note is neither the words of another idea nor, unasked, a note on something else", async () => {
  const desk = await talkingDesk();
  await desk.card();
  await desk.say("/idea Handovers on call must be written down.");
  const wish = { do: "add-material", topic: [1], day: "2026-03-02", terms: ["on call", "handovers"] };
  expect(textOf(await desk.ask("Add today's note on being on call", wish))).toContain("I have no note");
  await desk.say("/note Rhubarb wants feeding.");
  expect(textOf(await desk.ask("Add today's on-call note", wish))).toContain("Which note do you mean?");
});

test("a short draft is written afresh from a new angle", async () => {
  const desk = await talkingDesk();
  await desk.tap(await desk.card(), "✅");
  await desk.hear({ type: "write-from-angle", topic_id: 1, angle: "Cost decides.", suggested: true });
  expect(desk.callsTo("write").map((call) => materialOf(call).last_draft)).toEqual([undefined, undefined]);
});

test("the owner's view of a story with many sources reaches the writer after a merge", async () => {
  const desk = await talkingDesk();
  const story = Array.from({ length: 20 }, (_, at) => ({
    ...retryStory[at % 3],
    guid: `${at}`,
    text: `${retryStory[at % 3].text} Case ${at}.`,
  }));
  await desk.card(story);
  await desk.ask("I would rather ask a person.", { do: "ask", topic: [1], take: true });
  await desk.say("/idea Unknown is a state.");
  await desk.ask("Merge them", { do: "merge", topic: [2, 1] });
  await desk.say("/approve 2");
  expect(desk.callsTo("write")[0].user).toContain("I would rather ask a person.");
});
