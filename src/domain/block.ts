import { z } from "zod";
import type { BlockCode, Key } from "./words.js";

/**
 * Why work stopped. The words are in the locales: `block-<code>` gives the reason and its `.needs`
 * attribute what would unblock it, both filled from `values`.
 */
export const blockSchema = z.object({
  code: z.custom<BlockCode>((code) => typeof code === "string"),
  values: z.record(z.string(), z.string()).default({}),
  /** Waiting alone may clear it, so the Router retries before it troubles the owner. */
  transient: z.boolean().optional(),
  retry_after_seconds: z.number().optional(),
  /** A new login to the platform may clear it. */
  login: z.boolean().optional(),
  /** Sending the same text again would do harm, so no Retry is offered. */
  final: z.boolean().optional(),
  /** What the browser showed: a PNG or JPEG in base64. */
  screenshot: z.string().optional(),
  /** The owner can answer it by a reply, which the publication keeps as the note of this name. */
  asks: z.string().optional(),
});
export type Block = z.infer<typeof blockSchema>;

/** Thrown anywhere inside a worker; the runner turns it into a `blocked` outcome. */
export class Blocked extends Error {
  readonly block: Block;

  constructor(code: BlockCode, values: Block["values"] = {}, more: Omit<Block, "code" | "values"> = {}) {
    super([code, ...Object.values(values)].join(": "));
    this.block = { code, values, ...more };
  }
}

/** The message of anything thrown, with the cause that `fetch` hides behind "fetch failed". */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${describeError(error.cause)}` : error.message;
}

/** Only a finding that passes has no `.needs`, and nobody asks what that needs. */
export function needsKey(code: BlockCode): Key {
  return `block-${code}.needs` as Key;
}

export function lacksMaterial({ code }: Block): boolean {
  return code === "too-little-material" || code === "no-material";
}
