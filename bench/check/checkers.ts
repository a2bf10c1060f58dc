import { checkLinks } from "../../src/checks/links/index.js";
import { checkTaxonomy } from "../../src/checks/taxonomy/index.js";
import { checkText } from "../../src/checks/text/index.js";
import type { Findings, Row } from "../../src/domain/check.js";
import type { Cache } from "../../src/store/cache.js";

const vocabulary = { categories: [], tags: ["AI Agent"] };
const noCache: Cache = {
  remember: (_key, _seconds, make) => make(),
  forgetAnswers: async () => {},
  close: async () => {},
};

/** The three checkers without the Router. Links are opened only where a `site` is given. */
export function checkersOf(text: string, site?: string): (() => Promise<Findings>)[] {
  const article = { text, origin: "paste" as const, path: null, url: null };
  const reach = { env: {}, signal: new AbortController().signal, cache: noCache };
  return [
    () => checkText(article, {}),
    () => checkLinks(article, { ...reach, offline: !site, trustedOrigins: site ? [site] : [] }),
    async () => checkTaxonomy(article, vocabulary),
  ];
}

export async function rowsOf(text: string): Promise<Row[]> {
  const findings = await Promise.all(checkersOf(text).map((check) => check()));
  return findings.flatMap(({ rows }) => rows);
}
