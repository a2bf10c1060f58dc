import { expect, test } from "vitest";
import { HOUR } from "../../src/domain/time.js";
import { startDesk, textOf } from "../support/desk.js";
import { backupStory, retryStory } from "../support/world.js";

const tokensSpent = async (desk) =>
  (await desk.records("spending")).reduce((sum, one) => sum + one.prompt_tokens + one.completion_tokens, 0);

test("at the budget the desk says so once, carries on without a model, and writes what waited after midnight", async () => {
  const desk = await startDesk({ settings: { model: { daily_tokens: 4600 } } });
  await desk.card(retryStory);
  await desk.say("/approve 1");
  const calls = desk.model.calls.length;

  await desk.say(`/add ${desk.feed("more", backupStory)}`);
  expect(textOf(await desk.say("/review"))).toContain("Not reviewed by a model");
  expect(textOf(await desk.say("what is new?"))).toContain("budget spent");
  expect(textOf(await desk.say("/status"))).toContain("#1 writer-core · Today's budget");
  expect(desk.model.calls).toHaveLength(calls);
  expect(await tokensSpent(desk)).toBeLessThanOrEqual(4600);
  expect(desk.owner.messages.filter(({ text }) => /^(💸|⛔)/u.test(text))).toHaveLength(1);

  expect(textOf(await desk.pass(14 * HOUR))).toContain("Core draft of #1");
});

test("a budget in money is kept before the first call, and raising it counts at once", async () => {
  const price = { prompt: 1000, completion: 1000 };
  const desk = await startDesk({ settings: { model: { price, daily_money: 0.5 } } });
  expect((await desk.card(retryStory)).text).toContain("Not reviewed by a model");
  expect(textOf(await desk.say("/approve 1"))).toContain("once there is budget");
  expect(desk.model.calls).toEqual([]);

  desk.writeSettings({ model: { price, daily_money: 50 } });
  expect(textOf(await desk.pass(1))).toContain("Core draft of #1");
});

test("a whole day fits the smallest context", async () => {
  const desk = await startDesk({ settings: { model: { context_tokens: 4000 } } });
  const long = retryStory.map(({ title, text }, index) => ({
    title,
    text: `${text} ${Array.from({ length: 300 }, (_, line) => `Remark r${index}x${line} stands here.`).join(" ")}`,
  }));
  await desk.tap(await desk.card(long), /^✅/);
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);
  expect(textOf(await desk.say("keep this thought"))).toContain("Kept as your own note");
});
