import { z } from "zod";
import { blockSchema } from "./block.js";

/** One finding. Like a block, `finding` names its words in `locales/`: the problem, and how to fix it. */
export const rowSchema = z.object({
  checker: z.string(),
  status: z.enum(["pass", "fail", "warn", "unchecked"]),
  line: z.int().nullable(),
  finding: blockSchema,
});
export type Row = z.infer<typeof rowSchema>;

/** Where a draft or an adaptation stands in the check stage. */
export type Check = {
  /** Checkers that have not answered yet. */
  awaited: string[];
  rows: Row[];
  /** How often its author has had it back. */
  returns: number;
};

export function failures(rows: readonly Row[]): Row[] {
  return rows.filter(({ status }) => status === "fail");
}

export function hasPassed(check: Check): boolean {
  return check.awaited.length === 0 && failures(check.rows).length === 0;
}
