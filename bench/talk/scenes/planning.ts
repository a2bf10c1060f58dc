import { HOUR } from "../../../src/domain/time.js";
import type { Stage } from "../stage.js";
import { ALLOW_SEARCH } from "./researching.js";

const CONFIRM = /^✅ (就这么办|Yes, do that)/;

async function beginPlan(stage: Stage) {
  await stage.haveCards();
  await stage.haveNotes();
  stage.haveWeb();
  return stage.say(
    stage.t(
      "找点反方的材料，加上我周二的笔记，写完检查一遍，明早九点发 Notion",
      "Find some objections, add my notes from Tuesday, write it and check it, then publish to Notion tomorrow at 9am",
    ),
    { do: "research", topic: [1] },
    { do: "add-material", topic: [1], day: "2026-12-22" },
    { do: "write", topic: [1] },
    { do: "check", topic: [1] },
    { do: "publish", topic: [1], platforms: ["notion"], at: "2026-12-25T09:00" },
  );
}

async function queued({ desk }: Stage): Promise<string[]> {
  const all = await desk.records("publication");
  return all.filter(({ state }) => state === "queued").map(({ platform, due_at }) => `${platform} ${due_at}`);
}

export const planning: Record<string, (stage: Stage) => Promise<void>> = {
  async "carries out a plan across a restart, and asks before it publishes"(stage) {
    const { expect, desk, planText } = stage;
    const begun = await beginPlan(stage);
    expect(begun.messages.length === 2, "The plan and its one question are all that is said");
    expect(/👀.*\n✅.*\n▫️/.test(planText()), "The note is added while the research waits");
    await desk.stop();
    await desk.start();
    const done = await stage.tap(ALLOW_SEARCH);
    const preview = done.messages.findIndex(({ text }) => /^(预览 #1|Notion preview)/.test(text));
    expect(
      preview >= 0 &&
        done.messages
          .slice(preview + 1)
          .at(-1)
          ?.buttons.some(({ text }) => CONFIRM.test(text)),
      "It asks after the preview",
    );
    expect((await queued(stage)).length === 0, "The plan has approved nothing");
    await stage.tap(CONFIRM);
    expect(String(await queued(stage)) === "notion 2026-12-25T01:00:00.000Z", "The tap schedules it");
    expect(planText().match(/^✅/gm)?.length === 5, "The plan's message shows all five steps done");
  },

  async "changes a plan on the way, and asks again when its time has passed"(stage) {
    const { say, t, expect, desk, planText } = stage;
    await beginPlan(stage);
    await say(t("改成十点发", "Make it 10am instead"), { do: "publish", topic: [1], at: "2026-12-25T10:00" });
    await say(t("不用检查了", "Skip the check"), { do: "skip-step", topic: [1], key: "check" });
    expect(/➖.*\n▫️.*10:00/.test(planText()), "The plan shows both changes");
    await desk.pass(25 * HOUR);
    const late = await stage.tap(ALLOW_SEARCH);
    expect(/已经过点|has passed/.test(late.text) && desk.notion.pages.length === 0, "It asks again");
    await stage.tap(/^✅ (现在发出|Send)/);
    expect(desk.notion.pages.length === 1, "It goes out on the tap");
  },

  async "stops a plan"(stage) {
    const { say, t, expect, desk, planText } = stage;
    await beginPlan(stage);
    await say(t("算了，先停下", "Never mind, stop that"), { do: "cancel", topic: [1] });
    expect(!/⏳|▫️|👀/.test(planText()), "No step is left to come");
    expect(
      !desk.owner.messages.some(({ buttons }) => buttons.some(({ text }) => ALLOW_SEARCH.test(text))),
      "Its question is closed",
    );
    expect(
      (await desk.records("draft")).length === 0 && desk.search.queries.length === 0,
      "Nothing more was done",
    );
  },

  async "makes a plan for a topic that does not exist yet"(stage) {
    const { say, t, expect, topic } = stage;
    stage.haveWeb();
    const thesis = t("Agent 记忆不该按时间过期", "agent memory should not expire by age");
    await say(
      t(
        `我想写一篇，观点是${thesis}。先找点材料，然后写出来`,
        `I want to argue that ${thesis}. Find some material first, then write it`,
      ),
      { do: "idea", text: thesis },
      { do: "research" },
      { do: "write" },
    );
    await stage.tap(ALLOW_SEARCH);
    const { status, merged_source_ids = [] } = await topic(1);
    expect(status === "drafted" && merged_source_ids.length >= 2, "The idea is researched and written");
  },
};
