import { expect, test } from "vitest";
import { creditsFor } from "../../agents/publisher/credits.js";
import { withCredits, withoutCredits } from "../../src/domain/publication.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { pointsDrawnOn } from "../../src/text/drawn-on.js";

test.each([
  ["Xinhua", "x", "Xinhua"],
  ["Mastodonna Weekly", "mastodon", "Mastodonna Weekly"],
  ["Moltbook m/general", "moltbook", "Ada"],
  ["plot.example", "x", "Ada", true],
])("a short post credits %s on %s as %s", (source, name, credited, clipped = false) => {
  const material = {
    draft: { points: [{ source_id: "one" }] },
    sources: [{ id: "one", source, author: "Ada", own: false, clipped }],
    platform: { name, language: "en", long_form: false },
  };
  expect(creditsFor({}, material, settingsSchema.parse({}))).toBe(`\n\nSources: ${credited}`);
});

test.each([
  ["Lift the tray.\n\n#compost #seeds", "Lift the tray.\n\nBy Ada\n\n#compost #seeds"],
  ["Lift the tray. #compost", "Lift the tray.\n\nBy Ada\n#compost"],
  ["先查再发。\n#运维# #AI Agent#", "先查再发。\n\nBy Ada\n#运维# #AI Agent#"],
  ["I like #compost", "I like #compost\n\nBy Ada"],
  ["Look.\n#1 is the tray.", "Look.\n#1 is the tray.\n\nBy Ada"],
])("credits stand before the hashtags that close %j, and come off again", (written, body) => {
  const credits = "\n\nBy Ada";
  expect(withCredits(written, credits, false)).toBe(body);
  expect(withCredits(withoutCredits({ body, credits }), credits, false)).toBe(body);
});

test("a source leaves a long piece with its paragraph, and stays through a rewording", () => {
  const opening = "报表必须单独一个连接池，不然下单的连接会被拿光。";
  const shrunk = "稳定性笔记的作者把连接池从 200 缩到 30，P99 延迟从 900 毫秒降到了 210 毫秒。";
  const timed = "有个三人团队只给查询设了 10 秒的语句超时，半年没再打满。";
  const points = [
    { source_id: "a", text: "分池", passage: "我们把连接池从 200 降到 30，P99 从 900 毫秒降到 210 毫秒。" },
    { source_id: "b", text: "超时", passage: "我们三个人的团队只设了 10 秒的语句超时，半年没有再打满。" },
  ];
  const left = (...paragraphs: string[]) =>
    pointsDrawnOn(
      points,
      [{ id: "a", source: "稳定性笔记" }],
      [opening, shrunk, timed].join("\n\n"),
      paragraphs.join("\n\n"),
    ).map(({ source_id }) => source_id);
  expect(left(opening, timed)).toEqual(["b"]);
  expect(left(opening, shrunk)).toEqual(["a"]);
  expect(left(opening, "有位作者把连接池缩小之后，延迟降到了原来的零头。", timed)).toEqual(["a", "b"]);
  expect(left("Reports need a pool of their own, whatever the time-out.")).toEqual(["a", "b"]);
});
