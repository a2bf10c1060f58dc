import normalizeUrl from "normalize-url";
import { type CodeSet, codeOf, codeSetOf, countShared } from "./codes.js";
import { addTo } from "./grouping/lists.js";
import { cutToOpening } from "./grouping/opening.js";
import { wordsOf } from "./words.js";

type Text = { url: string | null; title: string; text: string };

/** Hashes of runs of three words, ascending. A body long enough to be told from others is compared without its title. */
type Fingerprint = { runs: CodeSet; bodyOnly: boolean };

const MIN_BODY_WORDS = 16;
/** Copies are looked for under a text's few smallest hashes, among the latest texts that have them. */
const PROBES = 6;
const LATEST = 8;
const SHARED_BY_COPIES = 0.75;
/** A link under more titles than this is a programme's or a site's front page, not an article. */
const MAX_TITLES_PER_LINK = 4;
const TRACKERS = [/^utm_/i, /^(?:fbclid|gclid|ref|spm|from|share_\w+)$/i];

/** Puts copies of one text together: the same link, or nearly the same words. Keeps the order given. */
export function copiesOf<T extends Text>(items: readonly T[]): T[][] {
  const earlierCopy = items.map((_, at) => at);

  function original(at: number): number {
    let first = at;
    while (earlierCopy[first] !== first) first = earlierCopy[first] ?? first;
    earlierCopy[at] = first;
    return first;
  }

  for (const pair of [...sameLinks(items), ...sameWords(items)]) {
    const originals = pair.map(original);
    earlierCopy[Math.max(...originals)] = Math.min(...originals);
  }
  const copies = new Map<number, T[]>();
  for (const [at, item] of items.entries()) addTo(copies, original(at), item);
  return [...copies.values()];
}

function* sameLinks(items: readonly Text[]): Generator<[number, number]> {
  const byLink = new Map<string, number[]>();
  for (const [at, { url }] of items.entries()) {
    const link = articleLink(url);
    if (link) addTo(byLink, link, at);
  }
  for (const sharers of byLink.values()) {
    if (new Set(sharers.map((at) => items[at]?.title)).size > MAX_TITLES_PER_LINK) continue;
    for (const at of sharers) yield [sharers[0] ?? at, at];
  }
}

function articleLink(url: string | null): string | null {
  if (url === null || !/^https?:/i.test(url) || !URL.canParse(url)) return null;
  const link = normalizeUrl(url, { stripProtocol: true, removeQueryParameters: TRACKERS });
  return /[/?#]/.test(link) ? link : null;
}

function* sameWords(items: readonly Text[]): Generator<[number, number]> {
  const seen = new Map<number, { at: number; fingerprint: Fingerprint }[]>();
  for (const [at, item] of items.entries()) {
    const fingerprint = fingerprintOf(item);
    const probes = [...fingerprint.runs.subarray(0, PROBES)];
    for (const other of new Set(probes.flatMap((run) => seen.get(run)?.slice(-LATEST) ?? []))) {
      if (areCopies(fingerprint, other.fingerprint)) yield [other.at, at];
    }
    const entry = { at, fingerprint };
    for (const run of probes) addTo(seen, run, entry);
  }
}

function fingerprintOf({ title, text }: Text): Fingerprint {
  const body = wordsOf(cutToOpening(text));
  const bodyOnly = new Set(body).size >= MIN_BODY_WORDS;
  const words = bodyOnly ? body : [...wordsOf(cutToOpening(title)), ...body];
  const hashes = words.map((word) => codeOf(word));
  const runs = hashes.map((first, at) => mix(mix(first, hashes[at + 1] ?? 0), hashes[at + 2] ?? 0));
  return { runs: codeSetOf(runs), bodyOnly };
}

/** A body may be a teaser of the other, or have a footer. Short texts must agree from end to end. */
function areCopies(a: Fingerprint, b: Fingerprint): boolean {
  const sizes = [a.runs.length, b.runs.length];
  return (
    countShared(a.runs, b.runs) >=
    SHARED_BY_COPIES * (a.bodyOnly && b.bodyOnly ? Math.min(...sizes) : Math.max(...sizes))
  );
}

function mix(value: number, next: number): number {
  return Math.imul(value ^ (value >>> 15), 0x85ebca6b) ^ next;
}
