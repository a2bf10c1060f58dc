import { expect, test } from "vitest";
import { textOf } from "../support/desk.js";
import { materialOf, soundAnswers } from "../support/editor.js";
import { deskWithIdea } from "../support/long-piece.js";

const POST =
  "A cron job that fails in silence is worse than none at all, because you go on trusting it long after it has stopped, and by the time anybody looks, the one night that mattered is weeks behind you.";
const posts = { "cron.md": `---\ntitle: On cron\n---\n${POST}` };
const DAY = 86_400;

test("the voice is learned from past posts, and writers get it with examples that they may not copy", async () => {
  const folder = (call) =>
    call.user.includes("repeats your earlier post")
      ? undefined
      : { json: { ...soundAnswers.folder(call), body: POST } };
  const desk = await deskWithIdea({ model: { folder } });
  await desk.follow("old", posts, "posts:");
  expect(textOf(desk.owner.messages)).toContain("Short sentences, and no exclamation marks.");

  expect(textOf(await desk.say("/approve 1"))).not.toContain("cron job");
  for (const call of [desk.callsTo("write")[0], desk.callsTo("folder")[0]]) {
    expect(materialOf(call).owners_voice).toEqual({
      description: expect.stringContaining("Short"),
      examples_never_to_copy: [POST],
    });
  }
  expect(desk.callsTo("folder")[1].user).toContain("“On cron”");
  expect(desk.callsTo("voice")).toHaveLength(1);
});

test("it learns from what the owner rewrites, but never over their own description", async () => {
  const desk = await deskWithIdea();
  expect(textOf(await desk.say("/voice"))).toContain("nothing of your voice yet");
  await desk.say("/approve 1");
  await desk.say("/edit 1 folder Look first. Always.");
  await desk.say("/draft 1 Never resend blind.");
  expect(materialOf(desk.callsTo("voice")[0]).rewordings[0]).toEqual({
    the_desk_wrote: expect.stringContaining("This is the blog version."),
    they_made_it: "Look first. Always.",
  });

  const [asked] = await desk.tap((await desk.say("/voice"))[0], "Edit");
  await desk.reply(asked, "Blunt, and never a question.");
  await desk.follow("old", posts, "posts:");
  await desk.pass(2 * DAY);
  expect(textOf(await desk.say("/voice"))).toContain("Blunt, and never a question.");
  expect(desk.callsTo("voice")).toHaveLength(1);
});

test("what was learned from posts goes when they are removed", async () => {
  const desk = await deskWithIdea();
  await desk.follow("old", posts, "posts:");
  await desk.say("/remove 2");
  expect(textOf(await desk.say("/voice"))).toContain("nothing of your voice yet");
});
