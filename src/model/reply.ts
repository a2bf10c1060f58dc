import { Blocked } from "../domain/block.js";
import type { Arrival } from "./envelope.js";
import { classify, classifyStray, noticeIn } from "./errors.js";
import { endsInAnswer } from "./json-in.js";

export type Reply = { content: string; cutOff: boolean };

/** Gemini adds its cause, as in "content_filter: RECITATION". */
const FILTERED = /^(content_filter|sensitive|safety|recitation|prohibited_content|refusal)/i;
const CUT_OFF = /^(length|max_tokens|model_length)$/i;
const FAILED = /^(error|network_error|insufficient_system_resource|abort)$/i;

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Why we stopped reading before the end: the answer had passed its cap, or the connection failed. */
export type Interruption = { isOverCap?: boolean; breakage?: string };

/** The answer in what has arrived, or the reason why there is none. */
export function replyIn(arrival: Arrival, baseUrl: string, { isOverCap, breakage }: Interruption): Reply {
  const { words, finishReason: reason = "", error, stray } = arrival;
  if (words.refusal || FILTERED.test(reason)) {
    throw new Blocked("model-filtered", { detail: words.refusal || reason });
  }
  if (CUT_OFF.test(reason)) return { content: words.content, cutOff: true };
  if (endsInAnswer(words.content)) return { content: words.content, cutOff: false };
  if (isOverCap) return { content: words.content, cutOff: true };

  const hasFinished = reason === "" ? arrival.isWhole : !FAILED.test(reason);
  if (error && !(hasFinished && words.content.includes("}")))
    throw classify({ body: textOf(error) }, baseUrl);
  if (FAILED.test(reason)) throw new Blocked("model-busy", { detail: reason }, { transient: true });
  if (hasFinished || (arrival.hasEnded && arrival.isCompletion && !stray)) {
    const notice = noticeIn(words.content);
    if (notice) throw notice;
    // A server that misses the end of the thinking files the answer under it too.
    const isMisfiled = words.content.trim() === "" && endsInAnswer(words.thinking);
    return { content: isMisfiled ? words.thinking : words.content, cutOff: false };
  }

  if (stray && arrival.isCompletion) throw classify({ body: textOf(stray) }, baseUrl);
  if (stray) throw classifyStray(textOf(stray), baseUrl);
  if (breakage && !arrival.isCompletion) {
    throw new Blocked("model-unreachable", { detail: breakage }, { transient: true });
  }
  throw new Blocked(arrival.tokens > 0 ? "model-broke-off" : "model-empty", {}, { transient: true });
}
