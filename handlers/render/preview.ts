import type { Choice, MessageOf, Preview } from "../../src/domain/message.js";
import {
  type Adaptation,
  type Publication,
  versionsOf,
  withoutCredits,
} from "../../src/domain/publication.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { versionChoices } from "./changes.js";
import { commentLines } from "./comments.js";
import { offerForOtherPosts, whatChanges } from "./correction.js";
import { addingChoices, foldedInto, MOST_UNFOLDED } from "./folding.js";
import { markdownSpans } from "./markdown.js";
import { notesLine, remarksOn } from "./preview-remarks.js";
import { type Button, bold, folded, inRows, type Line, quoted, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const FOLD_LENGTH = 500;

const publishing = ({ topic_id, platform, version }: Publication) =>
  ({ type: "publish", topic_id, versions: { [platform]: version }, seen: true }) as const;
const editing = ({ topic_id, platform }: Publication) => ({ type: "edit", topic_id, platform }) as const;
const dropping = ({ topic_id, platform, version }: Publication) =>
  ({ type: "drop-target", topic_id, platform, version }) as const;

/** The buttons that apply to all of a topic's texts: its cover, its cited passages and its photos. */
function commonChoices(topic_id: number, previews: readonly Preview[]): Choice[] {
  const hasEvidence = previews.some(({ evidence }) => evidence?.key === "evidence-line");
  const canPlace = previews.some(({ publication }) => publication.photo_places);
  const hasPhotos = previews.some(({ publication }) => publication.photo_ids.length > 0);
  const canHaveCover = previews.some(
    ({ can_have_cover, publication }) => can_have_cover && !publication.original,
  );
  return [
    ...(canHaveCover ? [{ label: "cover-choice", request: { type: "cover", topic_id } } as const] : []),
    ...(hasEvidence ? [{ label: "passages", request: { type: "evidence", topic_id } } as const] : []),
    ...(canPlace ? [{ label: "place-photos", request: { type: "place-photo", topic_id } } as const] : []),
    ...(hasPhotos ? [{ label: "remove-photos", request: { type: "remove-photos", topic_id } } as const] : []),
  ];
}

function choicesFor(preview: MessageOf<"preview">): Choice[][] {
  const { publication, ready_beside = {} } = preview;
  const { topic_id, platform, version, live, history } = publication;
  const edit: Choice = { label: "edit", request: editing(publication) };
  if (live) {
    return [
      [{ label: "correct-now", request: publishing(publication) }],
      [edit, { label: "keep-published", request: dropping(publication) }],
    ];
  }
  const versions = { [platform]: version };
  const all: Choice = {
    label: preview.are_all_planned ? "publish-all-planned" : "publish-all",
    request: { type: "publish", topic_id, versions: { ...ready_beside, ...versions } },
  };
  const publish = publication.planned_at ? "publish-planned" : "publish";
  return [
    [
      {
        label: preview.answers ? "send-reply" : preview.by_hand ? "hand-over" : publish,
        values: { platform, gets: preview.by_hand ?? "" },
        request: publishing(publication),
      },
      ...(Object.keys(ready_beside).length > 0 ? [all] : []),
    ],
    [
      { label: "schedule", request: { type: "choose-time", topic_id, versions } },
      edit,
      { label: "skip", request: dropping(publication) },
    ],
    ...inRows(commonChoices(topic_id, [preview]), 2),
    history.length > 0 ? versionChoices({ topic_id, platform, version }) : [],
  ];
}

function correctionChoices(topic_id: number, ready: readonly Publication[]): Choice[][] {
  const all: Choice = {
    label: "correct-all",
    values: { platforms: ready.map(({ platform }) => platform).join(",") },
    request: { type: "publish", topic_id, versions: versionsOf(ready), seen: true },
  };
  const rows = ready.map((publication): Choice[] => {
    const values = { platform: publication.platform };
    return [
      { label: "edit-one", values, request: editing(publication) },
      { label: "keep-one", values, request: dropping(publication) },
    ];
  });
  return [[all], ...rows];
}

/** One button for each text that has had an earlier version. Platforms that share a text share its button. */
function changeChoices(ready: readonly Publication[]): Choice[] {
  const changed = ready.filter(({ history }) => history.length > 0);
  return [...groupedBy(changed, ({ text }) => text && withoutCredits(text)).values()].flatMap(([first]) => {
    if (!first) return [];
    const { topic_id, platform, version } = first;
    return {
      label: "changes-of",
      values: { platform },
      request: { type: "changes", topic_id, platform, version },
    };
  });
}

function choicesForAll({ topic_id, previews, replaced, platforms }: MessageOf<"previews">): Choice[][] {
  const ready = previews.map(({ publication }) => publication).filter(({ state }) => state === "ready");
  if (ready.length === 0) return [];
  const versions = versionsOf(ready);
  if (ready.every(({ live }) => live)) return correctionChoices(topic_id, ready);
  const label = ready.length === previews.length + replaced.length ? "publish-all" : "publish-ready";
  const isPlanned = ready.every(({ planned_at }) => planned_at);
  const rowOf = (publication: Publication): Choice[] => {
    const values = { platform: publication.platform };
    return [
      { label: "publish-one", values, request: publishing(publication) },
      { label: "edit-one", values, request: editing(publication) },
      { label: "drop", values, request: dropping(publication) },
    ];
  };
  return [
    [
      {
        label: isPlanned ? `${label}-planned` : label,
        values: { count: ready.length },
        request: { type: "publish", topic_id, versions, seen: true },
      },
      { label: "schedule", request: { type: "choose-time", topic_id, versions } },
    ],
    ...(ready.length > MOST_UNFOLDED
      ? [[foldedInto("one-by-one", "ask-which-text", topic_id, ready.map(rowOf))]]
      : ready.map(rowOf)),
    ...inRows([...changeChoices(ready), ...commonChoices(topic_id, previews)], 2),
    addingChoices(topic_id, platforms),
  ];
}

/** Shows the post as a quotation, with the desk's own remarks outside it. */
async function postLines(
  { long_form, words_in, publication }: Preview,
  text: Adaptation,
  words: Wording,
): Promise<(Line | false)[]> {
  const gist = text.gist !== "" && words.say("preview-gist", { gist: text.gist });
  const parts = text.parts?.filter(Boolean) ?? [];
  if (parts.length > 1)
    return [gist, ...parts.flatMap((part, at) => [`${at + 1}/${parts.length}`, quoted([{ text: part }])])];
  const shown = words_in === undefined ? text.body : text.body.slice(withoutCredits(text).length);
  const body = long_form ? await markdownSpans(shown.trim()) : [{ text: shown }];
  const { spans } = view([text.title !== "" && bold(text.title), shown !== "" && body]);
  const changes = await whatChanges(publication, words);
  return [
    gist,
    ...changes,
    words_in !== undefined && words.say("preview-words-in", { where: words_in }),
    shown.length > FOLD_LENGTH || changes.length > 0 ? folded(spans) : quoted(spans),
  ];
}

function buttonsOf(choices: Choice[][], words: Wording): Button[][] {
  return choices.map((row) => words.buttons(row));
}

export async function previewView(preview: MessageOf<"preview">, words: Wording): Promise<View> {
  const { topic_id, platform, state, text, live } = preview.publication;
  if (!text) return view([]);
  const { answers } = preview;
  const offer = await offerForOtherPosts(state === "ready" || state === "queued" ? [preview] : [], words);
  const heading = answers ? "reply-heading" : live ? "correction-heading" : "preview-heading";
  return view(
    [
      bold(words.say(heading, { id: String(topic_id), platform })),
      ...(answers ? [...commentLines(answers, "💬 ", words, FOLD_LENGTH), words.say("reply-yours")] : []),
      ...(await postLines(preview, text, words)),
      ...remarksOn(preview, text, words),
      notesLine([preview], words),
      state !== "ready" && `\n${words.say("preview-closed", { state })}`,
      ...offer.lines,
    ],
    buttonsOf([...(state === "ready" ? choicesFor(preview) : []), ...offer.choices], words),
  );
}

/**
 * The remarks on a text that several platforms share, each given once. A remark that holds for only some of them names
 * those.
 */
function sharedRemarks(previews: readonly Preview[], text: Adaptation, words: Wording): string[] {
  const remarks = previews.flatMap((preview) =>
    [...new Set(remarksOn(preview, preview.publication.text ?? text, words))].map((remark) => ({
      remark,
      name: words.platform(preview.publication.platform),
    })),
  );
  return [...groupedBy(remarks, ({ remark }) => remark)].map(([remark, holders]) => {
    const names = holders.map(({ name }) => name);
    const needsNoNames = names.length === previews.length || names.every((name) => remark.includes(name));
    return needsNoNames ? remark : words.say("preview-field", { field: words.list(names), value: remark });
  });
}

/** The lines for platforms that share one text, which is shown only once. */
async function sharedLines(previews: readonly Preview[], words: Wording): Promise<(Line | false)[]> {
  const [first] = previews;
  const text = first?.publication.text;
  if (!first || !text) return [];
  const publications = previews.map(({ publication }) => publication);
  const closed = publications
    .filter(({ state }) => state !== "ready")
    .map(({ platform, state }) => {
      const standing = words.say("preview-closed", { state: state === "success" ? "queued" : state });
      return previews.length > 1 ? `${words.platform(platform)}  ${standing}` : standing;
    });
  return [
    "",
    bold(publications.map(({ platform }) => words.platform(platform)).join(" · ")),
    ...(await postLines(first, text, words)),
    ...sharedRemarks(previews, text, words),
    ...closed,
  ];
}

export async function previewsView(message: MessageOf<"previews">, words: Wording): Promise<View> {
  const { topic_id, previews, replaced, is_correction } = message;
  const sharing = groupedBy(previews, ({ publication: { text, live }, long_form }) =>
    JSON.stringify([long_form, text?.title, text?.body, text?.parts, live?.body]),
  );
  const texts = await Promise.all([...sharing.values()].map((same) => sharedLines(same, words)));
  const notes = notesLine(previews, words);
  const offer = await offerForOtherPosts(previews, words);
  return view(
    [
      bold(words.say(is_correction ? "corrections-heading" : "previews-heading", { id: String(topic_id) })),
      ...texts.flat(),
      ...replaced.map(
        (platform): Line => [
          "\n",
          bold(words.platform(platform)),
          `  ${words.say("preview-closed", { state: is_correction ? "success" : "pending" })}`,
        ],
      ),
      notes && `\n${notes}`,
      ...offer.lines,
    ],
    buttonsOf([...choicesForAll(message), ...offer.choices], words),
  );
}
