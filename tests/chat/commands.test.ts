import { expect, test } from "vitest";
import { parseCommand } from "../../handlers/commands.js";

const moment = { now: "2026-03-02T17:10:00.000Z", zone: "Asia/Shanghai" };

test.each([
  ["21:00", "2026-03-03T21:00"],
  ["tomorrow 9am", "2026-03-04T09:00"],
  // At ten past one at night, 明早 is the morning that is about to come.
  ["微博 notion 明早九点", "2026-03-03T09:00"],
  ["今晚12点", "2026-03-04T00:00"],
  ["3天后", "2026-03-06T01:10"],
  ["后天晚上八点半", "2026-03-05T20:30"],
  ["２０２６-０３-０５ ０９：３０", "2026-03-05T09:30"],
  ["2小时后", "2026-03-03T03:10"],
  ["in 2 hours", "2026-03-03T03:10"],
  ["tomorrow", undefined],
  ["01/02 9:00", undefined],
  ["9am PST", undefined],
  ["21:00 unless it rains", undefined],
])("/publish 1 %s is read in the owner's zone, or refused", async (words, local) => {
  const [request] = await parseCommand(`/publish 1 ${words}`, moment);
  expect(request).toMatchObject(
    local ? { at: new Date(`${local}+08:00`).toISOString() } : { type: "complain" },
  );
});

test.each(["/approve 12", "／approve ＃１２", " /APPROVE@copydesk_bot #12 ", "/approve12"])(
  "%s approves topic 12",
  async (line) => {
    expect(await parseCommand(line, moment)).toEqual([{ type: "write", topic_id: 12 }]);
  },
);

const morning = { now: "2026-03-02T01:30:00.000Z", zone: "Asia/Shanghai" };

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
  expect(await parseCommand(line, morning)).toMatchObject([request].flat());
});
