import fc from "fast-check";
import { expect, test } from "vitest";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { Refused } from "../../src/platforms/platform.js";
import { weibo } from "../../src/platforms/weibo/index.js";
import { createdId, readAnswer } from "../../src/platforms/weibo/replies.js";
import { faultsOf, format } from "../../src/platforms/weibo/text.js";
import { textOf } from "../doubles/weibo-sending.js";

test.each([
  ["## 结论\r\n\r\n\r\n**重点。**后面 *really* `code`", "结论\n\n重点。后面 really code"],
  ["用AI**很快**，**a** and **b**", "用AI很快，a and b"],
  ["前%% 别提 %%后\n\n<!-- more -->\n\n<!-- 再对 -->\n`%% 码`", "前后\n\n%% 码"],
  ["> [!warning]- 注意\n> 先预热", "注意\n先预热"],
  ["#智能体# #AI#", "#智能体# #AI#"],
  ["见[原文](https://example.com/a_(b)_c)。", "见原文 https://example.com/a_(b)_c 。"],
  ["> 引用\n- 一\n2. 二\n```js\nrun()\n```", "引用\n• 一\n2. 二\n\nrun()"],
  ["2*3*4 a_b_c __init__ https://example.com/_a_/", "2*3*4 a_b_c __init__ https://example.com/_a_/"],
])("%j becomes plain text", (markdown, plain) => {
  expect(format(textOf(markdown)).body).toBe(plain);
});

test("a title leads the text unless the text opens with it", () => {
  expect(format(textOf("正文", { title: "标题", slug: "a", tags: ["b"] }))).toEqual(textOf("【标题】正文"));
  expect(format(textOf("# 标题\n正文", { title: "标题" })).body).toBe("标题\n正文");
});

test("formatting twice changes nothing more", () => {
  const unit = fc.constantFrom(
    ..."*_`#>-|[]()<~!\n\r 字a【】",
    "**",
    "](https://a.example)",
    "https://a.example",
  );
  const markdown = fc.string({ unit, maxLength: 40 });
  const isStable = fc.property(markdown, markdown, (title, body) => {
    const once = format(textOf(body, { title }));
    expect(format(once)).toEqual(once);
  });
  fc.assert(isStable, { seed: 3, numRuns: 2000 });
});

test("a text is neither empty nor over 2,000 characters", () => {
  const codes = (body: string) => faultsOf(textOf(body)).map(({ code }) => code);
  expect([" \u200b", "😀".repeat(2000), "字".repeat(2001)].map(codes)).toEqual([
    ["weibo-empty"],
    [],
    ["weibo-too-long"],
  ]);
});

test("a post's link gives its id, and other links give none", () => {
  expect(weibo.profile(settingsSchema.parse({}), {})).toBeUndefined();
  const profile = weibo.profile(settingsSchema.parse({ weibo: { enabled: true } }), {});
  const idIn = (link: string) => new RegExp(profile?.link_pattern ?? "").exec(link)?.[1];
  expect(idIn("https://weibo.com/1000000001/R00019Qdw?refer=1")).toBe("R00019Qdw");
  expect(idIn("https://m.weibo.cn/detail/5300000012345678")).toBe("5300000012345678");
  expect(idIn("https://weibo.com/u/1000000001")).toBeUndefined();
});

test.each([
  [200, { ok: 0, errno: "20016", msg: "慢一点" }, false, "weibo-too-fast"],
  [400, { error_code: 20019, error: "Repeat content" }, false, "weibo-repeated"],
  [200, { ok: 0, message: "包含非法网址" }, true, "weibo-content"],
  [400, { error_code: 20019, error: "Repeat content" }, true, "unknown"],
  [200, { ok: 0, error_code: 20032, msg: "请勿发布相同内容" }, false, "unknown"],
  [200, { ok: 0, msg: "系统繁忙" }, false, "unknown"],
  [200, { ok: 1, data: { idstr: "1", verify: { url: "/" } } }, false, "unknown"],
  [502, { ok: 0, error_code: 20016 }, false, "unknown"],
  [429, "", false, "unknown"],
])("HTTP %i with %j (may be a repeat: %s) is %s", (status, body, mayBeRepeat, expected) => {
  expect.assertions(2);
  try {
    createdId(readAnswer({ status, body: JSON.stringify(body) }), mayBeRepeat);
  } catch (error) {
    expect(error instanceof Refused ? error.block.code : "unknown").toBe(expected);
    expect(error).not.toHaveProperty("block.transient");
  }
});
