import { isNode, type YAMLMap } from "yaml";
import type { Choice, MessageOf } from "../../src/domain/message.js";
import type { Adaptation, Publication } from "../../src/domain/publication.js";
import { postFields } from "../../src/text/post-fields.js";
import { writeYaml } from "../../src/text/yaml.js";
import { versionChoices } from "./changes.js";
import { markdownSpans } from "./markdown.js";
import { bold, folded, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const FOLD_LENGTH = 500;
const MOST_FAULTS_SHOWN = 6;
/** Its address is neither on the web, nor from the top of the site, nor filled in by a template. */
const IMAGE_BESIDE_ARTICLE = /!\[[^[\]\n]*\]\(<?(?![a-z]+:|[/{<])([^\s()>]{1,200})/g;

function choicesFor(
  { topic_id, platform, version, live, photo_ids, history }: Publication,
  hasEvidence: boolean,
): Choice[][] {
  const versions = { [platform]: version };
  const edit: Choice = { label: "edit", request: { type: "edit", topic_id, platform } };
  const publish = { type: "publish", topic_id, versions, seen: true } as const;
  const drop = { type: "drop-target", topic_id, platform, version } as const;
  const passages: Choice = { label: "passages", request: { type: "evidence", topic_id } };
  if (live) {
    return [[{ label: "correct-now", request: publish }], [edit, { label: "keep-published", request: drop }]];
  }
  return [
    [{ label: "publish", values: { platform }, request: publish }],
    [
      { label: "schedule", request: { type: "choose-time", topic_id, versions } },
      edit,
      { label: "skip", request: drop },
    ],
    [
      ...(hasEvidence ? [passages] : []),
      ...(history.length > 0 ? versionChoices({ topic_id, platform, version }) : []),
    ],
    photo_ids.length > 0 ? [{ label: "remove-photos", request: { type: "remove-photos", topic_id } }] : [],
  ];
}

/** The front matter of the folder's file, but for the fields that are shown in other ways. */
function frontMatterLines(text: Adaptation, shown: readonly string[]): string[] {
  const fields = postFields(text);
  const { items } = fields.contents as YAMLMap;
  // A field that another one repeats must stay, or that one could not be written.
  const rest = items.filter(
    ({ key, value }) => !shown.includes(String(key)) || (isNode(value) && value.anchor),
  );
  items.splice(0, items.length, ...rest);
  return writeYaml(fields).trimEnd().split("\n");
}

function fieldLines(
  { publication: { platform, live }, keeps_front_matter }: MessageOf<"preview">,
  text: Adaptation,
  words: Wording,
): string[] {
  const { summary, slug, category, tags, front_matter, left_out } = text;
  const named = Object.entries({ summary, slug, category, tags: words.list(tags) })
    .filter(([, value]) => value !== "")
    .map(([field, value]) => words.say("preview-field", { field: words.field(field), value }));
  if (!keeps_front_matter) {
    const { categories = [], fields = [] } = left_out ?? {};
    return [
      ...named,
      ...(categories.length > 0
        ? [words.say("preview-one-category", { platform, categories: words.list(categories) })]
        : []),
      ...(fields.length > 0
        ? [words.say("preview-fields-left-out", { platform, fields: words.list(fields) })]
        : []),
    ];
  }
  const lines = front_matter
    ? frontMatterLines(text, ["title"])
    : [...named, ...frontMatterLines(text, ["title", "slug", "description", "categories", "tags"])];
  return live || postFields(text).get("date") ? lines : [...lines, words.say("preview-dated-when-sent")];
}

/** Marks in the body that this platform's readers will not see as the owner's editor shows them. */
function markLines(
  { publication: { platform }, keeps_front_matter }: MessageOf<"preview">,
  body: string,
  words: Wording,
): string[] {
  if (!keeps_front_matter) {
    return /!\[[^[\]\n]*\]\((?!<?https?:)/.test(body)
      ? [words.say("preview-local-images", { platform })]
      : [];
  }
  const images = Array.from(body.matchAll(IMAGE_BESIDE_ARTICLE), ([, name = ""]) => name);
  const files = words.list([...new Set(images)].slice(0, MOST_FAULTS_SHOWN));
  return [
    ...(files ? [words.say("preview-images-not-given", { files })] : []),
    ...(/^> ?\[!\p{L}/mu.test(body) ? [words.say("preview-callout")] : []),
  ];
}

/** All that goes out beside the words, so that the tap approves nothing unseen. */
function extras(preview: MessageOf<"preview">, text: Adaptation, words: Wording): string[] {
  const { platform, photo_ids, photos_left_out, blog_link, planned_at } = preview.publication;
  const leftOut = words.list(photos_left_out.map(String));
  return [
    ...fieldLines(preview, text, words),
    ...markLines(preview, text.body, words),
    ...(planned_at ? [words.say("preview-planned", { time: planned_at })] : []),
    ...(blog_link ? [words.say("preview-blog-link")] : []),
    ...(photo_ids.length > 0 ? [words.say("preview-photos", { count: photo_ids.length })] : []),
    ...(leftOut ? [words.say("preview-photos-left-out", { platform, numbers: leftOut })] : []),
  ];
}

export async function previewView(preview: MessageOf<"preview">, words: Wording): Promise<View> {
  const { publication, long_form, evidence, warnings, notes = [] } = preview;
  const { topic_id, platform, state, text, live } = publication;
  if (!text) return view([]);
  const body = long_form ? await markdownSpans(text.body) : [{ text: text.body }];
  const remarks = publication.remarks.filter(({ by_model }) => !by_model || text.by_model);
  const faults = warnings.slice(0, MOST_FAULTS_SHOWN).map((finding) => `⚠️ ${words.reason(finding)}`);
  if (warnings.length > MOST_FAULTS_SHOWN) {
    faults.push(words.say("and-more", { count: warnings.length - MOST_FAULTS_SHOWN }));
  }
  const below = [
    ...extras(preview, text, words),
    ...(evidence ? [words.say(evidence.key, evidence.values)] : []),
    ...(notes.length > 0 ? [words.say("preview-notes", { notes: words.list(notes) })] : []),
    ...faults,
    ...remarks.map(({ key, values }) => words.say(key, values)),
  ];
  return view(
    [
      bold(words.say(live ? "correction-heading" : "preview-heading", { id: String(topic_id), platform })),
      text.gist !== "" && words.say("preview-gist", { gist: text.gist }),
      "",
      text.title !== "" && bold(text.title),
      text.body.length > FOLD_LENGTH ? folded(body) : body,
      below.length > 0 && "",
      ...below,
      state !== "ready" && `\n${words.say("preview-closed", { state })}`,
    ],
    state === "ready"
      ? choicesFor(publication, evidence?.key === "evidence-line").map((row) =>
          row.map((choice) => words.button(choice)),
        )
      : [],
  );
}
