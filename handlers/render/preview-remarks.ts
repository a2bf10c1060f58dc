// What the desk says under a text: all that goes out beside its words, and what its checks found.
import { isNode, type YAMLMap } from "yaml";
import type { Preview } from "../../src/domain/message.js";
import type { Adaptation, Publication } from "../../src/domain/publication.js";
import { after, DAY } from "../../src/domain/time.js";
import { plainOpening } from "../../src/text/article.js";
import { contentsOf, postFields } from "../../src/text/post-fields.js";
import { writeYaml } from "../../src/text/yaml.js";
import type { Wording } from "./wording.js";

const MOST_FAULTS_SHOWN = 6;
const NOTES_NAMED = 12;
/**
 * Matches an image with a relative path: not a web address, not from the site's root, and not filled in by a template.
 */
const IMAGE_BESIDE_ARTICLE = /!\[[^[\]\n]*\]\(<?(?![a-z]+:|[/{<])([^\s()>]{1,200})/g;

/** The front matter of the folder's file, but for the fields that are shown in other ways. */
function frontMatterLines(text: Adaptation, shown: readonly string[]): string[] {
  const fields = postFields(text);
  const { items } = fields.contents as YAMLMap;
  // A field with a YAML anchor must stay, or an alias that refers to it could not be written.
  const rest = items.filter(
    ({ key, value }) => !shown.includes(String(key)) || (isNode(value) && value.anchor),
  );
  items.splice(0, items.length, ...rest);
  return writeYaml(fields).trimEnd().split("\n");
}

/** What the desk adds to a file's front matter for the generator's sake. */
const FOR_THE_GENERATOR = ["draft", "disableNunjucks"];

/** The fields that have a name in words. A correction lists only those that it changes. */
function namedFields(text: Adaptation, live: Adaptation | null, words: Wording): string[] {
  const valuesOf = ({ summary, slug, category, tags }: Adaptation): Record<string, string> => ({
    summary,
    address: slug,
    category,
    tags: words.list(tags),
  });
  const standing = live ? valuesOf(live) : {};
  return Object.entries(valuesOf(text))
    .filter(([field, value]) => value !== (standing[field] ?? ""))
    .map(([field, value]) =>
      words.say("preview-field", { field: words.field(field), value: value || words.say("field-emptied") }),
    );
}

/** An article's own front matter is shown as it will be written, since only its author knows what each field does. */
function ownFieldLines(text: Adaptation, { live, updated_at }: Publication, words: Wording): string[] {
  const { keys } = contentsOf(text.front_matter);
  const hidden = ["title", ...FOR_THE_GENERATOR.filter((key) => !keys.includes(key))];
  const lines = frontMatterLines(text, hidden);
  if (live) return String(lines) === String(frontMatterLines(live, hidden)) ? [] : lines;
  const date = postFields(text).get("date");
  if (!date) return [...lines, words.say("preview-dated-when-sent")];
  // Two days leave room for any time zone.
  const isOld = Date.parse(String(date)) < Date.parse(after(updated_at, -2 * DAY));
  return isOld ? [...lines, words.say("preview-dated-earlier")] : lines;
}

function fieldLines(
  { publication, keeps_front_matter }: Preview,
  text: Adaptation,
  words: Wording,
): string[] {
  if (keeps_front_matter && text.front_matter) return ownFieldLines(text, publication, words);
  const { platform, live } = publication;
  const { categories = [], fields = [] } = (!live && text.left_out) || {};
  return [
    ...namedFields(text, live, words),
    ...(categories.length > 0
      ? [words.say("preview-one-category", { platform, categories: words.list(categories) })]
      : []),
    ...(fields.length > 0
      ? [words.say("preview-fields-left-out", { platform, fields: words.list(fields) })]
      : []),
  ];
}

/**
 * Warnings about markup that the owner's editor shows and this platform will not, such as local images and template
 * tags.
 */
function markLines(
  { publication: { platform }, keeps_front_matter }: Preview,
  body: string,
  words: Wording,
): string[] {
  if (!keeps_front_matter) {
    return [
      /!\[[^[\]\n]*\]\((?!<?https?:)/.test(body) && words.say("preview-local-images", { platform }),
      /^(?:\{\{[<%]|\{% )/m.test(body) && words.say("preview-template-tags", { platform }),
    ].filter((line) => line !== false);
  }
  const images = Array.from(body.matchAll(IMAGE_BESIDE_ARTICLE), ([, name = ""]) => name);
  const files = words.list([...new Set(images)].slice(0, MOST_FAULTS_SHOWN));
  return [
    ...(files ? [words.say("preview-images-not-given", { files })] : []),
    ...(/^> ?\[!\p{L}/mu.test(body) ? [words.say("preview-callout")] : []),
  ];
}

function placeLines(
  { publication: { photo_places = {}, photo_numbers = {}, photo_alts = {} } }: Preview,
  words: Wording,
): string[] {
  return Object.entries(photo_numbers).flatMap(([id, number]) => {
    const place = photo_places[id];
    const alt = photo_alts[id];
    return [
      typeof place === "string" && words.say(`preview-photo-${place}`, { number }),
      typeof place === "object" &&
        words.say("preview-photo-after", { number, opening: plainOpening(place.after, 24) }),
      alt !== undefined && words.say("preview-photo-alt", { number, alt }),
    ].filter((line) => line !== false);
  });
}

/** All that goes out beside the words, so that the tap approves nothing unseen. */
function extras(preview: Preview, text: Adaptation, words: Wording): string[] {
  const { platform, photo_ids, photos_left_out, blog_link, planned_at, drawings = [] } = preview.publication;
  const leftOut = words.list(photos_left_out.map(String));
  return [
    ...fieldLines(preview, text, words),
    ...markLines(preview, text.body, words),
    ...(planned_at ? [words.say("preview-planned", { time: planned_at })] : []),
    ...(text.whole_title ? [words.say("preview-title-cut", { platform })] : []),
    ...(blog_link ? [words.say("preview-blog-link")] : []),
    ...(drawings.length > 0
      ? [
          words.say(drawings[0]?.card ? "preview-cards" : "preview-drawings", {
            cards: drawings.filter(({ card }) => card).length,
          }),
        ]
      : []),
    ...(photo_ids.length > 0 ? [words.say("preview-photos", { count: photo_ids.length })] : []),
    ...placeLines(preview, words),
    ...(preview.lacks ?? []).map((phrase) => words.phrase(phrase)),
    ...(leftOut ? [words.say("preview-photos-left-out", { platform, numbers: leftOut })] : []),
  ];
}

export function remarksOn(preview: Preview, text: Adaptation, words: Wording): string[] {
  const { publication, evidence, warnings } = preview;
  const faults = warnings.slice(0, MOST_FAULTS_SHOWN).map((finding) => `⚠️ ${words.reason(finding)}`);
  const more = warnings.length - MOST_FAULTS_SHOWN;
  return [
    ...extras(preview, text, words),
    // A preview that was stored before a model read any sentence has no count of them.
    ...(evidence ? [words.say(evidence.key, { checked: 0, ...evidence.values })] : []),
    ...faults,
    ...(more > 0 ? [words.say("and-more", { count: more })] : []),
    ...publication.remarks
      .filter(({ by_model }) => !text.answers && (!by_model || text.by_model))
      .map((phrase) => words.phrase(phrase)),
  ];
}

export function notesLine(previews: readonly Preview[], words: Wording): string | false {
  const notes = [...new Set(previews.flatMap((preview) => preview.notes ?? []))];
  const more =
    notes.length > NOTES_NAMED ? [words.say("and-more", { count: notes.length - NOTES_NAMED })] : [];
  return (
    notes.length > 0 &&
    words.say("preview-notes", { notes: words.list([...notes.slice(0, NOTES_NAMED), ...more]) })
  );
}
