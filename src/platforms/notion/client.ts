import { setTimeout as sleep } from "node:timers/promises";
import { Client, DEFAULT_BASE_URL } from "@notionhq/client";
import { fetch } from "undici";
import { readServiceText } from "../../net/body.js";
import { dispatcherFor } from "../../net/dispatcher.js";
import { type Reach, Refused } from "../platform.js";
import { waitNamedIn } from "./errors.js";

/** A little over a third of a second keeps any minute within the 180 requests allowed. */
const REQUEST_GAP_SECONDS = 0.35;
/** A longer wait goes back to the Router, so that it holds no worker. */
const MAX_WAIT_SECONDS = 5;
const ANSWER_SECONDS = 60;
const NEVER_MS = 2 ** 31 - 1;

/** Notion counts requests by token, so all of this process's sendings take turns. */
type Pace = { nextTurn: number; resumesAt: number };
const paces = new Map<string, Pace>();

async function waitForTurn(pace: Pace, gapSeconds: number, signal: AbortSignal): Promise<void> {
  const now = performance.now();
  const retry_after_seconds = Math.ceil((pace.resumesAt - now) / 1000);
  if (retry_after_seconds > MAX_WAIT_SECONDS) {
    throw new Refused("notion-busy", {}, { transient: true, retry_after_seconds });
  }
  const turn = Math.max(now, pace.nextTurn, pace.resumesAt);
  pace.nextTurn = turn + gapSeconds * 1000;
  if (turn > now) await sleep(turn - now, undefined, { signal });
}

/** The SDK makes Node's own FormData, which undici's `fetch` does not recognise. */
async function encoded(form: FormData, headers: Record<string, string> = {}) {
  const multipart = new Response(form);
  return {
    headers: { ...headers, ...Object.fromEntries(multipart.headers) },
    body: await multipart.arrayBuffer(),
  };
}

/** A client that never repeats a request, and hangs up on one that it gives up. */
export function createClient(token: string, { settings, env, signal }: Omit<Reach, "home">): Client {
  const pace = paces.get(token) ?? { nextTurn: 0, resumesAt: 0 };
  paces.set(token, pace);
  return new Client({
    auth: token,
    baseUrl: (env.NOTION_BASE_URL?.trim() || DEFAULT_BASE_URL).replace(/(\/v1)?\/*$/, ""),
    notionVersion: "2026-03-11",
    retry: false,
    // The SDK's own time-out leaves the request running.
    timeoutMs: NEVER_MS,
    // Every failure is thrown; the SDK would also print it.
    logger: () => {},
    async fetch(url, { method, headers, body } = {}) {
      await waitForTurn(pace, settings.waits.request_seconds ?? REQUEST_GAP_SECONDS, signal);
      const patience = new AbortController();
      const seconds = settings.waits.answer_seconds ?? ANSWER_SECONDS;
      const timer = setTimeout(() => patience.abort(new Error("timed out")), seconds * 1000);
      try {
        const response = await fetch(url, {
          method,
          ...(body instanceof FormData ? await encoded(body, headers) : { headers, body }),
          redirect: "manual",
          dispatcher: dispatcherFor(url, env, "NOTION"),
          signal: AbortSignal.any([signal, patience.signal]),
        });
        const wait = waitNamedIn(response);
        if (wait) pace.resumesAt = performance.now() + wait * 1000;
        const text = await readServiceText(response);
        return {
          ok: response.ok,
          status: response.status,
          headers: response.headers,
          text: async () => text,
        };
      } finally {
        clearTimeout(timer);
      }
    },
  });
}
