import { readFileSync } from "node:fs";
import { packagePath } from "../../home/package-path.js";

/** One of the tables that the build makes of CC-CEDICT. It is read when it is first needed, and kept. */
export function table<T>(name: "words" | "characters" | "everyday", parse: (text: string) => T): () => T {
  let parsed: T | undefined;
  return () => {
    parsed ??= parse(readFileSync(packagePath(`dist/dictionary/${name}.txt`), "utf8"));
    return parsed;
  };
}
