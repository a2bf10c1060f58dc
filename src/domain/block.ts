import { z } from "zod";

/**
 * Why work stopped. The words live in `locales/`: `block-<code>` gives the reason and its `.needs`
 * attribute what would unblock it, both filled from `values`.
 */
export const blockSchema = z.object({
  code: z.string(),
  values: z.record(z.string(), z.string()).default({}),
  /** Waiting alone may clear it, so the Router retries before it troubles the owner. */
  transient: z.boolean().optional(),
  retry_after_seconds: z.number().optional(),
});
export type Block = z.infer<typeof blockSchema>;

type Patience = Pick<Block, "transient" | "retry_after_seconds">;

/** Thrown anywhere inside a worker; the runner turns it into a `blocked` outcome. */
export class Blocked extends Error {
  readonly block: Block;

  constructor(code: string, values: Block["values"] = {}, patience: Patience = {}) {
    super([code, ...Object.values(values)].join(": "));
    this.block = { code, values, ...patience };
  }
}

/** The message of anything thrown, with the cause that `fetch` hides behind "fetch failed". */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${describeError(error.cause)}` : error.message;
}
