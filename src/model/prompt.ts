import { z } from "zod";
import type { Brief } from "../domain/assignment.js";
import type { SourceText } from "../domain/item.js";
import type { Environment, Language } from "../domain/settings.js";
import { estimateTokens, withinTokens } from "../text/clip.js";
import { withoutComments } from "../text/memory-lines.js";
import { hideKeys, redactIn } from "../text/secrets.js";
import { voicesOf } from "../text/voices.js";
import type { ChatMessage } from "./endpoint.js";

export type Prompt = {
  /** The desk's own words: what is wanted this time. */
  request: string;
  /** Everything else, which may hold strangers' text. */
  material: object;
};

export const languageNames: Record<Language, string> = { zh: "Simplified Chinese", en: "English" };

/** Text between tags of the given name, which nothing inside can close or imitate. */
function enclose(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(/<(?=\s*\/?\s*(?:material|owner)\b)/gi, "‹")}\n</${tag}>`;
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

  const memory = withoutComments(`${brief.memory.user}\n\n${brief.memory.memory}`).trim();
  const user = [
    memory && enclose("owner", hideKeys(memory.replace(/\n{3,}/g, "\n\n"), env)),
    prompt.request,
    brief.format_errors.length > 0 &&
      `Your last result had the wrong format:\n${brief.format_errors.join("\n")}`,
    enclose("material", JSON.stringify(redactIn(prompt.material, env))),
  ];
  return [
    { role: "system", content: system },
    { role: "user", content: user.filter(Boolean).join("\n\n") },
  ];
}

export function sendBack(answer: string, errors: readonly string[]): ChatMessage[] {
  return [
    { role: "assistant", content: answer || "(no JSON)" },
    {
      role: "user",
      content: `That answer cannot be used:\n${errors.join("\n")}\n\nSend the whole JSON object again, corrected.`,
    },
  ];
}

/** Copies of one text are one voice, so a model is shown only the fullest of them. */
export function oneOfEachText(sources: readonly SourceText[]): SourceText[] {
  return voicesOf(sources).map((copies) => copies.reduce((a, b) => (b.text.length > a.text.length ? b : a)));
}

/**
 * Sources as a model reads them: numbered from 1, and cut to share the allowance.
 * What a short one leaves unused goes to the longer ones.
 */
export function numberSources(sources: readonly SourceText[], tokens: number): object[] {
  const texts = new Map<SourceText, string>();
  let left = tokens;
  for (const source of sources.toSorted((a, b) => a.text.length - b.text.length)) {
    const text = withinTokens(source.text, Math.floor(left / (sources.length - texts.size)));
    texts.set(source, text);
    left -= estimateTokens(text);
  }
  return sources.map((source, index) => ({
    source: index + 1,
    from: (source.own ? ["the owner", source.source] : [source.source, source.author])
      .filter(Boolean)
      .join(", "),
    ...(source.own && { own: true }),
    ...(source.teaser && { only_an_excerpt: true }),
    title: source.title,
    text: texts.get(source),
  }));
}

/** What to say to an author whose text has come back. The owner's wish is a request, not material. */
export function revisionRequest(returned: { rows: readonly unknown[]; instruction?: string } | null): string {
  if (!returned) return "";
  const repair = "Your last version came back. Put right what `failed_checks` names, and keep the rest.";
  if (!returned.instruction) return repair;
  if (returned.rows.length > 0) {
    return `${repair} The owner's wish still holds: ${JSON.stringify(returned.instruction)}`;
  }
  return `The owner wants your last version changed, and the rest kept. In their words: ${JSON.stringify(returned.instruction)}`;
}
