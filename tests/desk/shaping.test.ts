import { expect, test } from "vitest";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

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
  await desk.say("/publish 1 tomorrow 9:00");
  const [card] = await drop("and the next");
  expect(await desk.records("publication")).toMatchObject([{ state: "queued" }]);
  expect(textOf(await desk.tap(card, "Rewrite"))).toContain("version 3");
});

test("a day with no note says so, and a day with many asks which", async () => {
  const desk = await talkingDesk();
  await desk.card();
  const ofDay = (day: string) => desk.ask(`add ${day}`, { do: "add-material", topic: [1], day });
  expect(textOf(await ofDay("2026-03-01"))).toBe("I have no note of yours from 1 Mar.");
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
