import { createHash } from "node:crypto";
import { z } from "zod";
import type { Workplace } from "../dispatch/worker.js";
import type { Brief } from "../domain/assignment.js";
import { Blocked, describeError } from "../domain/block.js";
import type { ModelRole } from "../domain/settings.js";
import { DAY } from "../domain/time.js";
import { endpointFor, modelFor } from "./choice.js";
import { type ChatMessage, complete, type Reply } from "./endpoint.js";
import { buildPrompt, type Prompt, sendBack } from "./prompt.js";

export type Question<Answer> = Prompt & {
  role: ModelRole;
  schema: z.ZodType<Answer>;
  /** What the schema cannot say: each line is one thing wrong with an answer. */
  check?(answer: Answer): string[];
  /** The most calls that this assignment may make, over all its attempts. */
  maxCalls?: number;
};

const SEND_BACKS = 2;
const ANSWER_LIFE = 3 * DAY;

/** The JSON in a reply, without the thinking, code fence or pleasantries around it. */
function jsonIn(content: string): string {
  // An answer may quote the closing tag, as in a topic about reasoning models.
  const isBare =
    /^\s*(```\w*\s*)?\{[\s\S]*\}\s*(```\s*)?$/.test(content) &&
    !/<\/think>\s*(```\w*\s*)?\{\s*"/.test(content);
  const answer = isBare ? content : content.replace(/^[\s\S]*?<\/think>/, "");
  return answer.slice(Math.max(0, answer.indexOf("{")), answer.lastIndexOf("}") + 1);
}

function read<Answer>(reply: Reply, question: Question<Answer>): { answer: Answer } | { errors: string[] } {
  if (reply.cutOff) return { errors: ["The answer was cut off. Think less, and answer more briefly."] };
  let json: unknown;
  try {
    json = JSON.parse(jsonIn(reply.content));
  } catch (error) {
    return { errors: [`Not valid JSON (${describeError(error)}). Escape quotation marks inside strings.`] };
  }
  const parsed = question.schema.safeParse(json);
  if (!parsed.success) return { errors: [z.prettifyError(parsed.error)] };
  const errors = question.check?.(parsed.data) ?? [];
  return errors.length === 0 ? { answer: parsed.data } : { errors };
}

/** By its current model, over all attempts. */
export function callsMade(brief: Brief, { usage }: Workplace): number {
  return brief.usage.calls - brief.calls_before + usage.calls;
}

/** Asks for one structured answer. A wrong one goes back with its errors, twice at most. */
export async function ask<Answer>(
  brief: Brief,
  workplace: Workplace,
  question: Question<Answer>,
): Promise<Answer> {
  const { signal, usage, cache, log } = workplace;
  const model = brief.model ?? modelFor(question.role, brief.settings, workplace.env);
  const env = endpointFor(model, brief.settings, workplace.env);
  if (!model) throw new Blocked("model-none");

  const opening = buildPrompt(brief, question, question.schema, workplace.env);
  let messages: ChatMessage[] = opening;
  let reply: Reply | undefined;
  for (let turn = 0; turn <= SEND_BACKS; turn += 1) {
    // Every reply is kept, so a restart replays the exchange for free. The owner's Retry starts a new round.
    const request = JSON.stringify([brief.id, brief.created_at, brief.round, turn, model, messages]);
    const key = `answer:${createHash("sha256").update(request).digest("hex")}`;
    reply = await cache.remember(key, ANSWER_LIFE, async () => {
      if (callsMade(brief, workplace) >= (question.maxCalls ?? Number.POSITIVE_INFINITY)) {
        throw new Blocked("model-garbled", { model });
      }
      return complete({ model, messages, settings: brief.settings.model, env, signal, usage });
    });

    const result = read(reply, question);
    if ("answer" in result) return result.answer;
    log.warn({ errors: result.errors }, "the model's answer was wrong");
    messages = [...opening, ...sendBack(jsonIn(reply.content), result.errors)];
  }
  throw new Blocked(reply?.cutOff ? "model-cut-off" : "model-garbled", { model });
}
