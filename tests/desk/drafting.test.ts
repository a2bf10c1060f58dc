import { expect, test } from "vitest";
import { parse } from "yaml";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";

test("toggles choose the targets, which are never empty", async () => {
  const desk = await startDesk({ notion: true });
  const card = await desk.card();
  await desk.tap(card, "☑ Notion");
  expect(card.buttons.map(({ text }) => text)).toContain("☐ Notion");
  expect((await desk.owner.tap(card, "☑ Folder")).text).toContain("one platform at least");
  await desk.tap(card, "✅");
  expect(await desk.records("publication")).toMatchObject([{ platform: "folder", state: "ready" }]);
});

test("a reply to a card is the owner's take, and starts the draft", async () => {
  const desk = await startDesk();
  await desk.reply(await desk.card(), "I would rather ask a person than guess.");
  const writing = desk.model.calls.find((call) => skillOf(call) === "write");
  expect(materialOf(writing).sources[0]).toMatchObject({
    own: true,
    text: "I would rather ask a person than guess.",
  });
});

test("a writer with too little material blocks, and a reply resumes the same assignment", async () => {
  const blocked = { json: { blocked: { reason: "Only headlines.", needs: "The text of one." } } };
  const desk = await startDesk({
    model: { write: ({ user }) => (user.includes('"own":true') ? undefined : blocked) },
  });
  const [block] = await desk.tap(await desk.card(), "✅");
  expect(block.text).toMatch(/^⛔ The writer stopped on #1\nOnly headlines.\nIt needs: The text of one./);
  expect(textOf(await desk.say("/digest"))).toContain("⛔ #1 The writer");

  expect(textOf(await desk.reply(block, "It happened to me on Tuesday."))).toContain("Folder preview");
  expect((await desk.records("assignment")).filter(({ task }) => task === "write")).toMatchObject([
    { state: "done", attempt: 2 },
  ]);
  expect(block.buttons).toEqual([]);
});

test("a draft that fails its check goes back twice, and then to the owner", async () => {
  const points = [{ text: "A claim.", source: 1, passage: "words that nobody wrote" }];
  const desk = await startDesk({
    model: { write: (call) => ({ json: { draft: { ...soundAnswers.write(call).draft, points } } }) },
  });
  const said = await desk.tap(await desk.card(), "✅");

  expect(textOf(said)).toMatch(/failed its check[\s\S]*words that nobody wrote/);
  expect(desk.model.calls.at(-1)?.user).toContain("failed_checks");
  expect((await desk.records("draft")).map(({ version }) => version)).toEqual([1, 2, 3]);
  expect(await desk.records("publication")).toMatchObject([{ state: "pending" }]);
});

test("an English text on a Chinese desk comes with a Chinese gist", async () => {
  const desk = await startDesk({ settings: { language: "zh", folder: { language: "en" } } });
  const preview = (await desk.tap(await desk.card(), "✅")).at(-1);
  expect(preview.text).toMatch(/大意：大意是超时不等于失败。[\s\S]*This is the blog version./);
});

test("a new text voids the old preview's button", async () => {
  const desk = await startDesk({ model: false });
  const old = structuredClone((await desk.say("/post The first text.")).at(-1));
  await desk.say("/draft 1 The second text.");
  expect((await desk.owner.tap(old, "✅")).text).toContain("out of date");
  await desk.settle();
  expect(desk.published()).toEqual([]);
  await desk.say("/publish 1");
  expect(desk.published()).toEqual([expect.stringContaining("The second text.")]);
});

test("the owner's words go to a long-form platform unchanged, formatting included", async () => {
  const desk = await startDesk();
  const entities = [
    { type: "bold", offset: 6, length: 4 },
    { type: "text_link", offset: 11, length: 5, url: "https://example.com/" },
  ];
  await desk.say("/post Bold words stay.", { entities });
  await desk.say("/publish 1");
  expect(desk.published()[0]).toContain("\n**Bold** [words](https://example.com/) stay.\n");
  expect(desk.model.calls).toEqual([]);
});

test("a secret stops even the owner's own text, and is shown nowhere", async () => {
  const desk = await startDesk();
  const said = await desk.say(`/post My key is ${desk.model.key}`);
  expect(textOf(said)).toContain("looks like a key");
  await desk.say("/publish 1");
  await desk.say("/topics");
  expect(desk.published()).toEqual([]);
  expect(textOf(desk.owner.messages) + desk.logs.join("")).not.toContain(desk.model.key);
});

test("a hostile title stays text in the front matter and the file's name, and no file is overwritten", async () => {
  const desk = await startDesk({ model: false });
  const title = '../../etc: "x" --- draft: true';
  for (const id of [1, 2]) {
    await desk.say(`/post # ${title}\nText ${id}.`);
    await desk.say(`/publish ${id}`);
  }
  const frontMatter = desk.published().map((file) => parse(file.split(/^---$/m)[1]));
  expect(frontMatter).toMatchObject([
    { title, draft: false },
    { title, draft: false },
  ]);
  expect(frontMatter.map(({ slug }) => slug).sort()).toEqual(["etc-x-draft-true", "etc-x-draft-true-2"]);
});

test("a take that comes after the draft has it written again", async () => {
  const desk = await startDesk();
  const card = await desk.card();
  await desk.tap(card, "✅");
  await desk.tap((await desk.reply(card, "One more thought.")).at(-1), "✅");
  expect(materialOf(desk.model.calls.findLast((call) => skillOf(call) === "write")).sources[0].text).toBe(
    "One more thought.",
  );
  expect(await desk.records("publication")).toMatchObject([{ state: "ready", version: 2 }]);
});

test("a text that a model rewords keeps the link that it ended with", async () => {
  const json = {
    title: "A correction",
    body: "Yesterday's post was wrong: a time-out does not show that a post failed, so look for it first.",
    gist: "更正：超时不等于失败。",
  };
  const desk = await startDesk({
    moltbook: true,
    model: { moltbook: () => ({ json }) },
    settings: { folder: { enabled: false } },
  });
  await desk.say(
    "/post 更正：昨天那条写错了，超时并不说明帖子没发出去，应该先去找。\n\nhttps://blog.example/p/1",
  );
  expect((await desk.records("publication"))[0].text).toMatchObject({
    by_model: true,
    body: expect.stringMatching(/blog\.example\/p\/1$/),
  });
});
