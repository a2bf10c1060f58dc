import { Blocked } from "../domain/block.js";

/** A provider's refusal, from whichever of its several shapes it came in. */
export type Failure = { status: number; body: string; retryAfter: string | null };

const noMoney =
  /insufficient_quota|credit_balance|spend_limit|credit balance|Arrearage|FreeTierOnly|exceeded_current_quota|insufficient balance|"code":\s*"?1113|per[ -]?day/i;
const filtered =
  /content_filter|Content Exists Risk|data_?inspection_?failed|high risk|moderation|flagged|"code":\s*"?1301/i;
const tooLong =
  /context_length|context (window|size|length)|maximum context|too long|too many tokens|input length|token limit|"code":\s*"?1261/i;
/** One request that is over a whole minute's allowance of tokens comes as a 429, but no wait lets it through. */
const overAllowance = /request too large/i;
const badKey = /api[ _]key/i;

const accountIds = /\b(?:org-|proj_|ak-)[A-Za-z\d]{16,}/g;

function messageIn(body: string): string {
  const [, quoted] = /"(?:message|error)":\s*("(?:[^"\\]|\\.)*")/.exec(body) ?? [];
  try {
    return quoted ? String(JSON.parse(quoted)) : body;
  } catch {
    return body;
  }
}

/** `Retry-After` holds seconds or a date. Gemini names its wait in the body. */
function secondsToWait({ body, retryAfter }: Failure): number | undefined {
  const named = retryAfter ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  const seconds = /^[\d.]+$/.test(named) ? Number(named) : (Date.parse(named) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

/** Providers disagree on statuses, so code, type and message are read together with it. */
export function classify(failure: Failure, baseUrl: string): Blocked {
  const { status, body } = failure;
  const values = { detail: `${status} ${messageIn(body).replace(accountIds, "…")}` };
  // Qwen answers a mere rate limit with the code that OpenAI uses for an empty balance.
  const qwenRateLimit = status === 429 && /dashscope/.test(baseUrl);
  if (status === 402 || (noMoney.test(body) && !qwenRateLimit)) return new Blocked("model-no-money", values);
  if (status === 401) return new Blocked("model-key", values);
  if (filtered.test(body)) return new Blocked("model-filtered", values);
  if (overAllowance.test(body)) return new Blocked("model-too-long", values);
  if (status === 408 || status === 409 || status === 429 || status >= 500) {
    return new Blocked("model-busy", values, {
      transient: true,
      retry_after_seconds: secondsToWait(failure),
    });
  }
  if (status === 413 || tooLong.test(body)) return new Blocked("model-too-long", values);
  if (status === 403 || badKey.test(body)) return new Blocked("model-key", values);
  if (status === 404) return new Blocked("model-not-found", values);
  return new Blocked("model-refused", values);
}
