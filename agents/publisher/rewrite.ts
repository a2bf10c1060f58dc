import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { SourceText } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import { type Adaptation, withoutCredits } from "../../src/domain/publication.js";
import { explain } from "../../src/home/locales.js";
import { ask } from "../../src/model/ask.js";
import { withLinks } from "../../src/model/links.js";
import { languageNames } from "../../src/model/prompt.js";
import { type Revising, reviseParagraphs, revisePassage } from "../../src/model/revising.js";
import { translateTexts } from "../../src/model/translating.js";
import { voiceMaterial } from "../../src/model/voice.js";
import { briefRequest, lengthUnits, revisionRequest } from "../../src/model/wishes.js";
import type { Platform } from "../../src/platforms/platform.js";
import { slugify, withoutCalloutMarkers } from "../../src/text/article.js";
import { withinTokens } from "../../src/text/clip.js";
import { withoutComments } from "../../src/text/comments.js";
import { isInLanguage } from "../../src/text/language.js";
import { sectionsOf } from "../../src/text/parts.js";
import { faultsOf, finished } from "./finishing.js";
import { bodyFor, formatPlainly, ownersPart } from "./plain.js";

const VOICE_TOKENS = 450;

const answerSchema = z.object({
  title: z.string().default(""),
  body: z.string().min(1),
  summary: z.string().default(""),
  slug: z.string().default(""),
  category: z.string().default(""),
  tags: z.array(z.string().min(1)).max(8).default([]),
  gist: z.string().default(""),
  uses: z.array(z.int()).nullish(),
  doubts: z.array(z.string().max(300)).max(3).default([]),
});

/** The owner's text may end with a link, as a correction ends with the post that it corrects. No rewording may drop it. */
function withClosingLink(body: string, ownText: string | null): string {
  const link = /\n\n(https?:\S+)$/.exec(ownText ?? "")?.[1];
  return link && !body.includes(link) ? `${body}\n\n${link}` : body;
}

/** Each point's source, at the point's number. */
function sourcesOfPoints({ draft, sources }: Materials["adapt"]): (SourceText | undefined)[] {
  return draft.points.map(({ source_id }) => sources.find(({ id }) => id === source_id));
}

/** Only an article has links. */
function linked(body: string, { material, settings }: Brief<"adapt">): string {
  return withLinks(body, material.platform.long_form ? sourcesOfPoints(material) : [], settings);
}

function wishesOf({ brief = {}, returned, platform }: Materials["adapt"]): string {
  const length = platform.long_form && brief.length;
  return [
    length && !brief.is_long && `The owner wants about ${length} ${lengthUnits[platform.language]}.`,
    briefRequest(
      { ...brief, title: platform.long_form ? brief.title : undefined },
      returned?.instruction,
      platform.name,
    ),
    revisionRequest(returned),
  ]
    .filter(Boolean)
    .join(" ");
}

function draftMaterial({ material, settings: { model } }: Brief<"adapt">, share: number): object {
  const { draft, returned, voice } = material;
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
    points: draft.points.map(({ text, passage }, at) => {
      const source = sources[at];
      const from = source?.own ? "the owner" : [source?.source, source?.author].filter(Boolean).join(", ");
      return { source: at + 1, text, from, passage };
    }),
    directions: draft.directions,
    ...voiceMaterial(voice, share * VOICE_TOKENS),
    ...(returned && {
      quoted: returned.quote,
      failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
    }),
  };
}

async function writeAfresh(
  platform: Platform,
  brief: Brief<"adapt">,
  workplace: Workplace,
): Promise<Adaptation> {
  const { material, settings } = brief;
  const { draft, returned } = material;
  const { language, long_form } = material.platform;
  const needsGist = language !== settings.language && language !== material.brief?.language;
  const chosenTitle = long_form && !needsGist && !returned?.instruction ? material.brief?.title : undefined;

  function finish({ doubts: _doubts, uses, ...answer }: z.infer<typeof answerSchema>): Adaptation {
    const text = {
      ...answer,
      title: chosenTitle ?? answer.title.replace(/\s*\n\s*/g, " "),
      body: withClosingLink(linked(answer.body.trim(), brief), draft.own_text),
      summary: withoutCalloutMarkers(withoutComments(answer.summary, { dropMore: true })).trim(),
      slug: slugify(answer.slug) || slugify(answer.title),
      ...ownersPart(material),
      ...(uses &&
        !long_form && { source_ids: uses.flatMap((number) => draft.points[number - 1]?.source_id ?? []) }),
      gist: needsGist ? answer.gist : "",
      by_model: true,
    };
    return finished(platform, text, brief);
  }

  const answer = await ask(brief, workplace, {
    role: "publisher",
    request: [
      `Adapt this core draft. Write in ${languageNames[language]}.`,
      needsGist ? `Give a \`gist\` in ${languageNames[settings.language]}.` : "Leave `gist` empty.",
      wishesOf(material),
    ].join(" "),
    material: (share) => ({
      ...draftMaterial(brief, share),
      ...(returned?.text && { last_title: returned.text.title, last_text: withoutCredits(returned.text) }),
    }),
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

/** Changes a quoted passage, or some paragraphs of an article that has sections. Gives nothing for any other text. */
async function changeInPlace(
  brief: Brief<"adapt">,
  workplace: Workplace,
  last: Adaptation,
): Promise<Adaptation | undefined> {
  const { material } = brief;
  const text = { title: last.title, body: withoutCredits(last) };
  const isLong = material.draft.article !== undefined && material.platform.long_form;
  const revising: Revising = {
    role: "publisher",
    request: `Write in ${languageNames[material.platform.language]}. ${wishesOf(material)}`,
    material: (share) => ({
      ...draftMaterial(brief, share),
      whole_piece: undefined,
      written_by_the_owner: undefined,
    }),
  };
  const quote = material.returned?.quote;
  const changed = (body: string, title: string): Adaptation => ({
    ...last,
    title,
    body: linked(body, brief),
    ...ownersPart(material),
    by_model: true,
  });
  const [title, body] =
    (quote && (await revisePassage(brief, workplace, [text.title, text.body], quote, revising))) || [];
  if (body) return changed(body, title || last.title);
  if (!isLong && !(material.platform.long_form && sectionsOf(text.body).length > 1)) return undefined;
  const revised = await reviseParagraphs(brief, workplace, text, revising);
  if (revised.could_not) workplace.doubts.push(revised.could_not);
  return changed(revised.body, revised.title);
}

/** A long piece is translated whole, where a fresh writing would sum it up. */
async function translateArticle(brief: Brief<"adapt">, workplace: Workplace): Promise<Adaptation> {
  const plain = formatPlainly(brief.material);
  const way = {
    role: "publisher",
    language: brief.material.platform.language,
    wishes: wishesOf(brief.material),
  } as const;
  const originals = [plain.title, plain.body, plain.summary, plain.category, ...plain.tags];
  const [title = "", body = "", summary = "", category = "", ...tags] = await translateTexts(
    brief,
    workplace,
    originals,
    way,
  );
  return { ...plain, title, body, summary, category, tags, gist: plain.summary };
}

export async function wordByModel(
  platform: Platform,
  brief: Brief<"adapt">,
  workplace: Workplace,
): Promise<Adaptation> {
  const { draft, returned, platform: profile } = brief.material;
  const isLong = draft.article !== undefined && profile.long_form;
  const last = returned && (returned.text ?? (isLong ? formatPlainly(brief.material) : null));
  const changed = last
    ? await changeInPlace(brief, workplace, last)
    : isLong && (await translateArticle(brief, workplace));
  if (!changed) return writeAfresh(platform, brief, workplace);
  const text = finished(platform, changed, brief);
  const [fault] = faultsOf(platform, text, brief);
  if (fault && isLong) throw new Blocked(fault.code, fault.values);
  return fault ? writeAfresh(platform, brief, workplace) : text;
}
