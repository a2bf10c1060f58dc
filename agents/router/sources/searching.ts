import type { Choice, FoundText, Phrase } from "../../../src/domain/message.js";
import type { FoundItem } from "../../../src/domain/records.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { titleFrom } from "../../../src/text/article.js";
import { clip } from "../../../src/text/clip.js";
import { confirmHandOver } from "../core/assignments.js";
import { admit } from "../core/items.js";
import type { Stage, Turn } from "../turn.js";
import { activeSources } from "./collecting.js";
import { termsKnown } from "./terms.js";

const HITS_SHOWN = 5;

function fateOf(
  turn: Turn,
  { status, topic_id, posted, shortlisted_at, collected_at, expires_at }: FoundItem,
): Phrase {
  if (posted) return { key: "hit-posted" };
  if (topic_id !== null) return { key: "fate-topic", values: { id: String(topic_id) } };
  if (expires_at <= collected_at) return { key: "fate-too-old" };
  const still = status === "raw" ? "raw" : "expired";
  if (shortlisted_at) return { key: "fate-passed-over", values: { time: shortlisted_at, still } };
  const reviewed = collected_at <= (turn.facts.reviewed_mark?.newest ?? "");
  return { key: reviewed ? "fate-not-shortlisted" : "fate-not-reviewed", values: { still } };
}

type Hit = Pick<FoundItem, "id" | "title" | "text" | "url" | "source">;

function postHits<T extends Hit>(
  turn: Turn,
  heading: Phrase,
  found: readonly T[],
  note: (item: T) => Phrase | null,
  more: Choice[] = [],
  texts: FoundText[] = [],
): void {
  const shown = found.slice(0, HITS_SHOWN);
  const hits = shown.map((item) => ({
    title: item.title || titleFrom(item.text),
    url: item.url,
    source: item.source,
    note: note(item),
  }));
  const write: Choice = {
    label: "write-about",
    request: { type: "write-about", links: [], item_ids: shown.map(({ id }) => id) },
  };

  turn.post({ kind: "hits", heading, hits, texts, choices: [...(shown.length > 0 ? [write] : []), ...more] });
}

/** Why a story was or was not suggested. */
export function tellFate(turn: Turn, terms: string[]): void {
  const found = turn.read("found_items", terms, { learnt: termsKnown(turn) });
  const values = { terms: clip(terms.join(" / "), 80), count: activeSources(turn).length };
  postHits(turn, { key: found.length > 0 ? "fate-heading" : "fate-never-came", values }, found, (item) =>
    fateOf(turn, item),
  );
}

type Seen = NonNullable<RequestOf<"search">["seen"]>;

/** The button for the next hits, if there are any. */
function choiceOfMore(turn: Turn, terms: string[], seen: Seen): Choice[] {
  const learnt = termsKnown(turn);
  const { item_ids, topic_ids } = seen;
  const hasMore =
    (item_ids.length >= HITS_SHOWN &&
      turn.read("found_items", terms, { learnt, most: 1, without: item_ids }).length > 0) ||
    (topic_ids.length >= HITS_SHOWN && turn.read("found_texts", terms, learnt, topic_ids).length > 0);
  return hasMore ? [{ label: "more-hits", request: { type: "search", terms, seen } }] : [];
}

/** Looks through items, drafts and posts. The words stay on this machine unless the owner taps to search a site. */
export function search(
  turn: Turn,
  { terms, seen = { item_ids: [], topic_ids: [] } }: RequestOf<"search">,
): void {
  const learnt = termsKnown(turn);
  const found = turn.read("found_items", terms, { learnt, without: seen.item_ids });
  const found_texts = turn.read("found_texts", terms, learnt, seen.topic_ids);
  const next = choiceOfMore(turn, terms, {
    item_ids: [...seen.item_ids, ...found.map(({ id }) => id)],
    topic_ids: [...seen.topic_ids, ...found_texts.map(({ topic_id }) => topic_id)],
  });
  const values = { terms: clip(terms.join(" / "), 80) };
  const heading = seen.item_ids.length > 0 ? "search-heading-more" : "search-heading";
  const key = found.length + found_texts.length > 0 ? heading : "search-nothing";
  const web: Choice[] = turn.hasModel("reviewer")
    ? [{ label: "research-web", request: { type: "research", request: terms.join(", ") } }]
    : [];
  const sites = turn.catalogue.sources.flatMap(({ kind, search }): Choice[] => {
    const isInUse = turn.platform(kind) || activeSources(turn).some((source) => source.kind === kind);
    return search && isInUse
      ? [
          {
            label: "search-site",
            values: { site: search.site },
            request: { type: "search-site", kind, terms },
          },
        ]
      : [];
  });
  postHits(
    turn,
    { key, values },
    found,
    ({ posted }) => (posted ? { key: "hit-posted" } : null),
    [...next, ...web, ...sites],
    found_texts,
  );
}

export function searchSite(turn: Turn, { kind, terms }: RequestOf<"search-site">): void {
  const address = turn.traitsOf({ kind }).search?.addressOf(terms);
  if (!address) {
    turn.answer("out-of-date");
    return;
  }
  const source = { kind, address, title: "", handed_over: false };
  confirmHandOver(
    turn,
    turn.assign(`collector-${kind}`, "search", { source, cursor: {} }, { subject: { address } }),
    false,
  );
}

export const searchStage: Stage<"search"> = {
  done(turn, { worker, subject: { address = "" } }, { items }) {
    const site = turn.traitsOf({ kind: worker.replace("collector-", "") }).search?.site ?? "";
    admit(turn, items, { source_id: null, own: false, handed_over: false, dated: true });
    const follow: Choice = { label: "follow-search", request: { type: "follow", address } };
    postHits(turn, { key: "search-site", values: { site, count: items.length } }, items, () => null, [
      follow,
    ]);
  },
};
