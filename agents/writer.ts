import { z } from "zod";
import type { Worker } from "../src/dispatch/worker.js";
import { Blocked } from "../src/domain/block.js";
import type { SourceText } from "../src/domain/item.js";
import { explain } from "../src/home/locales.js";
import { ask } from "../src/model/ask.js";
import { modelFor } from "../src/model/choice.js";
import { type CitedPoint, citedPointSchema, toCitedPoint, toPoint } from "../src/model/citations.js";
import { languageNames, numberSources, oneOfEachText, revisionRequest } from "../src/model/prompt.js";
import { estimateTokens } from "../src/text/clip.js";
import { isInLanguage } from "../src/text/language.js";

const HEADLINE_TOKENS = 12;
const MOST_POINTS = 8;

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

export const writer: Worker = {
  async write(brief, workplace) {
    const { topic, returned } = brief.material;
    const sources = oneOfEachText(brief.material.sources);
    // Given only headlines, a model could do nothing but say so, and be paid for it.
    const hasMaterial = sources.some(({ own, text }) => own || estimateTokens(text) > HEADLINE_TOKENS);
    if (!hasMaterial && modelFor("writer", brief.settings, workplace.env)) throw new Blocked("no-material");
    const cited = [...topic.consensus, ...topic.differences, ...(returned?.draft.points ?? [])];
    const subject = [topic.title, topic.recommended_angle, ...cited.map(({ passage }) => passage)].join("\n");
    const { draft, blocked, doubts } = await ask(brief, workplace, {
      role: "writer",
      request: [
        `Write the core draft in ${languageNames[brief.settings.language]}; copy passages in their own language.`,
        revisionRequest(returned),
      ].join(" "),
      material: (share) => ({
        topic: {
          title: topic.title,
          owners_thesis: topic.thesis,
          consensus: topic.consensus.map(({ text }) => text),
          differences: topic.differences.map(({ text }) => text),
          unsaid_angle: topic.unsaid_angle,
          new_value: topic.new_value,
          recommended_angle: topic.recommended_angle,
          ...(topic.follows?.rejected === false && {
            follows: {
              title: topic.follows.title,
              said: topic.follows.said,
              whats_new: topic.whats_new?.text,
            },
          }),
        },
        sources: numberSources(sources, share * brief.settings.model.source_tokens, subject),
        ...(returned && {
          last_draft: {
            title: returned.draft.title,
            judgement: returned.draft.judgement,
            points: returned.draft.points.map((point) => toCitedPoint(point, sources)),
          },
          failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
        }),
      }),
      schema: answerSchema,
      check: (answer) => [
        ...(Boolean(answer.draft) === Boolean(answer.blocked) ? ["Give either `draft` or `blocked`."] : []),
        ...(answer.draft && !isInLanguage(answer.draft.judgement, brief.settings.language)
          ? [`Write in ${languageNames[brief.settings.language]}.`]
          : []),
        ...(answer.draft ? unusedPins(answer.draft.points, sources) : []),
      ],
    });
    workplace.doubts.push(...doubts);
    if (!draft) throw new Blocked("too-little-material", { ...blocked });
    return { ...draft, points: draft.points.map((point) => toPoint(point, sources)) };
  },
};
