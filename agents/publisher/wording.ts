// What a model is asked for one platform's text, and what is made of its answer.
import { z } from "zod";
import type { Brief } from "../../src/domain/assignment.js";
import type { SourceText } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Adaptation, PlatformProfile } from "../../src/domain/publication.js";
import type { Point } from "../../src/domain/topic.js";
import { explain } from "../../src/home/locales.js";
import { withLinks } from "../../src/model/links.js";
import { languageNames, NO_ADDRESS } from "../../src/model/prompt.js";
import { voiceMaterial } from "../../src/model/voice.js";
import { briefRequest, lengthUnits, revisionRequest } from "../../src/model/wishes.js";
import { withoutCalloutMarkers } from "../../src/text/article.js";
import { withinTokens } from "../../src/text/clip.js";
import { withoutComments } from "../../src/text/comments.js";
import { isInLanguage } from "../../src/text/language.js";
import { writtenParts } from "../../src/text/thread.js";
import { type Adapting, faultsOf, finished } from "./finishing.js";
import { bodyFor, madeSlug, ownersPart } from "./plain.js";

const CHANGES_ELSEWHERE = 3;
const VOICE_TOKENS = 450;

export const wordsSchema = z.object({
  title: z.string().default(""),
  body: z.string().min(1),
  summary: z.string().default(""),
  slug: z.string().default(""),
  category: z.string().default(""),
  tags: z.array(z.string().min(1)).max(8).default([]),
  gist: z.string().default(""),
  uses: z.array(z.int()).nullish(),
});
type Words = z.infer<typeof wordsSchema>;

export const doubtsSchema = z.array(z.string().max(300)).max(3).default([]);

/** The owner's text may end with a link, as a correction ends with the post that it corrects. No rewording may drop it. */
function withClosingLink(body: string, ownText: string | null): string {
  const link = /\n\n(https?:\S+)$/.exec(ownText ?? "")?.[1];
  return link && !body.includes(link) ? `${body}\n\n${link}` : body;
}

/** The draft's points, and one more for each earlier post that the owner may want this text to name. */
function pointsOf({ draft, sources }: Materials["adapt"]): Point[] {
  const isCited = (id: string): boolean => draft.points.some(({ source_id }) => source_id === id);
  const posts = sources.filter(({ id, referred }) => referred && !isCited(id));
  const further = posts.map(({ id, title }) => ({
    text: "No part of the draft. Use it only if the owner asks for this post to be named or linked.",
    source_id: id,
    passage: title,
  }));
  return [...draft.points, ...further];
}

/** Each point's source, at the point's number. */
function sourcesOfPoints(material: Materials["adapt"]): (SourceText | undefined)[] {
  return pointsOf(material).map(({ source_id }) => material.sources.find(({ id }) => id === source_id));
}

function originOf(source: SourceText | undefined, { long_form }: PlatformProfile): string {
  const linking = long_form ? "Link it as [words](source:N)" : "Code adds its link if it is in `uses`";
  if (source?.referred)
    return `the owner's earlier post “${source.title}”. ${source.url ? linking : NO_ADDRESS}`;
  return source?.own ? "the owner" : [source?.source, source?.author].filter(Boolean).join(", ");
}

/** Turns the model's numbered links into addresses in an article, and into plain words in a short post. */
export function linked(body: string, { material, settings }: Brief<"adapt">): string {
  return withLinks(body, material.platform.long_form ? sourcesOfPoints(material) : [], settings);
}

export function wishesOf({ brief = {}, draft, returned, platform, last_texts }: Materials["adapt"]): string {
  const length = platform.long_form && brief.length;
  // Material for one platform's text gets there through the draft, from where it could reach the others too.
  const hasGained = last_texts?.[platform.name] !== undefined && !draft.check.instruction;
  const elsewhere = (hasGained ? (brief.changes ?? []) : [])
    .filter(({ platforms }) => platforms.length > 0 && !platforms.includes(platform.name))
    .slice(-CHANGES_ELSEWHERE)
    .map(({ words }) => words);
  return [
    length && !brief.is_long && `The owner wants about ${length} ${lengthUnits[platform.language]}.`,
    briefRequest(
      { ...brief, title: platform.long_form ? brief.title : undefined },
      returned?.instruction,
      platform.name,
    ),
    revisionRequest(returned),
    last_texts?.[platform.name] &&
      "The owner has read your text in `last_texts`, and then had the draft changed. Carry that change over, and keep the rest word for word.",
    elsewhere.length > 0 &&
      `These wishes were for other platforms only, so leave out what the draft has gained for them: ${JSON.stringify(elsewhere)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function draftMaterial({ material, settings: { model } }: Brief<"adapt">, share: number): object {
  const { draft, returned, voice, last_texts } = material;
  const sources = sourcesOfPoints(material);
  const room = Math.floor(
    share *
      (draft.article ? model.context_tokens / 3 : Math.min(model.source_tokens, model.context_tokens / 4)),
  );
  return {
    title: draft.title,
    ...(draft.own_text === null
      ? { judgement: draft.judgement, whole_piece: draft.article && withinTokens(draft.article.body, room) }
      : { written_by_the_owner: withinTokens(bodyFor(material, draft.own_text), room) }),
    points: pointsOf(material).map(({ text, passage }, at) => ({
      source: at + 1,
      text,
      from: originOf(sources[at], material.platform),
      passage,
    })),
    directions: draft.directions,
    last_texts,
    ...voiceMaterial(voice, share * VOICE_TOKENS),
    ...(returned && {
      quoted: returned.quote,
      failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
    }),
  };
}

function needsGist({ material, settings }: Brief<"adapt">): boolean {
  return ![settings.language, material.brief?.language].includes(material.platform.language);
}

export function requestFor({ brief, measure }: Adapting): string {
  const whole = brief.material.platform.long_form ? "" : " It must leave out nothing that the post claims.";
  return [
    `Write in ${languageNames[brief.material.platform.language]}.`,
    needsGist(brief)
      ? `Give a \`gist\` in ${languageNames[brief.settings.language]}.${whole}`
      : "Leave `gist` empty.",
    ...(measure ? [`One post holds ${measure.most}, and code may add credits and a link to the last.`] : []),
    wishesOf(brief.material),
  ].join(" ");
}

export function textOf(adapting: Adapting, { uses, ...words }: Words): Adaptation {
  const { brief } = adapting;
  const { material } = brief;
  const { draft, returned, platform } = material;
  const hasChosenTitle = platform.long_form && !needsGist(brief) && !returned?.instruction;
  const points = pointsOf(material);
  const source_ids = uses?.flatMap((number) => points[number - 1]?.source_id ?? []);
  return finished(adapting, {
    ...words,
    title: (hasChosenTitle ? material.brief?.title : undefined) ?? words.title.replace(/\s*\n\s*/g, " "),
    body: withClosingLink(linked(words.body.trim(), brief), draft.own_text),
    summary: withoutCalloutMarkers(withoutComments(words.summary, { dropMore: true })).trim(),
    slug: madeSlug(platform, words.slug) || madeSlug(platform, words.title),
    ...ownersPart(material),
    ...(source_ids && !platform.long_form && { source_ids }),
    gist: needsGist(brief) ? words.gist : "",
    by_model: true,
  });
}

export function errorsIn(adapting: Adapting, words: Words): string[] {
  const { material, settings } = adapting.brief;
  const { language } = material.platform;
  const lacksGist = needsGist(adapting.brief) && !(words.gist && isInLanguage(words.gist, settings.language));
  return [
    ...faultsOf(adapting, textOf(adapting, words)).map((fault) => explain("en", fault)),
    ...(isInLanguage(words.body, language) ? [] : [`The body must be in ${languageNames[language]}.`]),
    ...(lacksGist ? [`The gist must be in ${languageNames[settings.language]}.`] : []),
  ];
}

/** What the model is asked once to improve. Code can cut a title or divide a post, but the model does either better. */
export function flawsIn(adapting: Adapting, words: Words): string[] {
  const { parts, whole_title, title } = textOf(adapting, words);
  const overflow = (parts?.length ?? 1) - writtenParts(words.body).length;
  return [
    ...(overflow > 0
      ? ["With the credits and the link, a post runs over the limit. Make it a fifth shorter."]
      : []),
    ...(whole_title === words.title ? [`The title is too long, and would be cut to: ${title}`] : []),
  ];
}
