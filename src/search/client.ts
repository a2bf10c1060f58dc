import type { RequestInit } from "undici";
import { z } from "zod";
import { Blocked } from "../domain/block.js";
import type { Instant } from "../domain/time.js";
import type { BlockCode } from "../domain/words.js";
import { callService } from "../net/service.js";
import { readDate } from "../text/dates.js";
import type { Access } from "./service.js";

export const HITS_WANTED = 6;

const ANSWER_SECONDS = 20;
const MEGABYTES = 4;

type Call = Pick<RequestInit, "method" | "headers" | "body"> & {
  /** The service as the owner knows it. */
  site: string;
  url: string;
  gapSeconds?: number;
  /** What its own docs say that a status means. */
  refusals?: Record<number, BlockCode>;
};

/** The body of a search's reply. */
export async function fetchResults(
  { site, url, gapSeconds = 0.5, refusals = {}, ...request }: Call,
  access: Access,
): Promise<Buffer> {
  if (!URL.canParse(url)) throw new Blocked("search-address", { site });
  const service = {
    name: "SEARCH",
    account: site,
    gapSeconds,
    answerSeconds: ANSWER_SECONDS,
    megabytes: MEGABYTES,
    unanswered: (cause: string) => new Blocked("search-unreachable", { site, cause }),
  };
  const { status, bytes } = await callService(service, url, request, access);
  if (status === 200) return bytes;
  const usual = status === 429 ? "search-busy" : "search-refused";
  throw new Blocked(refusals[status] ?? usual, { site, status: String(status) });
}

export async function fetchJson<T>(call: Call, schema: z.ZodType<T>, access: Access): Promise<T> {
  const bytes = await fetchResults(call, access);
  try {
    return schema.parse(JSON.parse(bytes.toString()));
  } catch {
    throw new Blocked("search-unreadable", { site: call.site });
  }
}

export function postWithKey(
  key: string | undefined,
  body: object,
): Pick<Call, "method" | "headers" | "body"> {
  const headers = { authorization: `Bearer ${key?.trim()}`, "content-type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

/** Services leave a field out, or send null in its place. */
export const looseText = z.string().catch("");

export function dateOf(written: string): Instant | null {
  return readDate(written, "UTC");
}
