import { z } from "zod";
import { blockSchema } from "./block.js";

/** What trying one part of the desk showed. Like a block, `finding` names its words, and `.needs` is the fix. */
export const diagnosisSchema = z.object({
  /** `telegram`, `model`, `sources`, `disk`, or a platform's name. */
  part: z.string(),
  status: z.enum(["pass", "warn", "fail"]),
  finding: blockSchema,
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
