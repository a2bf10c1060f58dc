import fc from "fast-check";
import { expect, test } from "vitest";
import { sourceNamed } from "../../src/sources/registry.js";
import { sourcesFor } from "../../src/text/source-ideas.js";

const spellings: Record<string, string[]> = {
  "hn:front": ["hn", "ＨＮ", "Hacker News", "hn 热榜", "https://news.ycombinator.com/news?p=2"],
  "hn:show": ["HN：Show", "news.ycombinator.com/show/"],
  "hn:search/ai agents": ["hn:search/AI  agents", "hn 搜索 ai agents", "Hacker News: AI agents"],
  "r/localllama": [
    "/r/LocalLLaMA/",
    "Reddit：LocalLLaMA",
    "https://old.reddit.com/r/LocalLLaMA/top/?t=week",
    "reddit https://m.reddit.com/r/localllama",
  ],
  "arxiv:cs.AI": ["arXiv：CS.ai", "arxiv cs.AI", "https://arxiv.org/list/cs.AI/recent?skip=0&show=50"],
  "arxiv:physics.optics": ["arxiv:Physics.Optics"],
  "arxiv:search/agent memory": ["arxiv Agent memory", "arxiv:search:agent memory"],
  "github:nodejs/node": [
    "GitHub：NodeJS/Node",
    "gh nodejs/node.git",
    "https://github.com/nodejs/node?tab=readme-ov-file#readme",
    "github.com/nodejs/node/releases/latest",
  ],
  "t.me/opsnotes": [
    "@OpsNotes",
    "tg：opsnotes",
    "https://t.me/s/OpsNotes?before=9",
    "telegram t.me/opsnotes/",
  ],
  "rsshub:/weibo/user/1": [
    "RSSHub：weibo/user/1",
    "rsshub://weibo/user/1",
    "rsshub https://rsshub.app/weibo/user/1",
  ],
  "hot:zhihu": ["知乎热榜", "“知乎的热榜”", "hot：知乎", "热榜 知乎", "Zhihu hot list", "hot zhihu"],
  "hot:hupu": ["hot:hupu", "NewsNow hupu"],
};

test.each(Object.entries(spellings))("%s is one source, however it is typed", (address, typed) => {
  expect(typed.map((words) => sourceNamed(words)?.address)).toEqual(typed.map(() => address));
});

test("one post, a site's own page, a feed and plain words name no source", () => {
  const others = [
    "https://news.ycombinator.com/item?id=1",
    "https://news.ycombinator.com/rss",
    "hn:search/",
    "https://www.reddit.com/r/sre/comments/1/post/",
    "https://notreddit.com/r/sre",
    "arxiv:2508.13426v2",
    "arxiv:hep-th/9901001",
    "arxiv https://arxiv.org/abs/2508.13426",
    "https://github.com/topics/agents",
    "https://github.com/nodejs/node/releases.atom",
    "github:nodejs/..",
    "https://t.me/opsnotes/12",
    "https://t.me/+invitation",
    "rsshub:/",
    "hot sauce",
  ];
  expect(others.filter(sourceNamed)).toEqual([]);
});

test("an address that has been recognised is recognised again as itself", () => {
  const piece = fc.constantFrom(
    ..."/:： .@?#-“".split(""),
    ".git",
    "search",
    "r/",
    "热榜",
    "Ab",
    "cs",
    "s/",
    "12",
  );
  const more = fc.array(fc.oneof(piece, fc.string({ unit: "grapheme", maxLength: 2 })), { maxLength: 4 });
  const opening = fc.constantFrom(
    ...Object.values(spellings).flat(),
    "hn:",
    "arxiv:",
    "gh:a/",
    "rsshub:",
    "hot:",
  );
  fc.assert(
    fc.property(opening, more, (start, rest) => {
      const source = sourceNamed(start + rest.join(""));
      fc.pre(source !== undefined);
      expect(sourceNamed(source.address)).toMatchObject({ kind: source.kind, address: source.address });
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("a focus gives a handful of sources, the best of each subject first, and a hot list only in Chinese", () => {
  const ideas = (focus: string[], chinese = false) => sourcesFor(focus, chinese, (one) => one === "r/rust");
  expect(ideas(["Rust", "SRE", "beekeeping", "LLMs"])).toEqual([
    "r/sre",
    "hn:search/beekeeping",
    "r/LocalLLaMA",
    "github:rust-lang/rust",
    "hn:search/postmortem",
  ]);
  expect(ideas(["知识管理"], true)).toEqual(["r/ObsidianMD", "r/PKMS", "hot:sspai"]);
  expect(ideas(["知识管理"])).toEqual(["r/ObsidianMD", "r/PKMS"]);
  expect(ideas(["cryptography", "investigations"])).toEqual([
    "r/netsec",
    "hn:search/investigations",
    "arxiv:cs.CR",
  ]);
});
