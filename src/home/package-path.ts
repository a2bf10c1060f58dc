import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("copydesk/package.json"));

/** A file that ships with Copydesk, found alike from the sources, from `dist/` and once installed. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
