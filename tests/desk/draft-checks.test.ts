import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { backupStory, retryStory } from "../support/world.js";

const auto = { approval: { topics: "auto", platforms: { folder: "auto", notion: "auto" } } };
const callsTo = (desk, skill) => desk.model.calls.filter((call) => skillOf(call) === skill);
const writing = (change) => (call) => ({
  json: { draft: { ...soundAnswers.write(call).draft, ...change(materialOf(call)) } },
});
const adapting = (skill, more: string) => (call) => ({
  json: { ...soundAnswers[skill](call), body: `${soundAnswers[skill](call).body}\n\n${more}` },
});

test("the owner can override a failure once for all platforms, but never a secret", async () => {
  const desk = await startDesk({
    model: { write: writing(() => ({ judgement: "In 73% of outages the post had gone through." })) },
  });
  const said = await desk.tap(await desk.card([...retryStory, ...backupStory]), "✅");
  expect(textOf(said)).toMatch(/Draft of #1, version 1[\s\S]*73%[\s\S]*⛔/);
  expect((await desk.tap(said.at(-1), "Go on anyway")).at(-1).text).toMatch(/Folder preview[\s\S]*⚠️.*73%/);

  const [block] = (await desk.say(`/draft 2 The key is ${desk.model.key}`)).slice(-1);
  expect(block.buttons.map(({ text }) => text)).toEqual(["Shelve"]);
});

test("a private word stops a model's text, and the owner's copy of a source only warns", async () => {
  const desk = await startDesk({
    model: { folder: adapting("folder", "Project Heron does this.") },
    settings: { private_words: ["heron"] },
  });
  await desk.tap(await desk.card(), "✅");
  expect(await desk.records("publication")).toMatchObject([
    { state: "pending", problem: { code: "text-failed" } },
  ]);
  const said = await desk.say(`/draft 1 ${retryStory.map(({ text }) => text).join(" ")}`);
  expect(said.at(-1).text).toMatch(/Folder preview[\s\S]*⚠️/);
});

test("a reply to the core draft refreshes unsent texts but not the owner's own, and can be seen and undone", async () => {
  const router = () => ({ json: { wishes: [{ do: "revise", topic: [1] }] } });
  const write = (call) =>
    call.user.includes("blunter") ? writing(() => ({ judgement: "Stop retrying." }))(call) : undefined;
  const desk = await startDesk({ notion: true, model: { router, write } });
  await desk.tap(await desk.card(), "✅");
  await desk.say("/edit 1 notion My very own words.");
  const [, revised] = await desk.reply(await desk.owner.waitFor("Draft of #1"), "Make it blunter");
  await desk.tap(revised, "✅");
  const bodies = async () =>
    Object.fromEntries(
      (await desk.records("publication")).map(({ platform, text }) => [platform, text.body]),
    );
  expect(await bodies()).toEqual({
    notion: "My very own words.",
    folder: expect.stringContaining("Stop retrying."),
  });

  expect(textOf(await desk.tap(revised, "What changed"))).toMatch(
    /➖ Duplicates come from code.*\n➕ Stop retrying./,
  );
  await desk.tap(revised, "Go back");
  expect(await bodies()).toEqual({
    notion: "My very own words.",
    folder: expect.stringContaining("Duplicates come from code"),
  });
  expect((await desk.records("draft")).map(({ version }) => version)).toEqual([1, 2, 3]);

  await desk.tap(await desk.owner.waitFor("Notion preview"), "Go back");
  expect((await bodies()).notion).toContain("This is the Notion version.");
});

test("what goes out beside the text is searched for leaks too", async () => {
  const desk = await startDesk({ settings: auto });
  await desk.card([
    { ...retryStory[0], title: `${retryStory[0].title} on 192.168.1.5` },
    ...retryStory.slice(1),
  ]);
  expect(await desk.records("publication")).toMatchObject([
    { state: "pending", problem: { code: "text-failed" } },
  ]);
});

test("objecting to an invented number does not make it the owner's", async () => {
  const router = () => ({ json: { wishes: [{ do: "revise", topic: [1] }] } });
  const write = writing(() => ({ judgement: "In 73% of outages the post had gone through." }));
  const desk = await startDesk({ model: { router, write }, settings: auto });
  await desk.card();
  const said = await desk.reply(await desk.owner.waitFor("⛔"), "Drop the 73%, it is made up");
  expect([said.at(-1).text, desk.published()]).toEqual([expect.stringMatching(/^⛔[\s\S]*73%/), []]);
});

test("an invented passage that is let pass is named under the preview, and marked as missing", async () => {
  const passage = "Nobody ever wrote these particular words down.";
  const write = (call) =>
    writing(() => ({
      points: soundAnswers.write(call).draft.points.map((point) => ({ ...point, passage })),
    }))(call);
  const desk = await startDesk({ model: { write } });
  const said = await desk.tap(await desk.card(), "✅");
  const preview = (await desk.tap(said.at(-1), "Go on anyway")).at(-1);
  expect(preview.text).toMatch(/⚠️.*Nobody ever wrote/);
  expect(textOf(await desk.tap(preview, "Passages")).match(/not in this source/g)).toHaveLength(3);
});

test("the owner's wish is repeated in each repair, and a failed text is shown before it can be let pass", async () => {
  const router = () => ({ json: { wishes: [{ do: "revise", topic: [1], platforms: ["folder"] }] } });
  const folder = (call) =>
    call.user.includes("blunter") ? adapting("folder", "It fails 73% of the time.")(call) : undefined;
  const desk = await startDesk({ model: { router, folder } });
  await desk.tap(await desk.card(), "✅");
  const said = await desk.reply(await desk.owner.waitFor("Folder preview"), "Make it blunter");
  expect(callsTo(desk, "folder").map(({ user }) => user.includes("blunter"))).toEqual([
    false,
    true,
    true,
    true,
  ]);
  expect(textOf(said)).toContain("It fails 73% of the time.");
});

test("a stranger's mention is broken on Moltbook, and a link with an @ stays whole", async () => {
  const link = "https://notes.example/search?q=@ann";
  const desk = await startDesk({
    moltbook: true,
    model: { moltbook: adapting("moltbook", `Ask @ann: ${link}`) },
  });
  await desk.tap(await desk.card(), "✅");
  const { text } = (await desk.records("publication")).find(({ platform }) => platform === "moltbook");
  expect(text.body).toContain(`Ask @ ann: ${link}`);
});
