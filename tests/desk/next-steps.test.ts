import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";
import { retryStory } from "../support/world.js";

test("the digest lists what is scheduled, and no cost where there was none", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1 tomorrow 9:00");
  const digest = textOf(await desk.say("/digest"));
  expect(digest).toMatch(/Scheduled\n#1 Folder · .*09:00/);
  expect(digest).not.toMatch(/tokens|Nothing is waiting/);
});

test("a card with one voice asks for a take, and does not invite a bare tap", async () => {
  const desk = await startDesk();
  const { text } = await desk.card(retryStory.slice(0, 1));
  expect(text).toContain("it would be a repost");
  expect(text).not.toContain("just tap");
});

test("skipping the last platform says that the topic is shelved, and how it comes back", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  expect(textOf(await desk.say("/drop 1 folder"))).toContain("so it is shelved; /also 1");
  expect(textOf(await desk.say("/also 1 folder"))).toContain("Folder preview of #1");
});

test("a post with a correction waiting still counts as published", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1");
  await desk.say("/edit 1 folder A time-out is no failure.");
  expect(textOf(await desk.say("/retro"))).toContain("Folder: 1 post");
});
