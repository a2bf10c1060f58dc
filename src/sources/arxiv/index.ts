import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, searchIn, tidied } from "../short-address.js";

const CATEGORY =
  /^(cs|econ|eess|math|astro-ph|cond-mat|nlin|physics|q-bio|q-fin|stat|gr-qc|hep-\w+|math-ph|nucl-\w+|quant-ph)(?:\.([a-z-]+))?$/i;
const LISTING = /^(?:https?:\/\/)?(?:www\.)?arxiv\.org\/list\/([\w.-]+)(?:\/\w*)?$/i;
const PAPER =
  /^https?:\/\/(?:www\.|export\.)?arxiv\.org\/(?:abs|pdf|html)\/((?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?)(?:\.pdf)?\/?(?:[?#]|$)/i;

/** arXiv minds the case: cs.AI, but physics.optics. */
function categoryIn(words: string): string | undefined {
  const [, archive, subject] = CATEGORY.exec(words) ?? [];
  const spelt = subject?.length === 2 ? subject.toUpperCase() : subject?.toLowerCase();
  return archive && [archive.toLowerCase(), spelt].filter(Boolean).join(".");
}

export const arxiv: SourceKind = {
  kind: "arxiv",
  recognise(typed) {
    const rest = LISTING.exec(tidied(typed))?.[1] ?? afterName("arxiv", typed);
    // A paper's number is no subject to follow.
    if (!rest || !/\p{L}{2}/u.test(rest)) return undefined;
    const name = categoryIn(rest) ?? `search/${searchIn(rest) ?? rest}`;
    return named("arxiv", `arxiv:${name}`, `arXiv ${name}`);
  },
  read: fromReader(async () => (await import("./read.js")).readPapers),
  async readLink(url, access) {
    const id = PAPER.exec(url)?.[1];
    return id ? (await import("./read.js")).readPaper(id, access) : undefined;
  },
};
