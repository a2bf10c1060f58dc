import { createPatch } from "diff";

/** The lines that differ, in the form of `diff -u` but without its heading and context. */
export function patchOf(before: string, after: string): string {
  const patch = createPatch("", before, after, undefined, undefined, { context: 0 });
  return patch.slice(patch.indexOf("\n@@") + 1).replace(/^\\ No newline.*\n/gm, "");
}
