import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import type { SourceText } from "../../src/domain/item.js";
import { briefOf, LONG_FORM, type Outline, subjectOf } from "../../src/domain/piece.js";
import { ask } from "../../src/model/ask.js";
import { numberSources } from "../../src/model/prompt.js";
import { voiceMaterial } from "../../src/model/voice.js";
import { lengthUnits } from "../../src/model/wishes.js";
import { exhibitMaterial, exhibitsOf, markOf, withMarks } from "./exhibits.js";
import {
  languageOfPiece,
  pieceRequest,
  plannedLength,
  roomForSources,
  sourcesOfPiece,
  topicMaterial,
  VOICE_TOKENS,
} from "./material.js";

const MOST_SECTIONS = 16;
/** The longest section, as a share of the longest piece. A whole section must fit in one answer of the model. */
const LONGEST_SECTION = 1 / 4;
const LENGTH_TOLERANCE = 0.1;

const answerSchema = z.object({
  judgement: z.string().min(1),
  title: z.string().min(1).max(120),
  shows_headings: z.boolean().default(true),
  sections: z
    .array(
      z.object({
        heading: z.string().max(120),
        gist: z.string().min(1).max(300),
        plan: z.string().min(1),
        sources: z.array(z.int()).min(1),
        exhibits: z.array(z.int()).default([]),
        length: z.int().min(1),
      }),
    )
    .min(1)
    .max(MOST_SECTIONS),
  missing: z.string().max(500).default(""),
});
type Answer = z.infer<typeof answerSchema>;

function errorsIn({ sections }: Answer, sources: readonly SourceText[], longest: number): string[] {
  const used = sections.flatMap((section) => section.sources);
  return [
    ...used.filter((number) => !sources[number - 1]).map((number) => `There is no source ${number}.`),
    ...sources.flatMap(({ pinned }, at) =>
      pinned && !used.includes(at + 1) ? `The owner pinned source ${at + 1}, so a section must use it.` : [],
    ),
    ...(sections.some(({ length }) => length > longest)
      ? [`Split any section that is longer than ${longest}.`]
      : []),
  ];
}

function lengthFaults(answer: Answer, length: number): string[] {
  const total = plannedLength(answer.sections);
  const isOff = !answer.missing && Math.abs(total - length) > LENGTH_TOLERANCE * length;
  return isOff ? [`The sections add up to ${total}. Make them ${length}, or say what is \`missing\`.`] : [];
}

/** Choosing among the owner's tables and code is the writer's job, but leaving all out is more often an oversight. */
function exhibitsOverlooked(
  { sections }: Answer,
  marked: readonly SourceText[],
  exhibits: readonly string[],
): string[] {
  const used = sections
    .flatMap(({ sources }) => sources.map((number) => marked[number - 1]?.text))
    .join("\n");
  const isAnyAtHand = exhibits.some((_, at) => used.includes(markOf(at)));
  return isAnyAtHand && sections.every((section) => section.exhibits.length === 0)
    ? ["The notes that the piece uses hold exhibits. Place the one that it rests on, if there is one."]
    : [];
}

function asAnswer(
  { sections, ...rest }: Outline,
  sources: readonly SourceText[],
  exhibits: readonly string[],
): Answer {
  const numbers = (some: readonly string[], all: readonly string[]): number[] =>
    some.map((one) => all.indexOf(one) + 1).filter(Boolean);
  const ids = sources.map(({ id }) => id);
  return {
    ...rest,
    sections: sections.map(({ source_ids, ...section }) => ({
      ...section,
      sources: numbers(source_ids, ids),
      exhibits: numbers(section.exhibits, exhibits),
    })),
  };
}

export async function outline(brief: Brief<"outline">, workplace: Workplace): Promise<Outline> {
  const { topic, voice, last, instruction } = brief.material;
  const sources = sourcesOfPiece(brief);
  const exhibits = exhibitsOf(sources);
  const marked = sources.map((source) => ({ ...source, text: withMarks(source.text, exhibits) }));
  const language = languageOfPiece(brief);
  const { length = LONG_FORM[language].least, title } = briefOf(topic);
  const change = instruction
    ? `The owner wants \`last_outline\` changed, and the rest kept. In their words: ${JSON.stringify(instruction)}`
    : "Keep `last_outline` as far as the material, which has changed since, allows.";
  const task = `Outline a piece of ${length} ${lengthUnits[language]}.${last ? ` ${change}` : ""}`;
  const answer = await ask(brief, workplace, {
    role: "writer",
    request: pieceRequest(brief, task, instruction),
    material: (share) => ({
      topic: topicMaterial(brief),
      sources: numberSources(marked, share * roomForSources(brief), subjectOf(brief.material.topic)),
      exhibits: exhibitMaterial(exhibits),
      ...voiceMaterial(voice, share * VOICE_TOKENS.long),
      last_outline: last ? asAnswer(last, sources, exhibits) : undefined,
    }),
    schema: answerSchema,
    check: (given) => errorsIn(given, sources, LONGEST_SECTION * LONG_FORM[language].most),
    prefer: (given) =>
      instruction ? [] : [...lengthFaults(given, length), ...exhibitsOverlooked(given, marked, exhibits)],
  });
  return {
    ...answer,
    title: title ?? answer.title,
    sections: answer.sections.map(({ sources: numbers, ...section }, at) => ({
      ...section,
      heading: section.heading.replace(/^#+|\n/g, " ").trim(),
      source_ids: [...new Set(numbers.flatMap((number) => sources[number - 1]?.id ?? []))],
      exhibits: section.exhibits
        .filter((number) => answer.sections.findIndex((first) => first.exhibits.includes(number)) === at)
        .flatMap((number) => exhibits[number - 1] ?? []),
    })),
  };
}
