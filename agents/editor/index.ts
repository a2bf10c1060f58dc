import { DateTime } from "luxon";
import { z } from "zod";
import type { Worker } from "../../src/dispatch/worker.js";
import { type AnswerMaterial, type Exhibit, nextSteps } from "../../src/domain/answer.js";
import type { Language, Settings } from "../../src/domain/settings.js";
import { platformName, translate } from "../../src/home/locales.js";
import { ask } from "../../src/model/ask.js";
import { lastShareOf } from "../../src/model/fit.js";
import { languageNames, numberSources } from "../../src/model/prompt.js";
import { clip } from "../../src/text/clip.js";
import { withoutAddresses } from "../../src/text/inert.js";
import { manualOn } from "./manual.js";
import { type Numbered, prove } from "./proving.js";

const MOST_PARTS = 10;
const MOST_SUGGESTIONS = 2;
const LONGEST_SUGGESTION = 500;
/** A question may be about any line of any source, so an answer reads this many times as much of them as a draft. */
const READING_SHARE = 2;

/** A question seldom has a model call left for a correction, so this schema keeps whatever is usable. */
const answerSchema = z.object({
  parts: z
    .array(
      z.object({
        text: z.string().min(1),
        is: z.enum(["fact", "opinion", "missing", "talk"]).catch("fact"),
        cites: z.array(z.object({ source: z.coerce.number(), passage: z.string() })).catch([]),
      }),
    )
    .min(1),
  next: z.array(z.object({ do: z.enum(nextSteps), text: z.string().catch("") })).catch([]),
});

function dayOf({ date }: Exhibit, { timezone }: Settings): string {
  return (date && DateTime.fromISO(date, { zone: timezone }).toISODate()) || "";
}

/** A post's figures become a line of its text, so that they can be cited and checked like any other words. */
function withFigures(exhibit: Exhibit, settings: Settings): Exhibit {
  if (exhibit.kind === "draft" && exhibit.source) {
    return { ...exhibit, title: `${exhibit.title} (${platformName(settings.language, exhibit.source)})` };
  }
  if (!exhibit.post) return exhibit;
  const { platform, responses } = exhibit.post;
  const source = platformName(settings.language, platform);
  const values = { platform: source, day: dayOf(exhibit, settings), ...responses };
  const line = translate(settings.language, responses ? "post-figures" : "post-no-figures", values);
  return { ...exhibit, source, text: `${line}\n\n${exhibit.text}` };
}

function numbered(exhibits: readonly Exhibit[], known: AnswerMaterial["numbers"]): Numbered[] {
  let last = Math.max(0, ...Object.values(known));
  return exhibits
    .map((exhibit) => ({ exhibit, number: known[exhibit.id] ?? ++last, isKnown: exhibit.id in known }))
    .sort((a, b) => a.number - b.number);
}

function described(
  sources: readonly Numbered[],
  tokens: number,
  subject: string,
  settings: Settings,
): object[] {
  const exhibits = sources.map(({ exhibit }) => exhibit);
  const texts = numberSources(exhibits, tokens, subject);
  return sources.map(({ exhibit, number }, at) => ({
    ...texts[at],
    source: number,
    ...(exhibit.kind && { kind: exhibit.kind, from: undefined }),
    ...(exhibit.url && URL.canParse(exhibit.url) && { site: new URL(exhibit.url).hostname }),
    ...(exhibit.is_unused && { in_no_piece_yet: true }),
    ...(exhibit.date && { date: dayOf(exhibit, settings) }),
  }));
}

function requestFor({ question, cannot }: AnswerMaterial, language: Language): string {
  const task = cannot
    ? "The owner asks for something that no worker does. Say so in a line, and give the nearest thing that you or the desk can do."
    : "Answer the owner.";
  return `${task} Write in the language of their words, or in ${languageNames[language]} if that is unclear. Their words: ${JSON.stringify(question)}`;
}

/**
 * The editor answers the owner's questions. It reads strangers' text, so its answers are only shown, and never acted
 * on.
 */
export const editor: Worker = {
  async answer(brief, workplace) {
    const { material, settings } = brief;
    const { question, topic, earlier, terms, desk } = material;
    const subject = [question, ...terms].join("\n");
    const exhibits = [
      ...material.sources.map((exhibit) => withFigures(exhibit, settings)),
      ...(material.with_manual ? manualOn(subject) : []),
    ];
    const sources = numbered(exhibits, material.numbers);
    const { parts, next } = await ask(brief, workplace, {
      role: "writer",
      request: requestFor(material, settings.language),
      material: (share) => ({
        ...desk,
        topic,
        earlier: lastShareOf(earlier, share),
        sources: described(sources, share * READING_SHARE * settings.model.source_tokens, subject, settings),
      }),
      schema: answerSchema,
      maxCalls: material.max_calls,
      outOfCalls: "answer-out-of-calls",
    });
    // The model is told each source's date, so an answer may repeat it.
    const dated = sources.map((one) => ({
      ...one,
      exhibit: { ...one.exhibit, day: dayOf(one.exhibit, settings) },
    }));
    return {
      ...(await prove(parts.slice(0, MOST_PARTS), dated, question, workplace.env)),
      next: next
        .slice(0, MOST_SUGGESTIONS)
        .map((step) => ({ ...step, text: clip(withoutAddresses(step.text), LONGEST_SUGGESTION) })),
    };
  },
};
