import { setTimeout as sleep } from "node:timers/promises";
import { fetch, type Headers, type Response } from "undici";
import { z } from "zod";
import { Blocked, describeError } from "../../domain/block.js";
import type { Environment, Settings } from "../../domain/settings.js";
import { MINUTE } from "../../domain/time.js";
import { readBody } from "../../net/body.js";
import { dispatcherFor } from "../../net/dispatcher.js";

export type Call = { method: string; path: string; query?: Record<string, string>; body?: unknown };

/** `body` is the parsed JSON, or the text itself where it is not JSON. */
export type Reply = { status: number; headers: Headers; body: unknown };

export type Access = { settings: Settings; env: Environment; signal: AbortSignal };

const TIMEOUT_SECONDS = 30;
/** A page of 100 posts of the greatest length, in Chinese, is 12 MB. */
const MAX_MEGABYTES = 16;
/** A little over a second keeps any minute within the 60 reads allowed. */
const GAP_SECONDS = 1.05;
/** A longer wait goes back to the Router, so that it holds no worker. */
const MAX_WAIT_SECONDS = 5;

/** The limit belongs to the key, not to a source, so every worker in the process shares one pace. */
type Pace = { nextTurn: number; readsResume: number };
const paces = new Map<string, Pace>();

/**
 * Sends one request, once. Any answer is returned, whatever its status: pass it to `troubleIn`.
 * After `moltbook-unreachable` or `moltbook-reply-too-large`, the request may have taken effect.
 */
export async function callMoltbook(call: Call, { settings, env, signal }: Access): Promise<Reply> {
  const base = baseUrl(env);
  const url = new URL(base + call.path);
  url.search = new URLSearchParams(call.query).toString();
  const key = env.MOLTBOOK_API_KEY?.trim();
  // The HTTP client would refuse such a key with an error that repeats it.
  if (key && /[^!-~]/.test(key)) throw new Blocked("moltbook-key");
  const dispatcher = dispatcherFor(url.href, env, "MOLTBOOK");

  const pace = paces.get(base) ?? { nextTurn: 0, readsResume: 0 };
  paces.set(base, pace);
  // Writes have limits of their own, and the answer to a challenge cannot wait for those on reads.
  const isRead = call.method === "GET";
  if (isRead) await waitForAllowance(pace, signal);
  await waitForTurn(pace, settings.waits.request_seconds ?? GAP_SECONDS, signal);

  // It must be read again below: Node 20 collects a time-out that only `AbortSignal.any` holds, and it never fires.
  const timeLimit = AbortSignal.timeout(Math.ceil((settings.waits.answer_seconds ?? TIMEOUT_SECONDS) * 1000));
  try {
    const response = await fetch(url, {
      method: call.method,
      headers: {
        accept: "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
        ...(call.body !== undefined && { "content-type": "application/json" }),
      },
      body: JSON.stringify(call.body),
      // The key may go to no other host, and a redirected POST could be sent twice.
      redirect: "manual",
      dispatcher,
      signal: AbortSignal.any([signal, timeLimit]),
    });
    const text = await readText(response);
    const body = parseBody(key && !response.ok ? text.replaceAll(key, "[key]") : text);
    const reply = { status: response.status, headers: response.headers, body };
    if (isRead) heedLimit(pace, reply);
    return reply;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Blocked) throw error;
    const reason = describeError(timeLimit.aborted ? timeLimit.reason : error);
    throw new Blocked("moltbook-unreachable", { reason }, { transient: true });
  }
}

function baseUrl(env: Environment): string {
  const given = env.MOLTBOOK_BASE_URL?.trim() || "https://www.moltbook.com";
  if (!/^https?:\/\//i.test(given) || !URL.canParse(given)) throw new Blocked("moltbook-address");
  return `${given.replace(/(\/api\/v1)?\/*$/i, "")}/api/v1`;
}

async function waitForAllowance(pace: Pace, signal: AbortSignal): Promise<void> {
  const wait = pace.readsResume - Date.now();
  if (wait > MAX_WAIT_SECONDS * 1000) throw rateLimited(wait / 1000);
  if (wait > 0) await sleep(wait, undefined, { signal });
}

async function waitForTurn(pace: Pace, gapSeconds: number, signal: AbortSignal): Promise<void> {
  const now = performance.now();
  const turn = Math.max(now, pace.nextTurn);
  pace.nextTurn = turn + gapSeconds * 1000;
  if (turn > now) await sleep(turn - now, undefined, { signal });
}

function heedLimit(pace: Pace, reply: Reply): void {
  if (reply.status !== 429 && reply.headers.get("x-ratelimit-remaining") !== "0") return;
  // Reads are counted by the minute, so a wrong clock or header cannot shut them out for longer.
  pace.readsResume = Date.now() + Math.min(secondsToWait(reply), MINUTE) * 1000;
}

async function readText(response: Response): Promise<string> {
  const bytes = await readBody(response, MAX_MEGABYTES);
  if (!bytes) throw new Blocked("moltbook-reply-too-large", { megabytes: String(MAX_MEGABYTES) });
  return new TextDecoder().decode(bytes);
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const words = z.union([z.string(), z.array(z.string()).transform((parts) => parts.join("; "))]).catch("");
const amount = z.coerce.number().positive().optional().catch(undefined);

/** Both families of error at once: `{success, error, hint}` and `{statusCode, message, error}`. */
const errorSchema = z.object({
  success: z.boolean().optional().catch(undefined),
  message: words,
  error: words,
  hint: words,
  retry_after_seconds: amount,
  retry_after_minutes: amount,
  reset_at: words,
});

/** What is wrong with a reply, or undefined where it is a success. */
export function troubleIn(reply: Reply): Blocked | undefined {
  const status = String(reply.status);
  const said = errorSchema.safeParse(reply.body).data;
  if (reply.status === 429) return rateLimited(secondsToWait(reply));
  if (reply.status >= 500) return new Blocked("moltbook-down", { status }, { transient: true });
  if (reply.status >= 300 && reply.status < 400) return new Blocked("moltbook-address");
  if (reply.status === 204) return undefined;
  // A page of HTML comes from the network in front of Moltbook, and says nothing about the key.
  if (!said) return new Blocked("moltbook-unreadable", { status }, { transient: true });
  if (reply.status < 300 && said.success !== false) return undefined;

  const explanation = [said.message || said.error, said.hint].filter(Boolean).join(" — ");
  const reason = explanation.slice(0, 300).replace(/\p{Surrogate}/u, "") || status;
  // A suspension can come as a 401, so it is told apart before a bad key.
  if ([401, 403].includes(reply.status) && /suspended/i.test(said.message + said.error)) {
    return new Blocked("moltbook-suspended", { reason });
  }
  if (reply.status === 401) return new Blocked("moltbook-key");
  if (reply.status === 404) return new Blocked("moltbook-not-found", { reason });
  return new Blocked("moltbook-refused", { status, reason });
}

/** The longest wait that the reply names; failing that, the time until its limit resets. */
function secondsToWait({ headers, body }: Reply): number {
  const said = errorSchema.safeParse(body).data;
  const retryAfter = headers.get("retry-after") ?? "";
  const secondsUntil = (time: number) => (time - Date.now()) / 1000;
  const named = [
    said?.retry_after_seconds ?? Number(said?.retry_after_minutes) * MINUTE,
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) : secondsUntil(Date.parse(retryAfter)),
  ].filter(Number.isFinite);
  if (named.length > 0) return Math.max(0, ...named);

  const reset = Date.parse(said?.reset_at ?? "") || Number(headers.get("x-ratelimit-reset")) * 1000;
  return reset ? Math.max(0, secondsUntil(reset)) : MINUTE;
}

function rateLimited(wait: number): Blocked {
  const seconds = Math.ceil(wait);
  const patience = { transient: true, retry_after_seconds: seconds };
  return new Blocked("moltbook-rate-limited", { seconds: String(seconds) }, patience);
}
