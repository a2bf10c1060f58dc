import { z } from "zod";
import type { Block } from "./block.js";
import type { Instant } from "./time.js";

export const sourceSpecSchema = z.object({
  /** A name in the registry of `src/sources`; `collector-<kind>` reads it. */
  kind: z.string(),
  /** A URL, an absolute path, or a kind's own form such as `moltbook:hot`. */
  address: z.string(),
  title: z.string(),
  /** A file or page that the owner handed over is news from that moment, whatever dates it holds. */
  handed_over: z.boolean(),
});
export type SourceSpec = z.infer<typeof sourceSpecSchema>;

/** Where a collector stopped last time, in its own terms: an ETag, a file's size, the newest post. */
export const cursorSchema = z.record(z.string(), z.string());
export type Cursor = z.infer<typeof cursorSchema>;

export type Source = SourceSpec & {
  id: number;
  state: "active" | "paused" | "removed";
  cursor: Cursor;
  collected_at: Instant | null;
  trouble: { block: Block; failures: number; retry_at: Instant; reported: boolean } | null;
};

/** What such a source gave is the owner's to take back, and goes when the source is removed. */
export function isOwnMaterial({ kind }: Pick<Source, "kind">): boolean {
  return kind === "ops-log" || kind === "history";
}
