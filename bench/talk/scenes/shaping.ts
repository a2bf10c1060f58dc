import type { Stage } from "../stage.js";

export const shaping: Record<string, (stage: Stage) => Promise<void>> = {
  async "starts from the owner's idea"({ say, t, expect, topic, desk }) {
    const thesis = t("审计权限比审计代码更重要", "auditing permissions matters more than auditing code");
    const words = t(
      `我想写一篇关于 Skill 安全审计的，核心观点是${thesis}`,
      `I want to write about auditing skills. My thesis is that ${thesis}`,
    );
    const card = await say(words, {
      do: "idea",
      title: t("Skill 安全审计", "Auditing skills"),
      text: thesis,
    });
    expect(
      card.calls === 1 && card.messages.length === 1 && card.text.startsWith("#1"),
      "It is a topic at once",
    );
    expect(
      card.text.includes(thesis) && (await topic(1)).thesis?.includes(thesis),
      "The thesis is kept word for word",
    );
    await say(t("直接写吧", "Go ahead and write it"), { do: "write", topic: [1] });
    expect(
      desk.model.calls.some(({ user }) => user.includes("owners_thesis") && user.includes(words)),
      "The writer has it",
    );
  },

  async "finds another angle, and merges two topics"({ say, t, expect, topic, haveCards }) {
    await haveCards(3);
    const angle = await say(t("换个角度", "Try another angle"), { do: "angle", topic: [1] });
    expect(/^#1 .*🔄/ms.test(angle.text), "The card shows the new angle");
    const merged = await say(t("把 1 和 3 合并", "Merge 1 and 3"), { do: "merge", topic: [1, 3] });
    expect(/^#1 .*🔗/ms.test(merged.text), "The card shows the merge");
    expect(
      (await topic(1)).merged_source_ids.length === 5 && (await topic(3)).replaced_by === 1,
      "One topic has all five sources",
    );
  },

  async "splits a topic in two"({ say, t, expect, topic, haveCards }) {
    await haveCards();
    const before = (await topic(1)).merged_source_ids;
    const cards = await say(t("这个太大了，拆成两篇", "Split this in two"), { do: "split", topic: [1] });
    expect(/^#1 /m.test(cards.text) && /^#2 /m.test(cards.text), "There are two cards");
    const after = [await topic(1), await topic(2)].flatMap(({ merged_source_ids = [] }) => merged_source_ids);
    expect(
      before.every((id) => after.includes(id)),
      "No source is lost",
    );
    await say(t("先写 #2", "Write #2 first"), { do: "write", topic: [2] });
    expect((await topic(2)).status === "drafted", "The new one can be written");
  },

  async "adds a note and a link, drops a source and pins another"(stage) {
    const { say, t, expect, topic, desk } = stage;
    await stage.haveCards();
    await stage.haveNotes();
    const [, second, third] = (await topic(1)).merged_source_ids;
    const note = await say(t("加上我 12 月 22 日那节笔记", "Add my note from 22 December"), {
      do: "add-material",
      topic: [1],
      day: "2026-12-22",
    });
    expect(
      note.messages.length === 1 && note.text.includes(t("忘了我的偏好", "forgot my preference")),
      "The card shows the note",
    );
    const link = await say(`${t("把这个链接也用上", "Use this link too")} ${stage.haveLink()}`, {
      do: "add-material",
      topic: [1],
    });
    expect(
      link.messages.length === 1 && link.text.includes("Write memories with their source"),
      "The card shows the link",
    );
    const both = await say(
      t("去掉第二个来源，第三个一定要用上", "Drop the second source, and the third must be in the piece"),
      { do: "drop-sources", topic: [1], sources: [2] },
      { do: "pin-sources", topic: [1], sources: [3] },
    );
    const { merged_source_ids, pinned } = await topic(1);
    expect(both.messages.length === 1 && /➖.*📌/s.test(both.text), "One card shows both");
    expect(
      merged_source_ids.length === 4 && !merged_source_ids.includes(second) && pinned?.[0] === third,
      "They are the ones meant",
    );
    await stage.tap(/^✅ (写这个|Write it)/);
    expect(
      (await desk.records("draft"))[0]?.points.some(({ source_id }) => source_id === third),
      "The draft cites the pinned one",
    );
  },
};
