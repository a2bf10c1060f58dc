import type { Choice, MessageOf } from "../../src/domain/message.js";
import { type Figures, LEAST_FOR_USUAL, type Lesson } from "../../src/domain/retrospective.js";
import type { Key, Label } from "../../src/domain/words.js";
import { clip } from "../../src/text/clip.js";
import { section } from "./lists.js";
import { moneyLine } from "./story.js";
import { bold, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const MOST_LISTED = 4;

/** A machine without a Chinese font gets English labels, and one without any font gets no picture. */
async function chartOf({ from, to, funnel }: Figures, wording: Wording): Promise<View["picture"]> {
  if (funnel.items === 0) return undefined;
  const { canDraw, drawChart } = await import("./chart.js");
  if (!canDraw("a", "x")) return undefined;
  const words = canDraw("选", "题") ? wording : wording.in("en");
  const png = drawChart({
    title: words.say("retro-heading", { from: words.date(from), to: words.date(to) }),
    note: words.say("chart-scale"),
    bars: Object.entries(funnel).map(([stage, value]) => ({
      label: words.say("chart-stage", { stage }),
      value,
    })),
  });
  return { base64: png.toString("base64"), isCode: false, caption: wording.say("chart-caption") };
}

export async function retrospectiveView(
  { figures, cost, why_no_lessons }: MessageOf<"retrospective">,
  words: Wording,
): Promise<View> {
  const {
    from,
    to,
    funnel,
    rejected,
    platforms,
    best = [],
    too_few = [],
    sources,
    wishes = [],
    edited,
    blocks,
  } = figures;
  const wasCompared = platforms.some(
    ({ platform, read }) => read > 0 && !too_few.some((one) => one.platform === platform),
  );
  const part = (heading: Key, lines: readonly Line[]): Line[] => section(heading, lines, words, MOST_LISTED);
  const sourceLine = (key: Key) => (source: Figures["sources"][number]) =>
    words.say(key, { ...source, title: clip(source.title, 40) });
  const idle = sources.filter(({ cards }) => cards === 0);
  const closing = [moneyLine(cost, words), why_no_lessons && words.phrase(why_no_lessons)].flatMap(
    (line) => line || [],
  );
  const lines = [
    bold(words.say("retro-heading", { from: words.date(from), to: words.date(to) })),
    words.say("retro-proposed", funnel),
    funnel.cards > 0 && words.say("retro-decided", { ...funnel, rejected }),
    figures.published_own > 0 && words.say("retro-own", { count: figures.published_own }),
    ...part(
      "heading-published",
      platforms.map((one) => words.say(one.read > 0 ? "retro-platform-read" : "retro-platform", one)),
    ),
    ...part("retro-best", [
      ...best.map(({ topic_id, title, ...counts }) =>
        words.say("retro-standout", { ...counts, id: String(topic_id), title: clip(title, 40) }),
      ),
      ...(best.length === 0 && wasCompared ? [words.say("retro-no-standout")] : []),
    ]),
    too_few.length > 0 &&
      words.say("retro-too-few", {
        platforms: too_few.map(({ platform }) => platform).join(","),
        least: LEAST_FOR_USUAL,
      }),
    ...part("retro-earning", sources.filter(({ cards }) => cards > 0).map(sourceLine("retro-source"))),
    ...part("retro-idle", idle.map(sourceLine("retro-source-idle"))),
    idle.length > 0 && words.say("retro-idle-hint"),
    ...part("retro-rewrites", [
      ...(edited > 0 ? [words.say("retro-edited", { count: edited })] : []),
      ...wishes.map((wish) => `“${clip(wish, 60)}”`),
    ]),
    ...part(
      "retro-blocks",
      blocks.map(({ worker, block, times }) =>
        words.say("retro-block", { worker, times, reason: clip(words.reason(block), 100) }),
      ),
    ),
    ...(closing.length > 0 ? ["", ...closing] : []),
  ];
  return { ...view(lines), picture: await chartOf(figures, words) };
}

export function proposalView({ proposal }: MessageOf<"proposal">, words: Wording): View {
  const { id, state, add, remove, grounds } = proposal;
  const diff = (mark: string) => (lesson: Lesson) =>
    `${mark} ${words.say("lesson-line", { section: lesson.section, line: lesson.line })}`;
  const answer = (label: Label, given: "accepted" | "refused" | "undone"): Choice => ({
    label,
    request: { type: "answer-proposal", id, answer: given },
  });
  const choices = {
    proposed: [answer("accept-lesson", "accepted"), answer("refuse-lesson", "refused")],
    accepted: [answer("undo-lesson", "undone")],
    refused: [],
    undone: [],
  };
  return view(
    [
      bold(words.say("proposal-heading", { state })),
      ...remove.map(diff("➖")),
      ...add.map(diff("➕")),
      "",
      ...grounds.map(({ topic_id, title, did }) =>
        words.say("proposal-ground", { id: String(topic_id), title: clip(title, 50), did }),
      ),
    ],
    [words.buttons(choices[state])],
  );
}
