import type { Sense } from "../domain/attachment.js";
import { Blocked } from "../domain/block.js";

/** A model's blocks name the variables of the usual endpoint. Speech and sight have their own. */
export function asFailureOf(sense: Sense, { block: { code, values, ...more } }: Blocked): Blocked {
  const cause = code.replace("model-", "");
  return new Blocked(`${sense}-failed`, { cause, detail: values.detail ?? values.address ?? cause }, more);
}
