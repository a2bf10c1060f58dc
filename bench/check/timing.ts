import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { collectLinks } from "../../src/checks/links/collect.js";
import { checkFile } from "../../src/cli/check.js";
import { openHome } from "../../src/home/home.js";
import { parseMarkdown } from "../../src/text/markdown.js";
import { checkersOf, rowsOf } from "./checkers.js";

const SITE_DELAY_MS = 300;
const ROUNDS = 3;

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  // Only the last text's tree is kept, so this makes the work parse its own.
  parseMarkdown("");
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function growthOf(text: string): Promise<number> {
  const size = Math.ceil(text.length / 10);
  const tenths = Array.from({ length: 10 }, (_, index) => text.slice(index * size, (index + 1) * size));
  let [whole, parts] = [0, 0];
  for (let round = 0; round < ROUNDS; round += 1) {
    whole += await timeOf(() => rowsOf(text));
    for (const tenth of tenths) parts += await timeOf(() => rowsOf(tenth));
  }
  console.log(
    `The whole post: ${Math.round(whole / ROUNDS)} ms. A tenth: ${Math.round(parts / ROUNDS / 10)} ms.`,
  );
  return whole / (parts / 10);
}

function pointedAt(site: string, text: string): string {
  const moved = text.replace(/https?:\/\/(?:www\.)?|\bwww\./gi, `${site}/`);
  const outside = collectLinks(moved).links.find(
    ({ target }) => /^(https?:|\/\/)/i.test(target) && !target.startsWith(`${site}/`),
  );
  if (outside) throw new Error(`A link still leads outside: ${outside.target}`);
  return moved;
}

export async function overSlowest(post: string): Promise<number> {
  let requests = 0;
  const server = createServer((_request, response) => {
    requests += 1;
    setTimeout(() => response.writeHead(200, { "content-type": "image/png" }).end(), SITE_DELAY_MS);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const folder = mkdtempSync(join(tmpdir(), "copydesk-check-"));
  try {
    const text = pointedAt(site, post);
    const file = join(folder, "post.md");
    writeFileSync(file, text);
    writeFileSync(join(folder, "copydesk.yaml"), `check:\n  trusted_origins: ["${site}"]\n`);
    const alone: number[] = [];
    for (const check of checkersOf(text, site)) alone.push(await timeOf(check));
    const asked = requests;
    const whole = await timeOf(() => checkFile(openHome(folder, {}), file, { offline: false }));
    if (requests < 2 * asked) throw new Error("The whole check opened fewer links than the checker alone.");
    const times = alone.map(Math.round).join(", ");
    console.log(
      `Text, ${asked} links and tags alone: ${times} ms. The whole check: ${Math.round(whole)} ms.\n`,
    );
    return whole / Math.max(...alone);
  } finally {
    server.closeAllConnections();
    server.close();
    rmSync(folder, { recursive: true });
  }
}
