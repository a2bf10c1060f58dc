import { z } from "zod";
import type { Job } from "../../src/dispatch/worker.js";
import type { Materials } from "../../src/domain/jobs.js";
import { type Candidate, unjudged, verdictSchema } from "../../src/domain/topic.js";
import { translate } from "../../src/home/locales.js";
import { ask } from "../../src/model/ask.js";
import { citationErrors, citedPointSchema, toPoint } from "../../src/model/citations.js";
import { languageNames, numberSources, oneOfEachText } from "../../src/model/prompt.js";
import { titleFrom } from "../../src/text/article.js";
import { clip } from "../../src/text/clip.js";
import { isInLanguage } from "../../src/text/language.js";

/** Most cards are never written up, so a card is made from less of its sources than a draft. */
const CARD_SHARE = 0.6;

const cardLine = z.string().min(1).max(300);

/** The limits keep a card to one phone screen. */
function answerSchema({ platforms }: Materials["propose"]) {
  const point = citedPointSchema.extend({ text: cardLine });
  const points = z.array(point).max(3);
  return z.object({
    title: z.string().min(1).max(120),
    consensus: points,
    differences: points,
    whats_new: point.nullish(),
    unsaid_angle: cardLine,
    new_value: cardLine,
    recommended_angle: cardLine,
    question: cardLine,
    platforms: z.object(Object.fromEntries(platforms.map(({ name }) => [name, verdictSchema]))),
  });
}

/** Without a model there is no judgement to offer, so the card has its lead source's title and nothing more. */
function unreviewed({ sources, platforms }: Materials["propose"], reason: string) {
  const [lead] = sources;
  return {
    title: clip(lead?.title || titleFrom(lead?.text ?? "") || lead?.url || "…", 120),
    ...unjudged(),
    platforms: Object.fromEntries(
      platforms.map(({ name, long_form }) => [name, { publish: long_form, reason }]),
    ),
  };
}

export const propose: Job<"propose"> = async (brief, workplace): Promise<Candidate> => {
  const { material, settings } = brief;
  const { pick, platforms } = material;
  const sources = oneOfEachText(material.sources);
  const { follows, moved_by, hot_on } = pick;
  const counted = {
    merged_source_ids: pick.item_ids,
    voices: pick.voices,
    ...(follows && { follows }),
    ...(moved_by && { moved_by }),
    ...(hot_on && { hot_on }),
  };
  if (!material.use_model) {
    return { ...unreviewed(material, translate(settings.language, "unreviewed-target")), ...counted };
  }

  const { whats_new, ...answer } = await ask(brief, workplace, {
    role: "reviewer",
    request: [
      `Propose this topic. Write in ${languageNames[settings.language]}; copy passages in their own language.`,
      ...(material.again
        ? [`The owner wants another card than \`last_angle\`: ${JSON.stringify(material.again.wish)}`]
        : []),
    ].join(" "),
    material: (share) => ({
      why_picked: pick.why,
      last_angle: material.again?.last_angle,
      earlier: follows && { title: follows.title, rejected: follows.rejected, said: follows.said },
      writers_doubts_about_your_first_card: material.doubts,
      platforms: Object.fromEntries(platforms.map(({ name, suits }) => [name, suits])),
      sources: numberSources(sources, share * CARD_SHARE * settings.model.source_tokens, pick.why),
    }),
    schema: answerSchema(material),
    check: ({ consensus, differences, whats_new: news, unsaid_angle, recommended_angle, question }) => [
      ...(consensus.length + differences.length === 0 ? ["Give at least one point with its passage."] : []),
      ...(isInLanguage(`${unsaid_angle} ${recommended_angle} ${question}`, settings.language)
        ? []
        : [`Write in ${languageNames[settings.language]}.`]),
      ...citationErrors([...consensus, ...differences, ...(follows && news ? [news] : [])], sources),
      ...(follows && !news ? ["This follows `earlier`, so it needs `whats_new`."] : []),
    ],
    maxCalls: material.max_calls,
  });
  return {
    ...answer,
    ...counted,
    ...(follows && whats_new && { whats_new: toPoint(whats_new, sources) }),
    consensus: answer.consensus.map((point) => toPoint(point, sources)),
    differences: answer.differences.map((point) => toPoint(point, sources)),
  };
};
