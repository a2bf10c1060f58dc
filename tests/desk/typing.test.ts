import { expect, test } from "vitest";
import { parseCommand } from "../../handlers/commands.js";
import { DAY } from "../../src/domain/time.js";
import { startDesk, textOf } from "../support/desk.js";

const moment = { now: "2026-03-02T01:30:00.000Z", zone: "Asia/Shanghai" };

test.each([
  ["／approve ＃１２", { type: "write", topic_id: 12 }],
  ["／帮助", { type: "help" }],
  ["/撤下 1 微博", { type: "take-down", topic_id: 1, platform: "weibo" }],
  ["/随便写", { type: "complain", complaint: { key: "unknown-command" } }],
  ["/reject 6、７", [{ topic_id: 6 }, { topic_id: 7 }]],
  ["/reject 6 2 sources are ads", { topic_id: 6, reason: "2 sources are ads" }],
  ["/pause 两天", { until: "2026-03-04T01:30:00.000Z" }],
  ["/pause 一周", { until: "2026-03-09T01:30:00.000Z" }],
  ["/publish 5 下午两点", { at: "2026-03-02T06:00:00.000Z" }],
  ["/publish 5 今晚1点", { type: "complain" }],
  ["/publish 5 999999999 days", { type: "complain" }],
  ["/publish 5 两点", { type: "complain" }],
])("%s", async (line, request) => {
  expect(await parseCommand(line, moment)).toMatchObject([request].flat());
});

test("a typed time is shown for a tap, and the post says so when it has gone out", async () => {
  const desk = await startDesk({
    model: false,
    notion: true,
    settings: { language: "zh", folder: { enabled: false } },
  });
  const preview = (await desk.say("/post 超时不是失败。")).at(-1);
  const [question] = await desk.tap(preview, /定时/);
  expect(new Set(question.buttons.map(({ text }) => text)).size).toBe(question.buttons.length);
  expect(textOf(await desk.say("两点"))).toContain("拿不准");
  const [reading] = await desk.say("明天上午九点");
  expect(await desk.records("publication")).toMatchObject([{ state: "ready" }]);
  expect(textOf(await desk.tap(reading, /3月3日 09:00/))).toContain("3月3日 09:00 发出");
  expect(textOf(await desk.pass(DAY))).toMatch(/✅ #1 已发出 · Notion：http/);
});

test("a note of two characters can be quoted, and does not stop the review", async () => {
  const desk = await startDesk();
  await desk.say("/note 超时");
  expect(textOf(await desk.say("/review"))).toMatch(/^#1 /m);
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
