import fc from "fast-check";
import { expect, test } from "vitest";
import { corrected } from "../../src/text/correction.js";
import { blocksOf, placeNamedIn } from "../../src/text/photo-places.js";

test.each([
  ["30 of 300 failed on Radix", "not Radix but Redis", "30 of 300 failed on Redis"],
  ["30 of 300 failed", "30 should be 13", "13 of 300 failed"],
  ["It cost $5 (net)", "change $5 to $&6", "It cost $&6 (net)"],
  ["周三换了对列", "把“对列”改成“队列”；不是周三，是周四", "周四换了队列"],
  ["问题是连接池太小导致的", "连接池应该是按下游能力来定的", undefined],
  ["重试必须带预算", "不是预算，是退避的问题，这个我想再写一篇", undefined],
  ["The queue moved. Nothing was lost at all. We slept.", "Nothing was lost at all, really.", undefined],
  ["周三换了队列", "再帮我看看别的选题", undefined],
])("%s, corrected by “%s”", (transcript, reply, right) => {
  expect(corrected(transcript, reply)).toBe(right);
});

test.each([
  ["用作封面。", "cover"],
  ["Use this as the cover", "cover"],
  ["放在第十二段后面", 12],
  ["after paragraph ３", 3],
  ["这张封面怎么样？", undefined],
])("the caption %s names the place %s", (caption, place) => {
  expect(placeNamedIn(caption)).toBe(place);
});

test("a text's blocks give the text back, and none ends inside code", () => {
  const part = fc.constantFrom("Words.", "```\na\n\nb\n```", "- one\n\n  more", "## Heading");
  const isWhole = fc.property(fc.array(part, { minLength: 1 }), (parts) => {
    expect(blocksOf(parts.join("\n\n"))).toEqual(parts);
  });
  fc.assert(isWhole, { seed: 18 });
});
