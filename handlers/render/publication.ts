import type { MessageOf } from "../../src/domain/message.js";
import { isWanted, type Publication, type PublicationState } from "../../src/domain/publication.js";
import { clip } from "../../src/text/clip.js";
import { markdownSpans } from "./markdown.js";
import { bold, folded, type Line, link, type Span, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const FOLD_LENGTH = 500;

const marks: Record<PublicationState, string> = {
  pending: "✍️",
  ready: "👀",
  queued: "⏳",
  sending: "⏳",
  success: "✅",
  failed: "⛔",
  unknown: "❓",
  mismatch: "⚠️",
  dropped: "➖",
  withdrawn: "➖",
};

export async function previewView(
  { publication, long_form }: MessageOf<"preview">,
  words: Wording,
): Promise<View> {
  const { topic_id, platform, version, state, text } = publication;
  if (!text) return view([]);
  const body = long_form ? await markdownSpans(text.body) : [{ text: text.body }];
  const fields = {
    summary: text.summary,
    slug: text.slug,
    category: text.category,
    tags: words.list(text.tags),
  };
  const fieldLines = Object.entries(fields).map(
    ([field, value]) =>
      value !== "" && words.say("preview-field", { field: words.say(`field-${field}`), value }),
  );
  const buttons = [
    words.button({
      label: "publish",
      values: { platform },
      intent: { type: "publish", topic_id, versions: { [platform]: version } },
    }),
    words.button({
      label: "skip",
      intent: { type: "set-target", topic_id, platform, wanted: false, version },
    }),
  ];
  return view(
    [
      bold(words.say("preview-heading", { id: String(topic_id), platform })),
      text.gist !== "" && words.say("preview-gist", { gist: text.gist }),
      "",
      text.title !== "" && bold(text.title),
      text.body.length > FOLD_LENGTH ? folded(body) : body,
      fieldLines.some(Boolean) && "",
      ...fieldLines,
      state !== "ready" && `\n${words.say("preview-closed", { state })}`,
    ],
    state === "ready" ? [buttons] : [],
  );
}

/** A path, or an address that Telegram will not link, is shown as it is. */
export function postLink({ url }: Publication, label: string): Span {
  const span = link(label, url);
  return span.url ? span : { text: url ?? label };
}

function progressLine(publication: Publication, stuck: boolean, words: Wording): Line {
  const { platform, state, verified, problem, due_at, updated_at } = publication;
  const name = [`${stuck ? "⛔" : marks[state]} `, bold(words.platform(platform)), "  "];
  if (state === "success") {
    const fields = words.list(verified.map((field) => words.say(`field-${field}`)));
    return [
      ...name,
      `${words.say("progress-verified", { fields })} · `,
      postLink(publication, words.say("link")),
    ];
  }
  if (stuck || problem) return [...name, words.say("progress-stuck")];
  if (state === "queued" && due_at && due_at > updated_at) {
    return [...name, words.say("progress-waiting", { time: due_at })];
  }
  return [...name, words.say("progress-state", { state })];
}

export function progressView(
  { topic, publications, stuck, offer, platforms }: MessageOf<"progress">,
  words: Wording,
): View {
  const wanted = publications.filter(isWanted);
  const done = wanted.filter(({ state }) => state === "success").length;
  const ready = publications.filter(({ state }) => state === "ready");
  const versions = Object.fromEntries(ready.map(({ platform, version }) => [platform, version]));
  const publishAll = words.button({
    label: ready.length === wanted.length ? "publish-all" : "publish-ready",
    values: { count: ready.length },
    intent: { type: "publish", topic_id: topic.id, versions },
  });
  const additions = platforms
    .filter((name) => !wanted.some(({ platform }) => platform === name))
    .map((platform) =>
      words.button({
        label: "add-target",
        values: { platform },
        intent: { type: "set-target", topic_id: topic.id, platform, wanted: true },
      }),
    );
  return view(
    [
      bold(words.say("progress-heading", { id: String(topic.id), done, count: wanted.length })),
      clip(topic.title, 80),
      ...publications.map((publication) =>
        progressLine(publication, stuck.includes(publication.platform), words),
      ),
    ],
    [offer && ready.length > 0 ? [publishAll] : [], additions],
  );
}
