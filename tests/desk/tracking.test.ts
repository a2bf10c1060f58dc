import { expect, test, vi } from "vitest";
import { workers } from "../../src/cli/workers.js";
import { startDesk, textOf } from "../support/desk.js";
import { editor, materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { backupStory, retryStory } from "../support/world.js";

const never = () => new Promise<undefined>(() => {});
const noCredit = () => ({ status: 402, body: { error: { message: "No credit" } } });
const callsTo = (desk, skill) => desk.model.calls.filter((call) => skillOf(call) === skill);
const blocksIn = (desk) => desk.owner.messages.filter(({ text }) => text.startsWith("⛔"));

test("it says who has the work and by when, /status shows it, and /cancel stops it", async () => {
  const desk = await startDesk({ model: { write: never } });
  const first = await desk.card([...retryStory, ...backupStory]);
  expect((await desk.owner.tap(first, "✅")).text).toBe(
    "The writer has it: writing #1, by 10:20 at the latest.",
  );
  expect((await desk.owner.tap(await desk.owner.waitFor(/^#2 /), "✅")).text).toContain("writing #2");
  await vi.waitUntil(() => callsTo(desk, "write").length === 2, 10_000);
  desk.owner.send("/status");
  await desk.owner.waitFor("The writer · writing #1 · since 10:10, due 10:20");

  expect(textOf(await desk.say("/cancel"))).toContain("Stopped 2 assignments");
  await vi.waitUntil(() => desk.model.requests.slice(-2).every(({ signal }) => signal.aborted), 10_000);
  desk.model.script = editor();
  expect(textOf(await desk.say("/approve 1"))).toContain("Folder preview of #1");
});

test("the owner's request goes ahead of scheduled work", async () => {
  const desk = await startDesk({
    model: false,
    workers: { "collector-feed": { ...workers["collector-feed"], limit: 1 } },
  });
  for (const name of ["a", "b", "c", "d"]) await desk.say(`/add ${desk.feed(name, [])}`);
  desk.site.serve("/a.xml", "<rss version='2.0'><channel></channel></rss>", { delayMs: 1000 });
  desk.site.requests.length = 0;
  const hourly = desk.pass(3600);
  await vi.waitUntil(() => desk.site.requests.length === 1, 10_000);
  await desk.say(`/add ${desk.feed("wanted", [])}`);
  await hourly;
  expect(desk.site.requests.map(({ path }) => path).slice(0, 2)).toEqual(["/a.xml", "/wanted.xml"]);
});

test("a late worker is reported once, then aborted and replaced by the fallback model", async () => {
  const write = ({ model }) => (model === "spare" ? undefined : never());
  const desk = await startDesk({ model: { write }, settings: { model: { fallback: "spare" } } });
  await desk.owner.tap(await desk.card(), "✅");
  await vi.waitUntil(() => callsTo(desk, "write").length === 1, 10_000);
  const passing = desk.pass(601);
  await desk.owner.waitFor("The writer is late: writing #1");
  expect(callsTo(desk, "write")).toHaveLength(1);
  await Promise.all([passing, desk.pass(150)]);

  expect(callsTo(desk, "write").map(({ model }) => model)).toEqual(["scripted", "spare"]);
  expect(textOf(desk.owner.messages).match(/is late|Folder preview|⛔/g)).toEqual([
    "is late",
    "Folder preview",
  ]);
});

test("a block can be reassigned to another of the owner's models", async () => {
  const write = ({ model }) => (model === "strong" ? undefined : "garbage");
  const desk = await startDesk({ model: { write }, settings: { model: { roles: { reviewer: "strong" } } } });
  const [block] = await desk.tap(await desk.card(), "✅");
  expect(block.buttons.map(({ text }) => text)).toEqual(["Retry", "Try strong", "Shelve"]);
  expect(textOf(await desk.tap(block, "Try strong"))).toContain("Folder preview");
});

test("one cause gives one message, and when it clears everything resumes by itself", async () => {
  const desk = await startDesk({ model: { write: noCredit } });
  await desk.card([...retryStory, ...backupStory]);
  await desk.say("/approve 1");
  await desk.say("/approve 2");
  await desk.pass(601);
  expect(blocksIn(desk)).toMatchObject([
    { text: expect.stringContaining("resuming with it: The writer #2") },
  ]);
  expect(textOf(await desk.say("/digest")).match(/⛔/g)).toHaveLength(2);

  desk.model.script = editor();
  await desk.pass(601);
  expect((await desk.records("publication")).map(({ state }) => state)).toEqual(["ready", "ready"]);
  expect(blocksIn(desk)).toEqual([]);
});

test("before a writer's block reaches the owner, the missing page is collected", async () => {
  const blocked = { json: { blocked: { reason: "Too thin.", needs: "More." } } };
  const desk = await startDesk({
    model: { write: ({ user }) => (user.includes("line by line") ? undefined : blocked) },
  });
  const card = await desk.card([{ ...retryStory[0], link: `${desk.site.url}/post` }]);
  desk.site.serve(
    "/post",
    `<html><title>Post</title><article><p>${"They read the logs line by line. ".repeat(30)}</p></article></html>`,
  );
  const said = textOf(await desk.tap(card, "✅"));
  expect(said).toContain("Draft of #1");
  expect(said).not.toContain("Too thin");
});

test("a topic of bare headlines is not given to a model, and a link in reply resumes it", async () => {
  const desk = await startDesk();
  const [block] = await desk.tap(
    await desk.card([{ title: "Retries are what double-post an agent's work" }]),
    "✅",
  );
  expect([block.text, callsTo(desk, "write")]).toEqual([expect.stringContaining("only headlines"), []]);
  desk.site.serve(
    "/post",
    `<html><title>Post</title><article><p>${"They read the logs line by line. ".repeat(30)}</p></article></html>`,
  );
  expect(textOf(await desk.reply(block, `${desk.site.url}/post`))).toContain("Folder preview");
  expect(materialOf(callsTo(desk, "write")[0]).sources.at(-1)).toMatchObject({ title: "Post" });
});

test("a publisher's doubt has the draft rewritten only on the owner's tap", async () => {
  const folder = (call) => ({
    json: { ...soundAnswers.folder(call), doubts: ["Point 1 says more than its passage."] },
  });
  const desk = await startDesk({ model: { folder } });
  await desk.tap(await desk.card(), "✅");
  expect(callsTo(desk, "write")).toHaveLength(1);
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);

  await desk.tap(await desk.owner.waitFor("yours to judge"), "Have the writer look");
  expect(callsTo(desk, "write")[1].user).toContain("says more than its passage");
});

test("a writer who contradicts the card sends it back to the reviewer", async () => {
  const write = (call) => ({
    json: { ...soundAnswers.write(call), doubts: ["The sources do not agree on this."] },
  });
  const propose = (call) =>
    call.user.includes("do not agree")
      ? { json: { ...soundAnswers.propose(call), unsaid_angle: "Second thoughts." } }
      : undefined;
  const desk = await startDesk({ model: { write, propose } });
  const card = await desk.card();
  await desk.tap(card, "✅");
  expect(card.text).toContain("Second thoughts.");
  expect(await desk.records("topic")).toMatchObject([{ status: "drafted" }]);
});

test("quiet hours hold back cards and the digest, but not replies", async () => {
  const settings = { quiet_hours: "20:00-09:00" };
  const desk = await startDesk({ now: "2026-03-02T19:00:00+08:00", settings });
  await desk.say(`/add ${desk.feed("notes", retryStory)}`);
  expect(await desk.pass(2.5 * 3600)).toEqual([]);
  expect(await desk.pass(11 * 3600)).toEqual([]);
  expect(await desk.say("/reject 1")).toMatchObject([{ text: expect.stringMatching(/^#1 is rejected\./) }]);

  const morning = await desk.pass(3600);
  expect(morning).toMatchObject([
    { text: expect.stringContaining("Daily digest") },
    { text: expect.stringMatching(/^#1 [\s\S]*Rejected/) },
  ]);
});

test("a shared block's buttons move on when its first topic is shelved", async () => {
  const desk = await startDesk({ model: { write: noCredit } });
  await desk.card([...retryStory, ...backupStory]);
  await desk.say("/approve 1");
  await desk.say("/approve 2");
  const [block] = blocksIn(desk);
  await desk.tap(block, "Shelve");
  desk.model.script = editor();
  expect(textOf(await desk.tap(block, "Retry"))).toContain("Folder preview of #2");
});
