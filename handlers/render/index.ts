import type { Choice, Message, MessageOf } from "../../src/domain/message.js";
import { answerView, citationView } from "./answer.js";
import { briefingView } from "./briefing.js";
import { calendarView } from "./calendar.js";
import { changesView } from "./changes.js";
import { commentsView } from "./comments.js";
import { diagnosisView } from "./diagnosis.js";
import { draftView } from "./draft.js";
import { drawingsView } from "./drawings.js";
import { findingsView } from "./findings.js";
import { handOverView } from "./hand-over.js";
import { interviewView, outlineView, titlesView, voiceView } from "./long-form.js";
import { memoryView } from "./memory.js";
import { commandsView, digestView, sourcesView, statusView, topicsView } from "./overview.js";
import { pieceView } from "./piece.js";
import { heldPlanView, planView } from "./plan.js";
import { previewsView, previewView } from "./preview.js";
import { progressView, proofView } from "./progress.js";
import { readingView } from "./reading.js";
import { diffView, reportView } from "./report.js";
import { proposalView, retrospectiveView } from "./retrospective.js";
import { costView, hitsView, storyView } from "./story.js";
import { evidenceView, topicView } from "./topic.js";
import { type Button, bold, copyable, inRows, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const LONGEST_HALF_ROW = 24;

/** Buttons go two to a row, unless a phone would then cut a label short. A Han character is as wide as two letters. */
function perRow(buttons: readonly Button[]): number {
  return buttons.some(({ label }) => label.replace(/\p{sc=Han}/gu, "..").length > LONGEST_HALF_ROW) ? 1 : 2;
}

function noticeView({ lines, blocks = [], choices = [], copy }: MessageOf<"notice">, words: Wording): View {
  const buttons = words.buttons(choices);
  return view(
    [
      ...lines.map((phrase) => words.phrase(phrase)),
      ...blocks.flatMap((block) => [words.reason(block), words.needs(block)]),
      ...(copy ? ["", copyable(copy)] : []),
    ],
    inRows(buttons, perRow(buttons)),
  );
}

function blockView(
  { stuck: { worker, topic_id, block }, also = [], details, choices, copy }: MessageOf<"block">,
  words: Wording,
): View {
  const buttons = words.buttons(choices);
  const shown = view(
    [
      bold(
        topic_id === null
          ? words.say("stopped", { worker })
          : words.say("stopped-on", { worker, id: String(topic_id) }),
      ),
      also.length > 0 &&
        words.say("also-stopped", {
          others: words.list(
            also.map((other) => `${words.role(other.worker)}${other.topic_id ? ` #${other.topic_id}` : ""}`),
          ),
        }),
      words.reason(block),
      ...details.map((detail) => `· ${words.reason(detail)}`),
      words.needs({ ...block, values: { ...block.values, id: String(topic_id) } }),
      ...(copy ? ["", words.say("text-to-copy"), copyable(copy)] : []),
    ],
    inRows(buttons, perRow(buttons)),
  );
  return { ...shown, ...(block.screenshot && { picture: { base64: block.screenshot, isCode: false } }) };
}

function loginCodeView({ platform, png_base64 }: MessageOf<"login-code">, words: Wording): View {
  const newCode = words.button({ label: "new-code", request: { type: "login", platform } });
  return {
    ...view([words.say("scan-code", { platform }), words.say("scan-from-album")], [[newCode]]),
    picture: { base64: png_base64, isCode: true },
  };
}

function missedView({ count, since }: MessageOf<"missed">, words: Wording): View {
  const choices: Choice[] = [
    { label: "status", request: { type: "status" } },
    { label: "topics", request: { type: "topics" } },
  ];
  return view([words.say("messages-missed", { count, time: since })], [words.buttons(choices)]);
}

const views: {
  [Kind in Message["kind"]]: (message: MessageOf<Kind>, words: Wording) => View | Promise<View>;
} = {
  notice: noticeView,
  block: blockView,
  missed: missedView,
  report: reportView,
  diff: diffView,
  changes: changesView,
  story: storyView,
  hits: hitsView,
  cost: costView,
  diagnosis: diagnosisView,
  retrospective: retrospectiveView,
  proposal: proposalView,
  "login-code": loginCodeView,
  answer: answerView,
  briefing: briefingView,
  comments: commentsView,
  reading: readingView,
  citation: citationView,
  findings: findingsView,
  plan: planView,
  "plan-held": heldPlanView,
  topic: topicView,
  evidence: evidenceView,
  interview: interviewView,
  outline: outlineView,
  draft: draftView,
  piece: pieceView,
  titles: titlesView,
  voice: voiceView,
  preview: previewView,
  previews: previewsView,
  drawings: drawingsView,
  "hand-over": handOverView,
  menu: ({ line, rows }, words) =>
    view(
      [words.phrase(line)],
      rows.map((row) => words.buttons(row)),
    ),
  proof: proofView,
  progress: progressView,
  file: ({ name, content, caption, choices = [] }, words) => ({
    ...view([words.phrase(caption)], [words.buttons(choices)]),
    file: { name, content, printable: caption.key !== "file-published" },
  }),
  calendar: calendarView,
  commands: commandsView,
  sources: sourcesView,
  topics: topicsView,
  memory: memoryView,
  status: statusView,
  digest: digestView,
};

export async function render(message: Message, words: Wording): Promise<View> {
  const show = views[message.kind] as (message: Message, words: Wording) => View | Promise<View>;
  return show(message, words);
}
