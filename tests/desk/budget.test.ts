import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { book, emptyLedger, priceOf, settle } from "../../src/domain/budget.js";
import { HOUR } from "../../src/domain/time.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { openDatabase } from "../../src/store/database.js";
import { writeFact } from "../../src/store/facts.js";
import { readLedger } from "../../src/store/meter.js";
import { startDesk, textOf } from "../support/desk.js";
import { editor } from "../support/editor.js";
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
  expect(textOf(await desk.say("/status"))).toContain("#1 The writer · Today's budget");
  expect(desk.model.calls).toHaveLength(calls);
  expect(await tokensSpent(desk)).toBeLessThanOrEqual(4600);
  expect(desk.owner.messages.filter(({ text }) => /^(💸|⛔)/u.test(text))).toHaveLength(1);

  expect(textOf(await desk.pass(14 * HOUR))).toContain("Draft of #1");
});

test("a budget in money is kept before the first call, and raising it counts at once", async () => {
  const price = { prompt: 1000, completion: 1000 };
  const desk = await startDesk({ settings: { model: { price, daily_money: 0.5 } } });
  expect((await desk.card(retryStory)).text).toContain("Not reviewed by a model");
  expect(textOf(await desk.say("/approve 1"))).toContain("once there is budget");
  expect(desk.model.calls).toEqual([]);

  desk.writeSettings({ model: { price, daily_money: 50 } });
  expect(textOf(await desk.pass(1))).toContain("Draft of #1");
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

const endless = () => ({ reasoning_content: "Let me think again. ".repeat(8000), content: "" });

test.each(["on-request", "never"] as const)(
  "long answers side by side stay inside the budget, where the model streams %s",
  async (streams) => {
    const desk = await startDesk({ settings: { model: { daily_tokens: 16_000 } } });
    await desk.card([...retryStory, ...backupStory]);
    await desk.owner.waitFor(/^#2 /);
    Object.assign(desk.model, { streams, script: endless });

    desk.owner.send("/approve 1");
    await desk.say("/approve 2");
    expect(desk.model.billed).toBeGreaterThan(14_000);
    expect(desk.model.billed).toBeLessThanOrEqual(16_000);
    expect(await tokensSpent(desk)).toBeLessThanOrEqual(16_000);
    expect(desk.owner.messages.filter(({ text }) => /^(💸|⛔)/u.test(text))).toMatchObject([
      { text: expect.stringMatching(/^💸/u) },
    ]);
  },
);

test("a call waits for the room that another holds, and a stopped desk holds none", async () => {
  const desk = await startDesk({ settings: { model: { daily_tokens: 30_000 } } });
  await desk.card([...retryStory, ...backupStory]);
  await desk.owner.waitFor(/^#2 /);
  const calls = desk.model.calls.length;
  desk.model.script = () => new Promise(() => {});
  desk.owner.send("/approve 1");
  desk.owner.send("/approve 2");
  await vi.waitUntil(async () => desk.model.calls.length > calls, 10_000);
  const held = await readLedger(desk.db());

  await desk.stop();
  // As a desk that was killed leaves it.
  const db = await openDatabase(join(desk.home, "copydesk.db"));
  await writeFact(db, "ledger", held).finally(() => db.destroy());
  expect([held.holds.length, desk.model.calls.length - calls]).toEqual([1, 1]);
  desk.model.script = editor();
  await desk.start();
  await desk.pass(60);
  expect(textOf(desk.owner.messages)).toMatch(/^(?=.*Draft of #1)(?=.*Draft of #2)/s);
  expect(textOf(desk.owner.messages)).not.toContain("💸");
});

test("in whatever order calls begin and end, they pass neither the tokens nor the money", () => {
  const price = { prompt: 2, completion: 8 };
  const call = fc.record({ prompt: fc.nat(6000), share: fc.nat(100), ends: fc.nat(2) });
  const budget = fc.record({ daily_tokens: fc.nat(150_000), daily_money: fc.nat(100).map((n) => n / 100) });
  fc.assert(
    fc.property(budget, fc.array(call, { maxLength: 30, size: "max" }), (limits, calls) => {
      const settings = settingsSchema.parse({ model: { price, ...limits } });
      let ledger = emptyLedger;
      const end = (count: number, share: number) => {
        for (const hold of ledger.holds.slice(0, count)) {
          const completion_tokens = Math.floor((hold.completion_tokens * share) / 100);
          ledger = settle(ledger, hold.id, { ...hold, completion_tokens });
        }
      };
      for (const [id, { prompt, share, ends }] of calls.entries()) {
        const wanted = { id: `${id}`, ticket: { id, attempt: 1 }, prompt_tokens: prompt };
        ledger = book(ledger, { ...wanted, completion_tokens: 32_000 }, settings, "2026-03-02T02:10:00Z");
        end(ends, share);
      }
      end(Infinity, 100);
      expect(ledger.prompt_tokens + ledger.completion_tokens).toBeLessThanOrEqual(limits.daily_tokens);
      expect(priceOf(ledger, settings.model)).toBeLessThanOrEqual(limits.daily_money + 1e-9);
    }),
    { seed: 11 },
  );
});
