import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import type { Row } from "../../src/domain/check.js";
import { type CoreDraft, draftBody } from "../../src/domain/draft.js";
import { briefOf } from "../../src/domain/piece.js";
import type { Point } from "../../src/domain/topic.js";
import { explain } from "../../src/home/locales.js";
import { sourcesLinkedIn, withLinks } from "../../src/model/links.js";
import { numberSources } from "../../src/model/prompt.js";
import { type Revising, reviseParagraphs, revisePassage } from "../../src/model/revising.js";
import { translateTexts } from "../../src/model/translating.js";
import { voiceMaterial } from "../../src/model/voice.js";
import { briefRequest, revisionRequest } from "../../src/model/wishes.js";
import { head } from "../../src/text/clip.js";
import { pointsDrawnOn } from "../../src/text/drawn-on.js";
import {
  type LongDraft,
  languageOfPiece,
  pieceRequest,
  roomForSources,
  sourcesOfPiece,
  VOICE_TOKENS,
} from "./material.js";

const OPENING = 80;
const CATCH_UP =
  "The piece's sources or its angle have changed. Work in what is `new_to_the_piece`, take out what no source supports any more, and follow the angle.";

function revising(brief: Brief<"write">, tokens: number): Revising {
  const { topic, returned, voice } = brief.material;
  const sources = sourcesOfPiece(brief);
  const failed_checks = returned?.rows.map(({ finding }) => explain("en", finding)) ?? [];
  const subject = [returned?.instruction, returned?.quote, ...failed_checks].join("\n");
  const isNew = ({ id, posted }: (typeof sources)[number]): boolean =>
    !posted && !returned?.draft.points.some(({ source_id }) => source_id === id);
  return {
    role: "writer",
    request: pieceRequest(
      brief,
      returned?.is_behind ? CATCH_UP : revisionRequest(returned),
      returned?.instruction,
    ),
    material: (share) => ({
      ...voiceMaterial(voice, share * VOICE_TOKENS.short),
      owners_thesis: topic.thesis,
      sources: numberSources(sources, share * tokens, subject),
      ...(returned?.is_behind && {
        angle: topic.recommended_angle,
        new_to_the_piece: sources.flatMap((source, at) => (isNew(source) ? at + 1 : [])),
      }),
      quoted: returned?.quote,
      failed_checks,
    }),
  };
}

/**
 * The draft with a revised title and body. Its points gain the sources that are newly linked, and lose those whose link
 * or paragraph was removed or that have left the topic.
 */
function withBody(brief: Brief<"write">, draft: LongDraft, title: string, written: string): LongDraft {
  const sources = sourcesOfPiece(brief);
  const body = withLinks(written, sources, brief.settings);
  const linked = [...new Set(sourcesLinkedIn(written))]
    .flatMap((number) => sources[number - 1] ?? [])
    .map(
      ({ id, text, title: named }): Point => ({
        text: title,
        source_id: id,
        passage: head(text || named, OPENING),
      }),
    );
  const isStillUsed = ({ source_id }: Point): boolean =>
    sources.some(
      ({ id, url }) => id === source_id && !(url && draft.article.body.includes(url) && !body.includes(url)),
    );
  return {
    ...draft,
    title,
    points: [
      ...pointsDrawnOn(draft.points.filter(isStillUsed), sources, draft.article.body, body),
      ...linked,
    ],
    article: { ...draft.article, body },
  };
}

/** Whether a failed check quotes words that only the summary has. */
function isOfSummary({ finding }: Row, { title, article }: LongDraft): boolean {
  return Object.values(finding.values)
    .map((value) => value.replace(/…$/, ""))
    .some(
      (words) =>
        words !== "" && article.summary.includes(words) && !`${title}\n${article.body}`.includes(words),
    );
}

export async function reviseLongPiece(
  brief: Brief<"write">,
  workplace: Workplace,
  given: LongDraft,
): Promise<CoreDraft> {
  // An edit reaches only paragraphs. A summary that fails is dropped, and the piece's opening then stands for it.
  const rows = brief.material.returned?.rows ?? [];
  const ofSummary = rows.filter((row) => isOfSummary(row, given));
  const draft = ofSummary.length > 0 ? { ...given, article: { ...given.article, summary: "" } } : given;
  if (ofSummary.length > 0 && ofSummary.length === rows.length) return draft;
  const text = { title: draft.title, body: draft.article.body };
  const { title, body, could_not } = await reviseParagraphs(
    brief,
    workplace,
    text,
    revising(brief, roomForSources(brief) / 2),
  );
  const revised = withBody(brief, draft, title, body);
  const isRepair = rows.length > 0;
  return {
    ...revised,
    article: { ...revised.article, missing: could_not || (isRepair ? draft.article.missing : "") },
  };
}

/**
 * Revises only the quoted words. Returns undefined if they cannot be placed, or if the owner's wish reaches beyond
 * them.
 */
export async function reviseQuoted(
  brief: Brief<"write">,
  workplace: Workplace,
  draft: CoreDraft,
  quote: string,
): Promise<CoreDraft | undefined> {
  const { article, points, directions } = draft;
  const fields = [
    draft.title,
    ...(article ? [article.body] : [draft.judgement, ...points.map(({ text }) => text), ...directions]),
  ];
  const revised = await revisePassage(
    brief,
    workplace,
    fields,
    quote,
    revising(brief, brief.settings.model.source_tokens),
  );
  if (!revised) return undefined;
  const [title, opening, ...rest] = revised;
  if (article)
    return withBody(
      brief,
      { ...draft, article: { ...article, missing: "" } },
      title || draft.title,
      opening || article.body,
    );
  const plain = rest.map((text) => withLinks(text, [], brief.settings));
  return {
    title: title || draft.title,
    judgement: withLinks(opening || draft.title, [], brief.settings),
    points: points
      .map((point, at) => ({ ...point, text: plain[at] ?? "" }))
      .filter(({ text }) => text !== ""),
    directions: plain.slice(points.length).filter(Boolean),
  };
}

export async function translateDraft(
  brief: Brief<"write">,
  workplace: Workplace,
  original: CoreDraft,
): Promise<CoreDraft> {
  const { article, points } = original;
  const language = languageOfPiece(brief);
  const translate = (texts: string[]): Promise<string[]> =>
    translateTexts(brief, workplace, texts, {
      role: "writer",
      language,
      wishes: briefRequest(briefOf(brief.material.topic)),
    });
  if (!article) {
    const [title = "", judgement = "", ...texts] = await translate([
      original.title,
      original.judgement,
      ...points.map(({ text }) => text),
    ]);
    return {
      title,
      judgement,
      points: points.map((point, at) => ({ ...point, text: texts[at] ?? "" })),
      directions: [],
    };
  }
  const [title = "", judgement = "", body = "", summary = "", category = "", ...tags] = await translate([
    original.title,
    original.judgement,
    draftBody(original),
    article.summary,
    article.category,
    ...article.tags,
  ]);
  const slug = article.slug && `${article.slug}-${language}`;
  return {
    title,
    judgement,
    points,
    directions: [],
    article: { body, summary, slug, category, tags, missing: "" },
  };
}
