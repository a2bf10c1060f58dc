import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/home/package-path.js";

export const COPYDESK = packagePath("dist/bin/main.js");

export function groupsIn(output: string): number[] {
  return output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).group);
}

export function groupCommand(path: string): number[] {
  return groupsIn(execFileSync(process.execPath, [COPYDESK, "group", path], { encoding: "utf8" }));
}
