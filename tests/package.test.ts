import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../src/home/package-path.js";

function filesUnder(folder: string): string[] {
  return readdirSync(packagePath(folder), { recursive: true })
    .map((name) => join(folder, String(name)))
    .filter((path) => statSync(packagePath(path)).isFile());
}

test("the packed file holds every file that the program reads beside its code", () => {
  const listing = execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], {
    cwd: packagePath(),
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  const packed = new Set(listing.match(/(?<="path": ")[^"]+/g));
  const folders = [
    "locales",
    "prompts",
    "docs",
    "data/examples",
    "dist/fonts",
    "dist/cmaps",
    "dist/dictionary",
  ];
  const needed = [
    ...folders.flatMap(filesUnder),
    ...filesUnder("src").filter((path) => !path.endsWith(".ts")),
  ];
  expect(needed.filter((path) => !packed.has(path))).toEqual([]);
}, 120_000);
