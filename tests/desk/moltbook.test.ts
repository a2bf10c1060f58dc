import { expect, test } from "vitest";
import { isPostCreation, isVerification, solveChallenge } from "../doubles/moltbook.js";
import { startDesk, textOf } from "../support/desk.js";
import { editor } from "../support/editor.js";

/** The double's challenges expire by the real clock. */
function moltbookDesk({ settings = {}, ...options } = {}) {
  const quiet = {
    folder: { enabled: false },
    moltbook: { interval_seconds: 0 },
    schedule: { collect: "0 0 1 1 *" },
  };
  return startDesk({
    moltbook: true,
    now: new Date().toISOString(),
    settings: { ...quiet, ...settings },
    ...options,
  });
}

const gatewayTimeout = { status: 504, body: "Gateway Timeout" };
const states = async (desk) => (await desk.records("publication")).map(({ state }) => state);
const creations = (desk) => desk.moltbook.requests.filter(isPostCreation).length;

test("a post that is stored and answered with 504 is found, and a retry makes no second one", async () => {
  const desk = await moltbookDesk({
    settings: { language: "zh", moltbook: { language: "zh", interval_seconds: 0 } },
  });
  desk.moltbook.repeatsChallenge = true;
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: gatewayTimeout });
  await desk.say("/post # 小模型够用了吗\n够不够用，要看任务有多窄。");
  await desk.say("/publish 1");
  await desk.say("/retry 1");

  expect(creations(desk)).toBe(1);
  expect(await desk.records("publication")).toMatchObject([
    { state: "success", url: expect.stringContaining(desk.moltbook.ownPosts[0].id) },
  ]);
});

test("where it cannot look, the publication stays unknown and the owner is asked", async () => {
  const desk = await moltbookDesk();
  const down = () =>
    desk.moltbook.fail({ match: () => true, when: "before", times: Infinity, do: gatewayTimeout });
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: down });
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: gatewayTimeout });
  await desk.say("/post Are small models enough?");
  await desk.say("/publish 1");
  expect(textOf(await desk.say("/retry 1"))).toContain("cannot search it");
  expect([creations(desk), await states(desk)]).toEqual([1, ["unknown"]]);
});

test("an open challenge goes to the owner in time, holds the next piece back, and stops no other platform", async () => {
  const desk = await moltbookDesk({ notion: true });
  const failsOnceCreated = () =>
    creations(desk) > 0 ? { status: 402, body: { error: { message: "No credit" } } } : undefined;
  desk.model.script = editor({ challenge: failsOnceCreated });
  await desk.say("/post The first piece.");
  await desk.say("/post The second piece.");
  await desk.say("/publish 1");
  await desk.say("/publish 2");

  expect((await desk.records("topic")).map(({ publish_state }) => publish_state)).toEqual([
    { notion: "success", moltbook: "unknown" },
    { notion: "success", moltbook: "queued" },
  ]);
  expect(creations(desk)).toBe(1);

  desk.model.script = editor();
  const asked = await desk.owner.waitFor("hides the post until this puzzle");
  await desk.reply(asked, String(solveChallenge(desk.moltbook.ownPosts[0].challenge.text)));
  expect(desk.moltbook.ownPosts.map(({ status }) => status)).toEqual(["verified", "verified"]);
  expect(await states(desk)).toEqual(Array(4).fill("success"));
});

test("with no model to answer the challenge, nothing is created", async () => {
  const desk = await moltbookDesk({ model: false });
  await desk.say("/post A piece.");
  expect(textOf(await desk.say("/publish 1"))).toContain("No model is set");
  expect(creations(desk)).toBe(0);
});

test("a challenge is answered although the desk was paused after the post left", async () => {
  const desk = await moltbookDesk();
  const pause = async () => {
    desk.owner.send("/pause");
    await desk.owner.waitFor("already left");
  };
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: pause });
  desk.moltbook.fail({ match: isVerification, when: "before", do: gatewayTimeout });
  await desk.say("/post A piece.");
  await desk.say("/publish 1");
  expect(await states(desk)).toEqual(["success"]);
});

test("the posting interval is kept by queueing, and the card says until when", async () => {
  const desk = await moltbookDesk({ settings: { moltbook: {} } });
  for (const id of [1, 2]) {
    await desk.say(`/post Piece number ${id}.`);
    await desk.say(`/publish ${id}`);
  }
  expect((await desk.owner.waitFor("#2  0 of 1")).text).toContain("its limit allows the next post at");
  await desk.pass(1500);
  expect(creations(desk)).toBe(1);
  await desk.pass(301);
  expect(await states(desk)).toEqual(["success", "success"]);
});

test("a correction is a follow-up that links the post, and taking down deletes it", async () => {
  const desk = await moltbookDesk();
  await desk.say("/post The figure is 80%.");
  await desk.say("/publish 1");
  const progress = await desk.owner.waitFor("#1  1 of 1");
  await desk.tap(progress, "Correct");
  await desk.tap((await desk.say("Correction: the figure is 8%.")).at(-1), "✅");
  expect(desk.moltbook.ownPosts[1].content).toMatch(
    new RegExp(`is 8%.\\s+https://.*${desk.moltbook.ownPosts[0].id}`),
  );

  const [question] = await desk.tap(progress, "Take down");
  expect(desk.moltbook.ownPosts[0].deleted).toBe(false);
  await desk.tap(question, "✅");
  expect(desk.moltbook.ownPosts.map(({ deleted }) => deleted)).toEqual([true, false]);
  expect((await desk.records("publish_record")).at(-1)).toMatchObject({ topic_id: 1, result: "withdrawn" });
});

test("a send that is resumed takes its turn behind a post that left meanwhile", async () => {
  const desk = await moltbookDesk({ settings: { moltbook: {} } });
  desk.model.script = () => ({ status: 402, body: { error: { message: "No credit" } } });
  await desk.say("/post The first piece.");
  await desk.say("/publish 1");
  desk.model.script = editor();
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: () => void desk.owner.send("/retry 1") });
  await desk.say("/post The second piece.");
  await desk.say("/publish 2");
  await desk.say("/status");
  expect(creations(desk)).toBe(1);
});

test("a suspension that one post met stops the next before it is sent", async () => {
  const desk = await moltbookDesk();
  desk.moltbook.suspendedUntil = Date.now() + 86_400_000;
  for (const id of [1, 2]) {
    await desk.say(`/post Piece number ${id}.`);
    await desk.say(`/publish ${id}`);
  }
  expect(creations(desk)).toBe(1);
  expect(textOf(desk.owner.messages)).toContain("suspended until");
});

test("with a fast clock, our own post is put to the owner instead of being called missing", async () => {
  const desk = await moltbookDesk({ now: new Date(Date.now() + 30_000).toISOString() });
  desk.moltbook.challenges = "none";
  desk.moltbook.fail({ match: isPostCreation, when: "after", do: gatewayTimeout });
  await desk.say("/post A piece.");
  await desk.say("/publish 1");
  await desk.tap(await desk.owner.waitFor("clock may be fast"), "That is the one");
  expect([creations(desk), await states(desk)]).toEqual([1, ["success"]]);
});

test("an approval does not hold for another submolt than its preview named", async () => {
  const desk = await moltbookDesk();
  await desk.say("/post A piece.");
  desk.writeSettings({ folder: { enabled: false }, moltbook: { submolt: "elsewhere" } });
  expect(textOf(await desk.say("/publish 1"))).toContain("To m/elsewhere");
  expect([creations(desk), await states(desk)]).toEqual([0, ["ready"]]);
});
