import { DAY } from "../../../src/domain/time.js";
import { FROM_MANUAL_OR_HELP } from "../material.js";
import type { Stage } from "../stage.js";

const CONFIRM = /^✅ (就这么办|Yes, do that)/;

export const listening: Record<string, (stage: Stage) => Promise<void>> = {
  async "sorts an introduction, and answers a question on the way"({ say, tap, t, expect, file }) {
    await say("/start");
    const empty = file("USER.md");
    const answer = await say(t("等等，你能做什么？", "Wait, what can you do?"), { do: "ask", key: "desk" });
    expect(
      FROM_MANUAL_OR_HELP.test(answer.text) && file("USER.md") === empty,
      "The question is answered, and not stored",
    );
    const sorted = await say(
      t(
        "我写 Agent 和运维，读者是独立开发者，不想碰币圈。",
        "I write about agents and ops, for indie developers. I never touch crypto.",
      ),
      { do: "remember", key: "focus", text: "Agent, 运维, ops" },
      { do: "remember", key: "positioning", text: t("读者是独立开发者", "For indie developers") },
      { do: "remember", key: "avoid", text: "币圈, crypto" },
    );
    expect(sorted.messages.length === 1 && file("USER.md") === empty, "It is shown once before it is kept");
    const next = await tap(CONFIRM);
    expect(
      /独立开发者|indie/i.test(file("USER.md")) && /crypto/i.test(file("MEMORY.md")),
      "Each part is in its place",
    );
    expect(next.messages.length === 1 && /文风|sound/.test(next.text), "Only the style is still asked for");
  },

  async "keeps a dislike for one week only"({ say, tap, t, expect, desk }) {
    await say(t("这周先别推记忆相关的", "No memory stories for the rest of this week"), {
      do: "remember",
      key: "avoid",
      text: "记忆, memory",
      day: "2026-12-27",
    });
    expect((await tap(CONFIRM)).messages.length === 0, "Keeping it needs no message");
    expect(
      /memory.*27/i.test((await say("/memory")).text.replaceAll("MEMORY.md", "")),
      "It is kept, with its last day",
    );
    await desk.pass(4 * DAY);
    expect(!/记忆, |memory[, ]/.test((await say("/memory")).text), "It has ended by itself");
  },

  async "asks once for several changes"({ say, tap, t, expect, file }) {
    const asked = await say(
      t(
        "日报改到晚上十点，每天给我五个选题，以后别推币圈的",
        "Move the digest to 10pm, give me five topics a day, and no more crypto",
      ),
      { do: "set", key: "schedule.digest", text: "22:00" },
      { do: "set", key: "review.cards", text: "5" },
      { do: "remember", key: "avoid", text: "币圈, crypto" },
    );
    expect(asked.messages.length === 1, "There is one confirmation");
    expect((await tap(CONFIRM)).messages.length === 0, "Nothing more needs saying");
    expect(
      /22:00.*cards: 5/s.test(file("copydesk.yaml")) && /crypto/i.test(file("MEMORY.md")),
      "All three are done",
    );
  },
};
