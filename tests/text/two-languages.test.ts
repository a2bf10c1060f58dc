import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_GLOSSARY, segmented } from "../../src/text/dictionary/dictionary.js";
import { glossaryOf, termsInList, termsInMemory, termsInText } from "../../src/text/dictionary/learning.js";
import { groupTexts } from "../../src/text/grouping/group.js";
import { holdsAny, isWhole, queriesFor, tokensOf, tokensSought } from "../../src/text/search-words.js";
import { shortlist } from "../../src/text/shortlist/shortlist.js";
import { voicesOf } from "../../src/text/voices.js";
import { ferry } from "../support/two-languages.js";

const BREAD = { title: "Sourdough rises better in a cold kitchen", text: "Bakers keep the dough overnight." };
const METRO = { title: "城东地铁七号线今日开通运营", text: "全长二十八公里，设车站十九座。" };
const MEMORY = { title: "Agent memory should expire", text: "What an assistant keeps goes stale." };
const NOW = "2026-03-02T02:00:00.000Z";

function item(id: string, text: object, rest = {}) {
  const unmarked = { url: null, published_at: null, reactions: null, own: false, handed_over: false };
  return { id, source: id, author: id, ...unmarked, ...text, ...rest };
}

function list(items, user = "", more = {}) {
  return shortlist({ items, memory: { user, memory: "" }, recentTitles: [], size: 16, ...more }).groups;
}

test("a story is one group in English, simplified and traditional Chinese", () => {
  const traditional = { title: "港口渡輪罷工，島上居民搶購食物", text: "工會負責人說，談判還沒有恢復。" };
  expect(groupTexts([ferry.english, BREAD, ferry.otherAccount, METRO, traditional])).toEqual([0, 1, 0, 2, 0]);
});

test("a few Chinese characters in an English title do not split its story", () => {
  const text = "The request hit a timeout so the agent ran a retry and readers got a duplicate post.";
  const other = {
    title: "Idempotency keys end the duplicate post after a timeout",
    text: "Each retry risks one.",
  };
  for (const title of ["此撩恢渤".repeat(11), "Duplicate post 重复发帖"]) {
    expect(groupTexts([{ title, text }, other, BREAD])).toEqual([0, 0, 1]);
  }
});

test("a translation is one voice with its original, and another account is a second", () => {
  const items = Object.entries(ferry).map(([id, text]) => item(id, text));
  expect(voicesOf(items).map((voice) => voice.map(({ id }) => id))).toEqual([
    ["english", "translation"],
    ["otherAccount"],
  ]);
  expect(list(items).map(({ item_ids, voices }) => [item_ids.length, voices])).toEqual([[3, 2]]);
});

test.each([
  ["Focus: 罢工", "ferry"],
  ["Focus: 罷工", "ferry"],
  ["Focus: subway", "metro"],
  ["Focus: 智能体\n\n## Terms\n- 智能体（agent）", "memory"],
])("%j lifts what is in the other language", (user, id) => {
  const items = [
    item("bread", BREAD),
    item("ferry", ferry.english),
    item("metro", METRO),
    item("memory", MEMORY),
  ];
  const groups = list(items, user);
  expect(groups.filter(({ focus }) => focus.length > 0).map(({ item_ids }) => item_ids)).toEqual([[id]]);
  expect(groups[0].item_ids).toEqual([id]);
});

test("an avoided subject bars a title in the other language, and not a passing word", () => {
  const passing = { title: "A faster parser", text: "It has no strike against it." };
  const groups = list(
    [item("ferry", ferry.english), item("parser", passing)],
    "Focus: harbour, ferry\nAvoid: 罢工",
  );
  expect(groups.map(({ item_ids }) => item_ids)).toEqual([["parser"]]);
});

test("a Chinese note bears on an English story", () => {
  const groups = list([
    item("ferry", ferry.english),
    item("bread", BREAD),
    item("note", ferry.otherAccount, { own: true }),
  ]);
  expect(groups.map(({ item_ids }) => item_ids)).toEqual([["ferry", "note"], ["bread"]]);
});

test("a story that was published does not come back in the other language", () => {
  const precedents = [
    { topic_id: 1, title: "Ferries", status: "published", at: NOW, liking: 0, excerpts: [ferry.english] },
  ];
  const groups = list([item("again", ferry.translation), item("metro", METRO)], "", {
    precedents,
    judged: true,
  });
  expect(groups.map(({ item_ids }) => item_ids)).toEqual([["metro"]]);
});

test("a correction of a published story comes back, though it repeats the story's words", () => {
  const precedents = [
    { topic_id: 1, title: "Ferries", status: "published", at: NOW, liking: 0, excerpts: [ferry.english] },
  ];
  const listed = (title: string) =>
    list([item("again", { ...ferry.english, title })], "", { precedents, judged: true }).length;
  expect([listed(ferry.english.title), listed(`Correction: ${ferry.english.title}`)]).toEqual([0, 1]);
});

test("new terms are learnt from pairs, and not from a list of different subjects", () => {
  const agent = ["智能体", [["agent"]]];
  const taught = (user: string) => [...glossaryOf(termsInMemory({ user, memory: "" }))];
  expect(termsInList(["agent memory", "智能体记忆"])).toEqual([["智能体", ["agent"]]]);
  expect(termsInList(["提示词", "prompt", "缓存", "cache"])).toEqual([["提示词", ["prompt"]]]);
  expect(termsInText("我们昨天上线智能体（Agent）以后，缓存（cache）就满了。")).toEqual([
    ["智能体", ["agent"]],
  ]);
  expect([taught("- agents, 智能體"), taught("Focus: SQLite, agent memory, 智能体记忆")]).toEqual([
    [agent],
    [agent],
  ]);
  expect([
    taught("- 光刻机, lithography").length,
    taught("- 缓存, databases"),
    termsInText("张小明（Anthropic）"),
  ]).toEqual([1, [], []]);
  expect([taught("- Rust, 智能体"), taught("Focus: databases, 智能体")]).toEqual([[], []]);
});

test("cutting Chinese into words loses no character", () => {
  const run = fc.string({ unit: fc.constantFrom(..."记忆缓存的智能体数据库龘") });
  fc.assert(
    fc.property(run, (text) => segmented(text, NO_GLOSSARY).join("") === text),
    { seed: 19 },
  );
});

test("whatever holds a typed word has the tokens by which the index is asked for it", () => {
  const piece = fc.constantFrom(
    "记",
    "忆",
    "憶",
    "库",
    "cache",
    "Rust",
    "Ｃ++",
    "v2",
    "3.14",
    "é",
    " ",
    "，",
    "-",
  );
  const text = (most: number) => fc.array(piece, { maxLength: most }).map((pieces) => pieces.join(""));
  const isFindable = fc.property(text(6), text(4), text(6), (before, word, after) => {
    const whole = `${before}${/^\p{sc=Han}+$/u.test(word) ? word : ` ${word} `}${after}`;
    const queries = queriesFor([word]).filter((query) => holdsAny(whole, [query]));
    const has = (sought: string) =>
      tokensOf(whole).some((token) => (isWhole(sought) ? token === sought : token.startsWith(sought)));
    const found = queries.some(({ words }) => words.every(([form]) => tokensSought(form).every(has)));
    expect(found).toBe(/[^\s，]/.test(word));
  });
  fc.assert(isFindable, { seed: 19, numRuns: 300 });
});
