import { Blocked } from "../domain/block.js";

/** A provider's refusal, from whichever of its several shapes it came in. */
export type Failure = { status: number; body: string; retryAfter: string | null };

const noMoney =
  /insufficient_quota|credit_balance|spend_limit|credit balance|Arrearage|FreeTierOnly|exceeded_current_quota|insufficient balance|"code":\s*"?1113|per ?day/i;
const filtered =
  /content_filter|Content Exists Risk|data_?inspection_?failed|high risk|moderation|flagged|"code":\s*"?1301/i;
const tooLong =
  /context_length|context (window|size|length)|maximum context|too long|too many tokens|input length|token limit|"code":\s*"?1261/i;
const badKey = /api[ _]key/i;

function messageIn(body: string): string {
  const [, quoted] = /"(?:message|error)":\s*("(?:[^"\\]|\\.)*")/.exec(body) ?? [];
  return quoted ? String(JSON.parse(quoted)) : body;
}

/** Providers disagree on statuses, so code, type and message are read together with it. */
export function classify({ status, body, retryAfter }: Failure, baseUrl: string): Blocked {
  const values = { detail: `${status} ${messageIn(body)}` };
  // Qwen answers a mere rate limit with the code that OpenAI uses for an empty balance.
  const qwenRateLimit = status === 429 && /dashscope/.test(baseUrl);
  if (status === 402 || (noMoney.test(body) && !qwenRateLimit)) return new Blocked("model-no-money", values);
  if (status === 401) return new Blocked("model-key", values);
  if (filtered.test(body)) return new Blocked("model-filtered", values);
  if (status === 408 || status === 409 || status === 429 || status >= 500) {
    return new Blocked("model-busy", values, {
      transient: true,
      retry_after_seconds: Number(retryAfter) || undefined,
    });
  }
  if (status === 413 || tooLong.test(body)) return new Blocked("model-too-long", values);
  if (status === 403 || badKey.test(body)) return new Blocked("model-key", values);
  if (status === 404) return new Blocked("model-not-found", values);
  return new Blocked("model-refused", values);
}
