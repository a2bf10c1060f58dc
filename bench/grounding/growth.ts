import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkGrounding } from "../../src/checks/grounding/index.js";
import type { Grounded } from "../../src/domain/check.js";
import { DATA, sourceOf } from "./drafts.js";

const SOURCES = 20;
const LONG = 50_000;

/** The best of five, since other programs can only add time. */
async function timeOf(material: Grounded, prose: string, length: number): Promise<number> {
  const step = Math.floor((prose.length - LONG) / SOURCES);
  const added = Array.from({ length: SOURCES }, (_, index) =>
    sourceOf(`article-${index}`, "", prose.slice(index * step, index * step + length)),
  );
  const times: number[] = [];
  for (let run = 0; run < 5; run += 1) {
    const start = performance.now();
    await checkGrounding({ ...material, sources: [...material.sources, ...added] }, {});
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

export async function growthOf(material: Grounded): Promise<number> {
  const folder = join(DATA, "articles");
  const prose = readdirSync(folder)
    .filter((file) => /^(en|zh)-/.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n\n");
  const long = await timeOf(material, prose, LONG);
  const short = await timeOf(material, prose, LONG / 10);
  console.log(`${SOURCES} long sources: ${long.toFixed(0)} ms. A tenth as long: ${short.toFixed(0)} ms.\n`);
  return long / short;
}
