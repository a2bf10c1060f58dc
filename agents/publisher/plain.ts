// The parts of a platform's text that need no model: the draft as it stands, the owner's edits and their front matter.
import { type Draft, draftBody } from "../../src/domain/draft.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Adaptation, PlatformProfile } from "../../src/domain/publication.js";
import { blogSlug, shortSlug, slugify, summaryFrom } from "../../src/text/article.js";
import { withoutComments } from "../../src/text/comments.js";
import { FIELD_KEYS } from "../../src/text/front-matter.js";
import { calloutEdits, withPlainMarks } from "../../src/text/obsidian.js";
import { type OwnersText, readOwnersText, tagsIn } from "../../src/text/owners-text.js";
import { contentsOf } from "../../src/text/post-fields.js";
import { overlap, wordsOf } from "../../src/text/words.js";

export const SUMMARY_LENGTH = 120;
/** An edit whose words overlap a model's text by at least this much still counts as the model's. */
const STILL_THE_MODELS = 0.5;

/**
 * The front matter keys that a preview does not list as left out. Each has a place on a platform without front matter,
 * except `draft` and `published`, which mean nothing there.
 */
const CARRIED_KEYS = [
  "title",
  "slug",
  ...FIELD_KEYS.category,
  ...FIELD_KEYS.tags,
  "taxonomies",
  "draft",
  "published",
];

/** The folder keeps an article's front matter whole. Elsewhere the preview names what does not go along. */
function frontMatterFor(
  { long_form, keeps_front_matter }: PlatformProfile,
  front_matter: Adaptation["front_matter"],
): Pick<Adaptation, "front_matter" | "left_out"> {
  if (!front_matter || !long_form) return {};
  if (keeps_front_matter) return { front_matter };
  const { categories, keys } = contentsOf(front_matter);
  const summaryKey = FIELD_KEYS.summary.find((name) => keys.some((key) => key.toLowerCase() === name));
  const fields = keys.filter((key) => ![...CARRIED_KEYS, summaryKey].includes(key.toLowerCase()));
  return { left_out: { categories: categories.slice(1), fields } };
}

/** Where the desk links to a post, the link should be short. Elsewhere the slug is a name that the owner can read. */
export function madeSlug({ blog_link }: PlatformProfile, words: string): string {
  return blog_link === "gives" ? shortSlug(words) : slugify(words);
}

function slugFor(platform: PlatformProfile, written: string, title: string): string {
  return (platform.keeps_front_matter ? blogSlug(written) : slugify(written)) || madeSlug(platform, title);
}

/**
 * Removes HTML comments, but keeps `<!-- more -->` for a blog's generator. A page that is published in place, as one
 * that the owner wrote in Notion, is left untouched.
 */
export function bodyFor({ platform, draft }: Materials["adapt"], body: string): string {
  if (draft.fields?.in_place) return body;
  const shown = withoutComments(body, { dropMore: !platform.keeps_front_matter }).trim() || body;
  // Few themes draw a note's callouts. The platforms that are no such site draw them, or make them plain themselves.
  return draft.fields?.is_note && platform.keeps_front_matter ? withPlainMarks(shown, [calloutEdits]) : shown;
}

function fieldsOf({ fields, article }: Draft): Partial<NonNullable<Draft["fields"]>> {
  return fields ?? article ?? {};
}

/** The draft's own words, in the platform's fields. */
export function formatPlainly(material: Materials["adapt"]): Adaptation {
  const { draft, platform } = material;
  const body = bodyFor(material, draftBody(draft));
  const { summary = "", slug = "", category = "", tags = [], front_matter, in_place } = fieldsOf(draft);
  return {
    title: draft.title,
    body,
    summary: in_place ? summary : summary || summaryFrom(body, SUMMARY_LENGTH),
    slug: in_place ? slug : slugFor(platform, slug, draft.title),
    category,
    tags,
    ...frontMatterFor(platform, front_matter),
    gist: "",
    by_model: draft.own_text === null,
  };
}

/** The fields that the owner set in their article's front matter. They override whatever a model writes for them. */
export function ownersPart({ draft, platform, returned }: Materials["adapt"]): Partial<Adaptation> {
  if (!platform.long_form) return {};
  // The owner may have edited the front matter since the draft, and a field that they removed must not come back.
  const edited = returned?.text?.front_matter;
  const fields = edited ? { ...contentsOf(edited).fields, front_matter: edited } : draft.fields;
  const { summary, slug, category, tags = [], front_matter } = fields ?? {};
  return {
    ...(summary && { summary }),
    ...(slug && { slug: slugFor(platform, slug, draft.title) }),
    ...(category && { category }),
    ...(tags.length > 0 && { tags }),
    ...frontMatterFor(platform, front_matter),
    ...(draft.own_text !== null && { owners_tags: tagsIn(draft.own_text) }),
  };
}

/** A summary that the owner wrote outlasts an edit of the body. One that was made from the body does not. */
function summaryOfOwners({ summary, front_matter }: Adaptation, { draft }: Materials["adapt"]): string {
  const written = front_matter ? contentsOf(front_matter).fields.summary : draft.fields?.summary;
  return summary === written ? summary : "";
}

/** An edit that opens with front matter replaces the fields too. The slug stays unless it names another. */
function editedFields(
  base: Adaptation,
  { slug, category, tags, front_matter }: NonNullable<OwnersText["fields"]>,
  platform: PlatformProfile,
): Partial<Adaptation> {
  if (!platform.long_form) return {};
  return {
    slug: slugFor(platform, slug, "") || base.slug,
    category,
    tags,
    ...frontMatterFor(platform, front_matter),
  };
}

/**
 * Replaces a text with the owner's edit. If the edit keeps much of a model's wording, the text still counts as a
 * model's.
 */
export function applyEdit(base: Adaptation, edit: string, material: Materials["adapt"]): Adaptation {
  const { title, fields, ...written } = readOwnersText(edit);
  const body = bodyFor(material, written.body);
  const by_model =
    base.by_model && overlap(new Set(wordsOf(base.body)), new Set(wordsOf(body))) >= STILL_THE_MODELS;
  const modelsTags = new Set(tagsIn(base.body));
  for (const tag of base.owners_tags ?? []) modelsTags.delete(tag);
  return {
    ...base,
    title: title ?? base.title,
    whole_title: (title ?? base.title) === base.title ? base.whole_title : undefined,
    body,
    summary: (fields ? fields.summary : summaryOfOwners(base, material)) || summaryFrom(body, SUMMARY_LENGTH),
    ...(fields && editedFields(base, fields, material.platform)),
    ...(by_model && { owners_tags: tagsIn(body).filter((tag) => !modelsTags.has(tag)) }),
    gist: "",
    by_model,
  };
}
