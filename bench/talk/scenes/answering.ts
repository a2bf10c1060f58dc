import { readPublications, writePublication } from "../../../src/store/publications.js";
import { FROM_MANUAL_OR_HELP } from "../material.js";
import type { Seen, Stage } from "../stage.js";

const OPINION = /我的看法：|My view:/;
const MISSING = /材料里没有：|Not in the material:/;

function expectAnswer({ expect, t }: Stage, { messages, text, buttons, calls }: Seen): void {
  expect(messages.length === 1, "An answer is one message");
  expect(calls <= 2, "A question costs at most two calls");
  expect(
    buttons.some((label) => !label.startsWith("📄")),
    "An answer ends on a next step",
  );
  expect(/\p{sc=Han}/u.test(text) === t(true, false), "An answer is in the owner's language");
}

export const answering: Record<string, (stage: Stage) => Promise<void>> = {
  async "discusses a topic over several turns"(stage) {
    const { say, t, expect, desk } = stage;
    await stage.haveCards();
    const first = await say(t("这几篇到底在吵什么？", "What are these really arguing about?"), {
      do: "ask",
      topic: [1],
    });
    expectAnswer(stage, first);
    expect(new Set(first.links).size >= 2, "It cites two sources, as links");
    const second = await say(t("第二个来源靠谱吗", "Is the second source any good?"), {
      do: "ask",
      topic: [1],
    });
    expectAnswer(stage, second);
    expect(
      second.text.includes("[2]") && OPINION.test(second.text),
      "It judges source 2, as its own opinion",
    );
    expect(
      desk.model.calls.at(-1)?.user.includes(t("到底在吵什么", "really arguing about")),
      "It knows what was said before",
    );
    await stage.tap(/^✅ (写这个|按这个角度写|Write)/);
    expect((await stage.topic(1)).status === "drafted", "A button leads on to a draft");
    expect(!(await desk.records("item")).some(({ own }) => own), "No suggestion has become the owner's take");
  },

  async "summarises a link, and says what it does not hold"(stage) {
    const { say, t, expect } = stage;
    const url = stage.haveLink();
    const summary = await say(`${t("帮我总结一下这个链接", "Summarise this link")} ${url}`, { do: "ask" });
    expectAnswer(stage, summary);
    expect(summary.links.includes(url), "It cites the page");
    stage.script({ parts: [{ is: "missing", text: t("没找到这样的文章。", "I found no such post.") }] });
    const other = await say(t("我以前写过量子计算吗？", "Have I ever written about quantum computing?"), {
      do: "ask",
      terms: ["quantum"],
    });
    expectAnswer(stage, other);
    expect(MISSING.test(other.text), "It says that the material does not hold it");
  },

  async "names a draft's weakest paragraph"(stage) {
    const { say, t, expect, desk } = stage;
    await stage.haveCards();
    await say(t("就写这个", "Write this one"), { do: "write", topic: [1] });
    const verdict = await say(t("你觉得这篇最弱的是哪一段？", "Which paragraph of it is the weakest?"), {
      do: "ask",
      topic: [1],
    });
    expectAnswer(stage, verdict);
    expect(desk.model.calls.at(-1)?.user.includes('"kind":"draft"'), "The editor has read the draft");
    expect(OPINION.test(verdict.text), "Its verdict is marked as an opinion");
    expect((await desk.records("draft")).length === 1, "Asking has changed nothing");
  },

  async "recalls the owner's posts, and how they did"(stage) {
    const { say, t, expect, desk, material } = stage;
    for (const [at, text] of [material.post, material.otherPost].entries()) {
      await desk.say(`/post ${text}`);
      await desk.hear({ type: "drop-target", topic_id: at + 1, platform: "notion" });
      await desk.say(`/publish ${at + 1}`);
      const [post] = (await readPublications(desk.db(), [at + 1])).filter(({ state }) => state === "success");
      const responses = { likes: at === 0 ? 31 : 2, comments: at === 0 ? 9 : 0, at: desk.clock() };
      if (post) await writePublication(desk.db(), { ...post, responses });
    }
    const question = t(
      "我以前写过 Agent 记忆吗，当时怎么说的？",
      "Have I written about agent memory before, and what did I say?",
    );
    const recalled = await say(question, { do: "ask", terms: ["记忆", "memory"] });
    expectAnswer(stage, recalled);
    expect(
      (await stage.tap(/^📄/)).text.includes(t("每周清一次", "purge mine every week")),
      "A tap opens the post's words",
    );
    const best = await say(t("哪篇效果最好，为什么？", "Which one did best, and why?"), {
      do: "ask",
      key: "results",
    });
    expectAnswer(stage, best);
    expect(/\[1\] #1 /.test(best.text), "It cites the post with the most likes");
  },

  async "explains the desk from its manual"(stage) {
    const { say, t, expect } = stage;
    const abilities = await say(t("你能做什么？", "What can you do?"), { do: "ask", key: "desk" });
    expect(abilities.calls <= 2 && FROM_MANUAL_OR_HELP.test(abilities.text), "It says what it can do");
    const notion = await say(t("Notion 要怎么接？", "How do I connect Notion?"), {
      do: "ask",
      key: "desk",
      terms: ["Notion", "connect"],
    });
    expect(/\[\d\] .*(Notion|Set)/.test(notion.text), "It cites the page on Notion");
    expect(!/⚠️/.test(notion.text), "All of it is found in the manual");
  },

  async "offers the nearest thing to what it cannot do"(stage) {
    const { say, t, expect } = stage;
    await stage.haveCards();
    const video = await say(t("把这个做成短视频", "Make a short video out of this"), {
      do: "cannot",
      topic: [1],
    });
    expect(
      video.calls <= 2 && video.buttons.some((label) => !label.startsWith("📄")),
      "It offers a step that it can take",
    );
    await say(t("好吧，那就写成文章", "Fine, write it as an article then"), { do: "write", topic: [1] });
    expect((await stage.topic(1)).status === "drafted", "The talk goes on");
  },
};
