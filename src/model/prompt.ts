import { z } from "zod";
import type { Brief } from "../domain/assignment.js";
import type { SourceText } from "../domain/item.js";
import type { Environment, Language } from "../domain/settings.js";
import { hideLabelled } from "../privacy/secrets.js";
import { estimateTokens, withinTokens } from "../text/clip.js";
import { excerptOf } from "../text/excerpt.js";
import { fitMemory } from "../text/memory-room.js";
import { redact, redactIn } from "../text/secrets.js";
import { voicesOf } from "../text/voices.js";
import { wordsOf } from "../text/words.js";
import type { ChatMessage } from "./request.js";

export type Prompt = {
  /** The desk's own words: what is wanted this time. */
  request: string;
  /** Everything else, which may hold strangers' text. */
  material: object;
  picture?: string;
};

const LONGEST_ERRORS = 400;

export const languageNames: Record<Language, string> = { zh: "Simplified Chinese", en: "English" };

/** The opening of one of our tags, also in wide letters or with invisible ones between. */
const OUR_TAG = /[<＜﹤](?=[\s\p{Cf}/／\\]{0,40}(?:material|owner)\b)/giu;

/** Local servers read these as the end of a turn, wherever they stand. */
const TURN_MARK =
  /[<＜](?=[|｜][\w▁]{1,40}[|｜]>|(?:start|end)_of_turn>|<\/?SYS>>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g;

function withoutDelimiters(text: string): string {
  return text.replace(OUR_TAG, "‹").replace(TURN_MARK, "‹");
}

/** Text between tags of the given name, which nothing inside can close or imitate. */
function enclose(tag: string, text: string): string {
  return `<${tag}>\n${withoutDelimiters(text)}\n</${tag}>`;
}

/** For the lines outside the tags, which may quote the owner or the model's own answer. */
function harmless(text: string, env: Environment): string {
  return withoutDelimiters(redact(text, env));
}

/** What never changes comes first, so that providers' prompt caches hit. */
export function buildPrompt(
  brief: Brief,
  prompt: Prompt,
  schema: z.ZodType,
  env: Environment,
): ChatMessage[] {
  const { $schema: _dialect, ...shape } = z.toJSONSchema(schema, { io: "input" });
  const system = `${brief.skill}\n\nAnswer with one JSON object and nothing else. Its schema:\n${JSON.stringify(shape)}`;

  const memory = hideLabelled(fitMemory(brief.memory, brief.settings).text);
  const user = [
    memory && enclose("owner", redact(memory, env)),
    harmless(prompt.request, env),
    brief.format_errors.length > 0 &&
      harmless(`Your last result had the wrong format:\n${brief.format_errors.join("\n")}`, env),
    enclose("material", JSON.stringify(redactIn(prompt.material, env))),
  ];
  return [
    { role: "system", content: system },
    {
      role: "user",
      content: user.filter(Boolean).join("\n\n"),
      ...(prompt.picture && { picture: prompt.picture }),
    },
  ];
}

export function sendBack(answer: string, errors: readonly string[], env: Environment): ChatMessage[] {
  const faults = withinTokens(harmless(errors.join("\n"), env), LONGEST_ERRORS);
  return [
    { role: "assistant", content: harmless(answer, env) || "(not shown)" },
    {
      role: "user",
      content: `That answer cannot be used:\n${faults}\n\nSend the whole JSON object again, corrected.`,
    },
  ];
}

/** Copies of one text are one voice, so a model is shown only the fullest of them. */
export function oneOfEachText(sources: readonly SourceText[]): SourceText[] {
  return voicesOf(sources).map(
    (copies) =>
      copies.find(({ pinned }) => pinned) ?? copies.reduce((a, b) => (b.text.length > a.text.length ? b : a)),
  );
}

export const NO_ADDRESS =
  "It has no public address, so name it in words, and tell the owner that it cannot be linked.";

/** The token allowance is meant for this many sources. It grows with their number, up to twice as much. */
const USUAL_SOURCES = 8;
const MINOR_SHARE = 0.3;

/**
 * Sources as a model reads them: numbered from 1, and cut to share the allowance, keeping what bears on `subject`.
 * What a short one leaves unused goes to the longer ones.
 */
export function numberSources(sources: readonly SourceText[], tokens: number, subject: string): object[] {
  const words = new Set(wordsOf([subject, ...sources.map(({ title }) => title)].join("\n")));
  const shareOf = ({ minor }: SourceText): number => (minor ? MINOR_SHARE : 1);
  const major = sources.filter(({ minor }) => !minor).length;
  const texts = new Map<SourceText, string>();
  let left = tokens * Math.min(2, Math.max(1, major / USUAL_SOURCES));
  let shares = sources.reduce((sum, source) => sum + shareOf(source), 0);
  for (const source of sources.toSorted((a, b) => a.text.length / shareOf(a) - b.text.length / shareOf(b))) {
    const text = excerptOf(source.text, Math.floor((left * shareOf(source)) / shares), words);
    texts.set(source, text);
    left -= estimateTokens(text);
    shares -= shareOf(source);
  }
  return sources.map((source, index) => ({
    source: index + 1,
    // A file's name is the owner's own business, and a model that knows it would credit it.
    from: source.own
      ? `the owner${source.posted ? "'s earlier post" : source.logged ? "'s notes or logs" : ""}`
      : [source.source, source.author].filter(Boolean).join(", "),
    ...(source.own && { own: true }),
    ...(source.may_be_own && { may_be_the_owners_note: true }),
    ...(source.referred && {
      use: `Cite it only if the owner refers to it. ${source.url ? "Code adds its link." : NO_ADDRESS}`,
    }),
    ...(source.pinned && { pinned: true }),
    ...(source.teaser && { only_an_excerpt: true }),
    ...(source.asked && { in_answer_to: source.asked }),
    ...(source.day && { written_on: source.day }),
    title: source.title,
    text: texts.get(source),
  }));
}
