import type { z } from "zod";
import type { blockSchema } from "./block-schema.js";
import type { BlockCode, Key } from "./words.js";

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
  // When every address of a host fails, Node gives the errors of all, and no message.
  if (error instanceof AggregateError && !error.message) return describeError(error.errors[0]);
  return error.cause instanceof Error ? `${error.message}: ${describeError(error.cause)}` : error.message;
}

/** The key of the line that says what a block needs. Only passing findings have no such line, and it is never asked for those. */
export function needsKey(code: BlockCode): Key {
  return `block-${code}.needs` as Key;
}

export function lacksMaterial({ code }: Block): boolean {
  return code === "too-little-material" || code === "no-material";
}
