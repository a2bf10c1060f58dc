import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { type Block, Blocked } from "../../src/domain/block.js";
import { draftBody } from "../../src/domain/draft.js";
import type { Materials } from "../../src/domain/jobs.js";
import { type Adaptation, type PlatformProfile, withoutCredits } from "../../src/domain/publication.js";
import { explain } from "../../src/home/locales.js";
import { languageNames, revisionRequest } from "../../src/model/prompt.js";
import type { Platform } from "../../src/platforms/platform.js";
import { blogSlug, plainOpening, slugify, withoutCalloutMarkers } from "../../src/text/article.js";
import { withinTokens } from "../../src/text/clip.js";
import { withoutComments } from "../../src/text/comments.js";
import { FIELD_KEYS } from "../../src/text/front-matter.js";
import { isInLanguage } from "../../src/text/language.js";
import { type OwnersText, readOwnersText, tagsIn } from "../../src/text/owners-text.js";
import { contentsOf } from "../../src/text/post-fields.js";
import { overlap, wordsOf } from "../../src/text/words.js";
import { creditsFor } from "./credits.js";
import { withOwnMentionsOnly } from "./mentions.js";

const SUMMARY_LENGTH = 120;
const LINK_ROOM = 150;
const STILL_THE_MODELS = 0.5;

const answerSchema = z.object({
  title: z.string().default(""),
  body: z.string().min(1),
  summary: z.string().default(""),
  slug: z.string().default(""),
  category: z.string().default(""),
  tags: z.array(z.string().min(1)).max(8).default([]),
  gist: z.string().default(""),
  doubts: z.array(z.string().max(300)).max(3).default([]),
});

/** With one summary, the fields that a platform with no front matter has a place for. Being a draft is nothing to carry over. */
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
  { name, long_form }: PlatformProfile,
  front_matter: Adaptation["front_matter"],
): Pick<Adaptation, "front_matter" | "left_out"> {
  if (!front_matter || !long_form) return {};
  if (name === "folder") return { front_matter };
  const { categories, keys } = contentsOf(front_matter);
  const summaryKey = FIELD_KEYS.summary.find((name) => keys.some((key) => key.toLowerCase() === name));
  const fields = keys.filter((key) => ![...CARRIED_KEYS, summaryKey].includes(key.toLowerCase()));
  return { left_out: { categories: categories.slice(1), fields } };
}

function slugFor({ name }: PlatformProfile, written: string, title: string): string {
  return (name === "folder" ? blogSlug(written) : slugify(written)) || slugify(title);
}

/** Only a blog's generator has a use for `<!-- more -->`. On a page that the owner wrote in Notion, it is their text. */
function bodyFor({ platform, draft }: Materials["adapt"], body: string): string {
  if (draft.fields?.in_place) return body;
  return withoutComments(body, { dropMore: platform.name !== "folder" }).trim() || body;
}

/** The draft's own words, in the platform's fields. */
function formatPlainly(material: Materials["adapt"]): Adaptation {
  const { draft, platform } = material;
  const body = bodyFor(material, draftBody(draft));
  const { summary = "", slug = "", category = "", tags = [], front_matter, in_place } = draft.fields ?? {};
  return {
    title: draft.title,
    body,
    summary: in_place ? summary : summary || plainOpening(body, SUMMARY_LENGTH),
    slug: in_place ? slug : slugFor(platform, slug, draft.title),
    category,
    tags,
    ...frontMatterFor(platform, front_matter),
    gist: "",
    by_model: draft.own_text === null,
  };
}

function fitted(platform: Platform, text: Adaptation): Adaptation {
  return platform.format?.(text) ?? text;
}

function credited(written: Adaptation, brief: Brief<"adapt">): Adaptation {
  const text = withOwnMentionsOnly(written, brief);
  const credits = creditsFor(brief.material, brief.settings);
  return credits ? { ...text, body: text.body + credits, credits } : text;
}

/** The text must leave room for the blog's link, which is not known yet. */
function faultsOf(platform: Platform, text: Adaptation, { material, settings }: Brief<"adapt">): Block[] {
  const room = material.platform.blog_link === "ends" ? "\n\n".padEnd(LINK_ROOM, "x") : "";
  return platform.faults({ ...text, body: text.body + room }, settings);
}

/** The owner's text may end with a link, as a correction ends with the post that it corrects. No rewording may drop it. */
function withClosingLink(body: string, ownText: string | null): string {
  const link = /\n\n(https?:\S+)$/.exec(ownText ?? "")?.[1];
  return link && !body.includes(link) ? `${body}\n\n${link}` : body;
}

/** A model rewords the owner's article, and what its front matter says stays theirs. */
function ownersPart({ draft, platform }: Materials["adapt"]): Partial<Adaptation> {
  if (draft.own_text === null || !platform.long_form) return {};
  const { summary, slug, category, tags = [], front_matter } = draft.fields ?? {};
  return {
    ...(summary && { summary }),
    ...(slug && { slug: slugFor(platform, slug, draft.title) }),
    ...(category && { category }),
    ...(tags.length > 0 && { tags }),
    ...frontMatterFor(platform, front_matter),
    owners_tags: tagsIn(draft.own_text),
  };
}

async function rewrite(platform: Platform, brief: Brief<"adapt">, workplace: Workplace): Promise<Adaptation> {
  const { material, settings } = brief;
  const { draft, sources, returned } = material;
  const { language } = material.platform;
  const { source_tokens, context_tokens } = settings.model;
  const needsGist = language !== settings.language;

  const finish = ({ doubts: _doubts, ...answer }: z.infer<typeof answerSchema>): Adaptation =>
    credited(
      fitted(platform, {
        ...answer,
        title: answer.title.replace(/\s*\n\s*/g, " "),
        body: withClosingLink(answer.body.trim(), draft.own_text),
        summary: withoutCalloutMarkers(withoutComments(answer.summary, { dropMore: true })).trim(),
        slug: slugify(answer.slug) || slugify(answer.title),
        ...ownersPart(material),
        gist: needsGist ? answer.gist : "",
        by_model: true,
      }),
      brief,
    );
  const creditOf = (sourceId: string): string => {
    const source = sources.find(({ id }) => id === sourceId);
    return source?.own ? "the owner" : [source?.source, source?.author].filter(Boolean).join(", ");
  };

  const { ask } = await import("../../src/model/ask.js");
  const answer = await ask(brief, workplace, {
    role: "publisher",
    request: [
      `Adapt this core draft. Write in ${languageNames[language]}.`,
      needsGist ? `Give a \`gist\` in ${languageNames[settings.language]}.` : "Leave `gist` empty.",
      revisionRequest(returned),
    ].join(" "),
    material: {
      title: draft.title,
      ...(draft.own_text === null
        ? { judgement: draft.judgement }
        : {
            written_by_the_owner: withinTokens(
              bodyFor(material, draft.own_text),
              Math.min(source_tokens, context_tokens / 4),
            ),
          }),
      points: draft.points.map(({ text, source_id, passage }) => ({
        text,
        from: creditOf(source_id),
        passage,
      })),
      directions: draft.directions,
      ...(returned && {
        last_title: returned.text?.title,
        last_text: returned.text && withoutCredits(returned.text),
        failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
      }),
    },
    schema: answerSchema,
    check: (written) => [
      ...faultsOf(platform, finish(written), brief).map((fault) => explain("en", fault)),
      ...(isInLanguage(written.body, language) ? [] : [`The body must be in ${languageNames[language]}.`]),
      ...(needsGist && !(written.gist && isInLanguage(written.gist, settings.language))
        ? [`The gist must be in ${languageNames[settings.language]}.`]
        : []),
    ],
  });
  workplace.doubts.push(...answer.doubts);
  return finish(answer);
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

/** The owner's words in place of a text. What is left of a model's wording still counts as a model's. */
function applyEdit(base: Adaptation, edit: string, material: Materials["adapt"]): Adaptation {
  const { title, fields, ...written } = readOwnersText(edit);
  const body = bodyFor(material, written.body);
  const by_model =
    base.by_model && overlap(new Set(wordsOf(base.body)), new Set(wordsOf(body))) >= STILL_THE_MODELS;
  const modelsTags = new Set(tagsIn(base.body));
  for (const tag of base.owners_tags ?? []) modelsTags.delete(tag);
  return {
    ...base,
    title: title ?? base.title,
    body,
    summary:
      (fields ? fields.summary : summaryOfOwners(base, material)) || plainOpening(body, SUMMARY_LENGTH),
    ...(fields && editedFields(base, fields, material.platform)),
    ...(by_model && { owners_tags: tagsIn(body).filter((tag) => !modelsTags.has(tag)) }),
    gist: "",
    by_model,
  };
}

export async function adapt(
  platform: Platform,
  brief: Brief<"adapt">,
  workplace: Workplace,
): Promise<Adaptation> {
  const { draft, edit, returned, use_model, platform: profile } = brief.material;
  const plain = credited(fitted(platform, formatPlainly(brief.material)), brief);
  const text = edit ? fitted(platform, applyEdit(edit.of ?? plain, edit.text, brief.material)) : plain;
  const [fault] = faultsOf(platform, text, brief);

  // The owner's own words go out unchanged wherever they fit. An article is whole only where articles belong.
  const fits = profile.long_form || (!draft.fields && !fault && isInLanguage(text.body, profile.language));
  if (use_model && (returned?.instruction || !(draft.own_text !== null && fits))) {
    return rewrite(platform, brief, workplace);
  }
  if (fault) throw new Blocked(fault.code, fault.values);
  return text;
}
