import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { CoreDraft } from "../../src/domain/draft.js";
import type { SourceText } from "../../src/domain/item.js";
import { briefOf, subjectOf } from "../../src/domain/piece.js";
import { explain } from "../../src/home/locales.js";
import { ask } from "../../src/model/ask.js";
import { modelFor } from "../../src/model/choice.js";
import { type CitedPoint, citedPointSchema, toCitedPoint, toPoint } from "../../src/model/citations.js";
import { languageNames, numberSources, oneOfEachText } from "../../src/model/prompt.js";
import { voiceMaterial } from "../../src/model/voice.js";
import { briefRequest, lengthUnits, revisionRequest } from "../../src/model/wishes.js";
import { estimateTokens } from "../../src/text/clip.js";
import { isInLanguage } from "../../src/text/language.js";
import { languageOfPiece, topicMaterial, VOICE_TOKENS } from "./material.js";

const HEADLINE_TOKENS = 12;
const MOST_POINTS = 8;
/** A title that the owner chose is kept, unless their instruction matches this. */
const ABOUT_THE_TITLE = /title|headline|标题|题目/i;
const TAKE_IN =
  "The owner has read `last_draft`, and the topic has since gained sources. Work in what they add, and keep the rest word for word.";

const answerSchema = z.object({
  draft: z
    .object({
      title: z.string().min(1).max(120),
      judgement: z.string().min(1),
      points: z.array(citedPointSchema).min(1).max(MOST_POINTS),
      directions: z.array(z.string()).max(4),
    })
    .nullish(),
  doubts: z.array(z.string().max(300)).max(3).default([]),
  blocked: z.object({ reason: z.string().min(1), needs: z.string().min(1) }).nullish(),
});

function unusedPins(points: readonly CitedPoint[], sources: readonly SourceText[]): string[] {
  return sources
    .flatMap(({ pinned }, at) => (pinned ? [at + 1] : []))
    .slice(0, MOST_POINTS)
    .filter((number) => !points.some(({ source }) => source === number))
    .map((number) => `The owner pinned source ${number}, so a point must cite it.`);
}

/** Writes a short piece's draft: its judgement and cited points, which each publisher then words for its platform. */
export async function writeCoreDraft(brief: Brief<"write">, workplace: Workplace): Promise<CoreDraft> {
  const { topic, returned, voice } = brief.material;
  const sources = oneOfEachText(brief.material.sources);
  // Given only headlines, a model could do nothing but say so, and be paid for it.
  const hasMaterial = sources.some(({ own, text }) => own || estimateTokens(text) > HEADLINE_TOKENS);
  if (!hasMaterial && modelFor("writer", brief.settings, workplace.env)) throw new Blocked("no-material");
  const cited = [...topic.consensus, ...topic.differences, ...(returned?.draft.points ?? [])];
  const subject = [subjectOf(brief.material.topic), ...cited.map(({ passage }) => passage)].join("\n");
  const language = languageOfPiece(brief);
  const { length, title } = briefOf(topic);
  const { draft, blocked, doubts } = await ask(brief, workplace, {
    role: "writer",
    request: [
      `Write the core draft in ${languageNames[language]}; copy passages in their own language.`,
      length && `Judgement and points together should have about ${length} ${lengthUnits[language]}.`,
      briefRequest(briefOf(topic), returned?.instruction),
      returned?.is_behind ? TAKE_IN : revisionRequest(returned),
    ]
      .filter(Boolean)
      .join(" "),
    material: (share) => ({
      topic: topicMaterial(brief),
      sources: numberSources(sources, share * brief.settings.model.source_tokens, subject),
      ...voiceMaterial(voice, share * VOICE_TOKENS.short),
      ...(returned && {
        last_draft: {
          title: returned.draft.title,
          judgement: returned.draft.judgement,
          points: returned.draft.points.map((point) => toCitedPoint(point, sources)),
        },
        quoted: returned.quote,
        failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
      }),
    }),
    schema: answerSchema,
    check: (answer) => [
      ...(Boolean(answer.draft) === Boolean(answer.blocked) ? ["Give either `draft` or `blocked`."] : []),
      ...(answer.draft && !isInLanguage(answer.draft.judgement, language)
        ? [`Write in ${languageNames[language]}.`]
        : []),
      ...(answer.draft ? unusedPins(answer.draft.points, sources) : []),
    ],
  });
  workplace.doubts.push(...doubts);
  if (!draft) throw new Blocked("too-little-material", { ...blocked });
  const points = draft.points.map((point) => toPoint(point, sources));
  const mayRetitle = !title || ABOUT_THE_TITLE.test(returned?.instruction ?? "");
  return { ...draft, title: mayRetitle ? draft.title : title, points };
}
