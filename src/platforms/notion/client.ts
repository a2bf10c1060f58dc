import { Client, DEFAULT_BASE_URL } from "@notionhq/client";
import type { Service } from "../../net/service.js";
import { callService } from "../../net/service.js";
import { Refused } from "../platform.js";
import type { Reach } from "../reach.js";
import { waitNamedIn } from "./errors.js";

const NEVER_MS = 2 ** 31 - 1;

function serviceFor(token: string): Service {
  return {
    name: "NOTION",
    account: token,
    // A little over a third of a second keeps any minute within the 180 requests allowed.
    gapSeconds: 0.35,
    answerSeconds: 60,
    waitNamedIn,
    heldBack: (retry_after_seconds) =>
      new Refused("notion-busy", {}, { transient: true, retry_after_seconds }),
    unanswered: (reason) => new Error(reason),
  };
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
export function createClient(token: string, reach: Omit<Reach, "home">): Client {
  return new Client({
    auth: token,
    baseUrl: (reach.env.NOTION_BASE_URL?.trim() || DEFAULT_BASE_URL).replace(/(\/v1)?\/*$/, ""),
    notionVersion: "2026-03-11",
    retry: false,
    // The SDK's own time-out leaves the request running.
    timeoutMs: NEVER_MS,
    // Every failure is thrown; the SDK would also print it.
    logger: () => {},
    async fetch(url, { method, headers, body } = {}) {
      const request = {
        method,
        ...(body instanceof FormData ? await encoded(body, headers) : { headers, body }),
      };
      const { bytes, ...reply } = await callService(serviceFor(token), url, request, reach);
      return { ...reply, ok: reply.status < 300, text: async () => new TextDecoder().decode(bytes) };
    },
  });
}
