import type { Message, MessageOf } from "../../src/domain/message.js";
import { digestView, memoryView, sourcesView, statusView, topicsView } from "./overview.js";
import { previewView, progressView } from "./publication.js";
import { draftView, evidenceView, topicView } from "./topic.js";
import { bold, inRows, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

function noticeView({ lines, blocks = [], choices = [] }: MessageOf<"notice">, words: Wording): View {
  return view(
    [
      ...lines.map(({ key, values }) => words.say(key, values)),
      ...blocks.flatMap((block) => [words.reason(block), words.needs(block)]),
    ],
    inRows(
      choices.map((choice) => words.button(choice)),
      2,
    ),
  );
}

function blockView(
  { stuck: { worker, topic_id, block }, rows, choices }: MessageOf<"block">,
  words: Wording,
): View {
  return view(
    [
      bold(
        topic_id === null
          ? words.say("stopped", { worker })
          : words.say("stopped-on", { worker, id: String(topic_id) }),
      ),
      words.reason(block),
      ...rows.map(({ finding }) => `· ${words.reason(finding)}`),
      words.needs({ ...block, values: { ...block.values, id: String(topic_id) } }),
    ],
    inRows(
      choices.map((choice) => words.button(choice)),
      choices.length > 2 ? 1 : 2,
    ),
  );
}

const views: {
  [Kind in Message["kind"]]: (message: MessageOf<Kind>, words: Wording) => View | Promise<View>;
} = {
  notice: noticeView,
  block: blockView,
  topic: topicView,
  evidence: evidenceView,
  draft: draftView,
  preview: previewView,
  progress: progressView,
  file: ({ name, content, caption }, words) => ({
    ...view([words.say(caption.key, caption.values)]),
    file: { name, content },
  }),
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
