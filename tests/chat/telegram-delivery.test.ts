import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { view } from "../../handlers/render/view.js";
import { connectBot } from "../../handlers/telegram/connection.js";
import { deliverByTelegram } from "../../handlers/telegram/deliver.js";
import { takeStore } from "../../src/cli/store.js";
import { openHome } from "../../src/home/home.js";
import { json } from "../doubles/server.js";
import { startWorld } from "../support/world.js";

const buttons = [[{ label: "Go", request: { type: "help" } }]];
const LONG = "字".repeat(5000);
const calling = (method: string) => (request) => request.path.endsWith(`/${method}`);
const refusal = (error_code: number, description: string, parameters = {}) =>
  json({ ok: false, error_code, description, parameters }, error_code);

async function openChat(waits = {}) {
  const world = await startWorld({ model: false, settings: { waits } });
  const { telegram, owner } = world;
  const home = openHome(world.home, world.env);
  const { db, close } = await takeStore(home);
  onTestFinished(async () => {
    await close();
    await world.stop();
  });
  owner.send("Hello");
  const log = pino({ level: "silent" });
  const { api } = await connectBot(telegram.token, home.env(), log);
  const desk = { db, log, home, words: () => ({ say: (key) => key }) };
  const deliver = deliverByTelegram(api, desk, () => String(owner.id));
  return {
    telegram,
    messages: owner.messages,
    deliver: (shown, more = {}) => deliver(shown, { id: 1, parts_sent: 0, message: {}, ...more }),
    shown: () => owner.messages.map(({ text, buttons }) => [text.slice(0, 1), buttons.length]),
  };
}

test("a burst that Telegram cuts short arrives whole and in order", async () => {
  const { telegram, messages, deliver } = await openChat();
  telegram.limitBursts(3);
  for (const text of "abcde") await deliver(view([text]));
  expect(messages.map(({ text }) => text).join("")).toBe("abcde");
});

test("past a short burst, or within a wait that Telegram named, the next message is held", async () => {
  const isHeld = (call: Promise<unknown>) => Promise.race([call.then(() => false), sleep(200, true)]);
  const paced = await openChat({ request_seconds: 600 });
  for (let sent = 0; sent < 20; sent++) await paced.deliver(view(["a"]), {});
  expect(await isHeld(paced.deliver(view(["b"]), {}))).toBe(true);

  const { telegram, deliver } = await openChat();
  telegram.fail({ match: () => true, when: "before", do: refusal(429, "Too Many", { retry_after: 900 }) });
  await expect(deliver(view(["a"]), {})).rejects.toThrow("429");
  expect(await isHeld(deliver(view(["b"]), {}))).toBe(true);
});

test("a card that grows, shrinks or is replaced has its buttons once, on its last part", async () => {
  const { deliver, shown } = await openChat();
  await deliver(view(["a"], buttons), { card: "c" });
  await deliver(view([LONG], buttons), { card: "c", mode: "refresh" });
  expect(shown().flat()).toEqual(["字", 0, "字", 1]);
  await deliver(view(["b"], buttons), { card: "c", mode: "update" });
  expect(shown().flat()).toEqual(["b", 1, "…", 0]);
  await deliver(view(["c"], buttons), { card: "c" });
  await deliver(view([LONG], buttons), { card: "c", mode: "update" });
  expect(shown().flat()).toEqual(["b", 0, "…", 0, "字", 0, "字", 1]);
});

test("a refused link or half a surrogate pair costs no words, in a message or an edit", async () => {
  const { messages, deliver } = await openChat();
  const linked = (text: string) => view([{ text, url: "http://nowhere" }]);
  await deliver(linked("Sending \ud83d"), { card: "c" });
  await deliver(linked("Published"), { card: "c", mode: "refresh" });
  expect(messages).toMatchObject([{ text: "Published", edits: 1 }]);
});

test("the owner hears of a refused message, and one that the chat cannot take is kept", async () => {
  const { telegram, messages, deliver } = await openChat();
  const match = calling("sendMessage");
  telegram.fail({ match, when: "before", times: 3, do: refusal(400, "Bad Request: PEER_ID_INVALID") });
  await expect(deliver(view(["a"]))).rejects.toThrow("400");
  await deliver(view(["a"]));
  expect(messages).toMatchObject([{ text: "message-refused" }]);
});

test("a file is tried three times before its words go alone, and a picture goes once", async () => {
  const { telegram, messages, deliver } = await openChat();
  const report = { ...view(["Report"]), file: { name: "report.md", content: "Rows" } };
  telegram.fail({
    match: calling("sendDocument"),
    when: "before",
    times: 4,
    do: refusal(502, "Bad Gateway"),
  });
  for (let round = 0; round < 5; round++) await deliver(report).catch(() => undefined);
  expect(messages.map(({ document }) => Boolean(document))).toEqual([false, true]);

  const block = { ...view(["Stopped"]), picture: { base64: "AAAA", isCode: false } };
  telegram.fail({ match: calling("sendMessage"), when: "before", do: refusal(502, "Bad Gateway") });
  await deliver(block).catch(() => deliver(block));
  expect(messages.slice(2).map(({ text }) => text)).toEqual(["", "Stopped"]);
});
