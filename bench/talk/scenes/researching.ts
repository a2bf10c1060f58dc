import { objection, paper } from "../material.js";
import type { Stage } from "../stage.js";

export const ALLOW_SEARCH = /^✅ (可以，搜吧|Yes, search)/;

export const researching: Record<string, (stage: Stage) => Promise<void>> = {
  async "finds an objection and the paper behind it, after asking once"(stage) {
    const { say, t, expect, topic, desk } = stage;
    await stage.haveCards();
    stage.haveWeb();
    const asking = await say(t("找点反方的材料", "Find some material against this"), {
      do: "research",
      topic: [1],
    });
    expect(
      asking.text.includes("SearXNG") && desk.search.queries.length === 0,
      "It asks before any query leaves",
    );
    const found = await stage.tap(ALLOW_SEARCH);
    expect(asking.calls + found.calls <= 6, "Research costs at most six calls");
    expect(
      [objection, paper].every(({ title }) => found.text.includes(title)),
      "It has the objection and the paper",
    );
    expect((await topic(1)).merged_source_ids.length >= 5, "They have joined the topic");
    const again = await say(t("再找找有没有别的数据", "Look for more data on it"), {
      do: "research",
      topic: [1],
    });
    expect(
      !again.buttons.some((label) => ALLOW_SEARCH.test(label)) && /找过|Looked in/.test(again.text),
      "It does not ask twice",
    );
  },

  async "looks in its own store first"(stage) {
    const { say, t, expect, desk } = stage;
    await stage.haveNotes();
    await say(t("找找关于 Agent 忘记用户偏好的材料", "Research agents that forget a user's preference"), {
      do: "research",
    });
    const found = await stage.tap(/这次不用|Not there/);
    expect(found.text.includes(t("忘了我的偏好", "forgot my preference")), "It finds the owner's note");
    expect(desk.search.requests.length === 0, "Nothing has left the machine");
    await stage.tap(/就写这些|Write about these/);
    expect((await stage.topic(1)).status === "drafted", "What it found can be written up");
  },

  async "tells a failed search from one that found nothing"(stage) {
    const { say, t, expect, desk } = stage;
    const everything = {
      match: () => true,
      when: "before",
      times: Number.POSITIVE_INFINITY,
      do: { status: 503 },
    } as const;
    for (const double of [desk.search, desk.moltbook]) double.fail(everything);
    await say(
      t(
        "查一下有没有人测过量子退火做排班",
        "Research whether anyone has tried quantum annealing for shift plans",
      ),
      { do: "research" },
    );
    const failed = await stage.tap(ALLOW_SEARCH);
    expect(
      /没搜成|search failed/.test(failed.text) && !/什么都没找到|found nothing/.test(failed.text),
      "It says that the search failed",
    );
    for (const double of [desk.search, desk.moltbook]) double.clearFaults();
    const nothing = await stage.tap(/^(重试|Retry)/);
    expect(
      /什么都没找到|found nothing/.test(nothing.text) && nothing.calls === 1,
      "With no hits it writes nothing",
    );
  },
};
