import { expect, test } from "vitest";
import { screenMaterial } from "../../src/privacy/heard.js";

test.each([
  [
    "今天换了块硬盘，重建十一个小时。私事，我下个月要去深圳面试，别写进文章",
    "今天换了块硬盘，重建十一个小时。",
  ],
  ["今天换了块硬盘。私事，我下个月要去深圳面试。给的钱多。", "今天换了块硬盘。"],
  ["I swapped a disk. Private: I have an interview in May. They pay more.", "I swapped a disk."],
  ["所以审批没用。私事，我那天其实喝多了", "所以审批没用。"],
  ["Approval is no use. Private: I was drunk that night.", "Approval is no use."],
  ["私事，我下个月要去深圳面试。", ""],
  ["我下个月要去深圳面试。这个别写进文章。", ""],
  ["我下个月要去深圳面试。私事，前面说的都别写。", ""],
  ["I have an interview in May. Private: all of that.", ""],
  ["I have an interview in May. Private: do not publish this.", ""],
  ["I have an interview in May. Private, don't share.", ""],
  ["我下个月要去深圳面试。私事，别写进文章。另外提醒我换硬盘。", ""],
  ["- Private: job\n  - an offer. Private: 90k\n\n  - start in May", ""],
])("of “%s” only what comes before the aside is kept", async (said, kept) => {
  for (const isReply of said.includes("这个") ? [false] : [false, true]) {
    expect(await screenMaterial(said, {}, isReply)).toEqual({ text: kept, remarks: ["private-left-out"] });
  }
});

test.each([
  "我自己搭服务器。隐私，是最主要的理由。",
  "自建有三个理由。隐私：数据不出门。成本：每月十块。",
  "It runs at home. Private, cheap and slow.",
])("“%s” has no aside", async (said) => {
  expect(await screenMaterial(said, {})).toEqual({ text: said, remarks: [] });
});
