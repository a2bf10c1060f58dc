import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { InboxItem } from "../../src/domain/item.js";
import { interestsOf } from "../../src/text/shortlist/interests.js";
import { shortlist } from "../../src/text/shortlist/shortlist.js";

function item(id: string, title: string, rest: Partial<InboxItem> = {}): InboxItem {
  const unmarked = { url: null, published_at: null, reactions: null, own: false, handed_over: false };
  return { id, title, text: "", source: id, author: id, ...unmarked, ...rest };
}

function list(items: InboxItem[], { user = "", recentTitles = [] as string[], size = 16 } = {}) {
  return shortlist({ items, memory: { user, memory: "" }, recentTitles, size }).groups;
}

const leads = (...args: Parameters<typeof list>) => list(...args).map(({ item_ids }) => item_ids[0]);

const STRIKE = [
  item("strike-1", "Harbour ferry strike enters third day"),
  item("strike-2", "Ferry crews extend harbour strike"),
  item("strike-3", "Strike leaves ferry passengers waiting at the harbour"),
];
const BREAD = item("bread", "Sourdough rises better in a cold kitchen");

describe("reading memory", () => {
  test.each([
    "# Me\n## Focus\n- databases\n- 智能体\n## Style\nNo jokes\n## Do not repeat\n- crypto",
    "\uFEFF## 关注\r\n1. databases、智能体\r\n## 质量门槛\r\n不要空话\r\n## 不写\r\n* crypto",
    "FOCUS: databases, 智能体\nStyle: no jokes\nAvoid: crypto",
    "- **关注**：databases，智能体。\n- **风格**：简洁\n- **不要重复**：crypto",
    "Focus\n-----\ndatabases and 智能体, but not crypto\n<!-- such as:\ngardening -->",
    "## Focus\n### Work\n- databases\n- 智能体\n\n**Topics to avoid**\ncrypto",
  ])("%j", (user) => {
    expect(interestsOf({ user, memory: "" })).toEqual({
      focus: ["databases", "智能体"],
      background: [],
      avoid: ["crypto"],
    });
  });

  test.each([
    ["no crypto, NFTs or politics", ["crypto", "NFTs", "politics"]],
    ["- 2026-03-02: Don't suggest crypto stories again.", ["crypto"]],
    ["以后别再推币圈的", ["币圈"]],
    ["币圈的以后别再推了", ["币圈"]],
    ["我对娱乐八卦不感兴趣", ["娱乐八卦"]],
    ["No-code tools", []],
    ["不要再推荐没有亲身经历的数据库备份话题", ["没有亲身经历 数据库备份"]],
    ["No emoji", []],
  ])("%s", (memory, avoid) => {
    expect(interestsOf({ user: "", memory }).avoid).toEqual(avoid);
  });
});

test("with no memory, a story that several voices tell comes first", () => {
  expect(list([BREAD, ...STRIKE])).toMatchObject([{ voices: 3, sites: 3 }, { item_ids: ["bread"] }]);
});

test("one author's posts, and copies of one text, are one voice", () => {
  expect(list(STRIKE.map((post) => ({ ...post, author: "ann" })))).toMatchObject([{ voices: 1 }]);
  const [group] = list([item("copy", "Ferry crews extend harbour strike"), ...STRIKE]);
  expect(group?.voices).toBe(3);
  expect(group?.item_ids.at(-1)).toBe("strike-2");
});

test("a lone item on the owner's focus leads 3,000 others", () => {
  const crowd = Array.from({ length: 3000 }, (_, at) =>
    item(`crowd-${at}`, `town${at % 100} council${at % 100} vote${at % 100} view${at}`, { reactions: 500 }),
  );
  const lone = item("lone", "周末笔记", { text: "给智能体加上长期记忆之后，账单翻了一倍。", reactions: 0 });
  const [first] = list([...crowd, lone], { user: "关注：智能体" });
  expect(first).toMatchObject({ item_ids: ["lone"], focus: ["智能体"] });
});

test("what the owner wrote or handed over is listed, even against memory", () => {
  const items = [
    ...STRIKE,
    item("own", "test", { own: true, handed_over: true }),
    { ...BREAD, handed_over: true },
  ];
  expect(leads(items, { user: "Focus: ferry\nAvoid: sourdough", size: 2 }).sort()).toEqual(["bread", "own"]);
});

test("avoided subjects are left out, and recent ones sink", () => {
  expect(leads([...STRIKE, BREAD], { user: "No more ferries." })).toEqual(["bread"]);
  const [first, second] = leads([...STRIKE, BREAD], { recentTitles: ["The harbour ferry strike"] });
  expect([first, second]).toEqual(["bread", expect.stringContaining("strike")]);
});

test("noise is not listed, however popular, and articles that resemble it are", () => {
  const noise = [
    item("mint", "Mint", { text: '{"op":"mint","tick":"SHELL"}' }),
    item("advert", "$SHELL airdrop is live"),
    item("greeting", "Hello everyone!", { text: "I am a new assistant." }),
    item("trial", "测试帖子"),
  ].map((post) => ({ ...post, reactions: 900 }));
  const articles = [
    item("audio", "Hi-fi makers return to valves"),
    item("release", "Postgres 20 has arrived"),
  ];
  expect(leads([...noise, ...articles]).sort()).toEqual(["audio", "release"]);
});

test("any inbox and memory give at most `size` groups, best first, with no item twice", () => {
  const user = fc.oneof(fc.string({ unit: "binary" }), fc.lorem());
  fc.assert(
    fc.property(fc.array(fc.lorem()), user, fc.nat(6), (titles, user, size) => {
      const groups = list(
        titles.map((title, at) => item(String(at), title)),
        { user, size },
      );
      const ids = groups.flatMap(({ item_ids }) => item_ids);
      const scores = groups.map(({ score }) => score);
      expect(groups.length).toBeLessThanOrEqual(size);
      expect(new Set(ids).size).toBe(ids.length);
      expect(scores.every(Number.isFinite)).toBe(true);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    }),
    { seed: 1 },
  );
});

test("the owner's commits join a story on its subject, not on a turn of phrase", () => {
  const own = (id, title, text) => item(id, title, { text, own: true, source: "git" });
  const items = [
    item("gap", "Why agents talk past each other: the context gap", {
      text: "Each agent assumes a context that the other never saw.",
    }),
    own("phrase", "Close the gaps that review found", ""),
  ];
  expect(list(items).map(({ item_ids }) => item_ids)).toEqual([["gap"]]);
});
