import type { BriefingLine } from "../../src/domain/daily-briefing.js";
import type { Choice, MessageOf } from "../../src/domain/message.js";
import { clip } from "../../src/text/clip.js";
import { inert } from "../../src/text/inert.js";
import { bold, type Line, link, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const LONGEST_SOURCE = 24;

function storyLine(
  { text, source, url, voices, trend, topic_id }: BriefingLine,
  number: number,
  words: Wording,
): Line {
  const origin = link(inert(clip(source, LONGEST_SOURCE)) || words.say("briefing-link"), url);
  const more = voices > 1 ? ` ${words.say("briefing-more", { count: voices - 1 })}` : "";
  const growth = trend && ` · ${words.say("briefing-trend", { counts: trend.join(" → ") })}`;
  return [
    `${number}. ${topic_id ? `#${topic_id} ` : ""}${inert(text.replace(/\s+/g, " "))} · `,
    origin,
    growth ?? more,
  ];
}

export function briefingView(
  { briefing_id, lines, left_out, can_ask, earlier_at }: MessageOf<"briefing">,
  words: Wording,
): View {
  const numbered = lines.map((line, at) => ({ line, number: at + 1 }));
  function section(heading: "briefing-others" | "briefing-rising", isRising: boolean): Line[] {
    const own = numbered.filter(({ line }) => (line.trend !== undefined) === isRising);
    const rows = own.map(({ line, number }) => storyLine(line, number, words));
    return rows.length > 0 ? [bold(words.say(heading)), ...rows, ""] : [];
  }
  const row = (label: Choice["label"], question?: string) =>
    numbered.map(({ number }) =>
      words.button({
        label,
        values: { number },
        request: { type: "briefing-line", briefing_id, number, question },
      }),
    );
  return view(
    [
      earlier_at !== undefined && words.say("briefing-of", { time: earlier_at }),
      ...section("briefing-others", false),
      ...section("briefing-rising", true),
      words.say(lines.length > 0 ? "briefing-left-out" : "briefing-nothing-else", { count: left_out }),
      lines.length > 0 && words.say(can_ask ? "briefing-ways" : "briefing-way"),
    ],
    [can_ask ? row("ask-line", words.say("briefing-question")) : [], row("line-as-topic")],
  );
}
