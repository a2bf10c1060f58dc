import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";

test("the pairing link works once, and strangers are not heard", async () => {
  const desk = await startDesk({ model: false, paired: false });
  const code = /start=(\S+)/.exec(desk.announced[0])?.[1];
  const stranger = desk.telegram.user(666);
  stranger.send("/start guessed");
  stranger.send("/post Mine now.");
  await desk.say(`/start ${code}`);
  stranger.send(`/start ${code}`);
  const preview = (await desk.say("/post The owner's.")).at(-1);
  stranger.press(preview, preview.buttons[0].data);
  await desk.say("/status");

  expect(stranger.messages).toEqual([]);
  expect(await desk.records("publication")).toMatchObject([
    { state: "ready", text: { body: "The owner's." } },
  ]);
  await desk.stop();
  await desk.start();
  expect(desk.announced.at(-1)).not.toContain("start=");
  expect(await desk.say("/help")).toHaveLength(1);
});

test("messages wait out a Telegram outage and arrive in order", async () => {
  const desk = await startDesk({ model: false });
  const match = ({ path }) => path.endsWith("/sendMessage");
  desk.telegram.fail({ match, when: "before", do: "reset" });
  desk.telegram.fail({
    match,
    when: "before",
    do: { status: 502, body: { ok: false, error_code: 502, description: "Bad Gateway" } },
  });
  desk.owner.send("/help");
  await desk.say("/topics");
  expect(desk.owner.messages.map(({ text }) => text.slice(0, 8))).toEqual(["I read y", "No topic"]);
  expect(desk.logs.join("")).not.toContain(desk.telegram.token);
});

test.each([
  ["/approve", "Which topic?"],
  ["/approve 99", "no topic #99"],
  ["/publish 1 tomorrow", "Nothing was sent"],
  ["/frobnicate", "no /frobnicate"],
  ["／ＳＴＡＴＵＳ", "Nothing is running"],
])("%s is answered", async (line, answer) => {
  const desk = await startDesk({ model: false });
  expect(textOf(await desk.say(line))).toContain(answer);
});

test("a button that we never made is out of date", async () => {
  const desk = await startDesk({ model: false });
  const [help] = await desk.say("/help");
  const forged = { ...help, buttons: [{ text: "x", data: '{"type":"collect"}' }] };
  expect((await desk.owner.tap(forged, "x")).text).toContain("out of date");
});

test("a long paste that Telegram splits is one message, even across a restart", async () => {
  const desk = await startDesk({ model: false, settings: { waits: { paste_seconds: 30 } } });
  const [first, second] = ["第一段。".repeat(600), "第二段。".repeat(550)];
  await desk.say(`/post ${first}`);
  await desk.stop();
  await desk.start();
  desk.owner.send(second);
  await desk.say("全文到此结束");
  expect(await desk.records("draft")).toMatchObject([{ own_text: `${first}\n\n${second}\n\n全文到此结束` }]);
  expect(await desk.records("item")).toEqual([]);
});

test("a card that a newer one has replaced keeps no buttons", async () => {
  const desk = await startDesk({ model: false, notion: true });
  const before = await desk.say("/post The first text.");
  await desk.say("/draft 1 The second text.");
  expect(before.flatMap(({ buttons }) => buttons)).toEqual([]);
});
