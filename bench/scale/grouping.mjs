// Times the built grouping alone, in a fresh process with nothing warmed up: grouping.mjs FILE.jsonl
import { readFileSync } from "node:fs";
import { groupTexts } from "../../dist/src/text/grouping/group.js";

const lines = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
const rows = lines.map((line) => JSON.parse(line));
const start = performance.now();
const groups = groupTexts(rows);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, groups }));
