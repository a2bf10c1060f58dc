import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { dayOf } from "../../../src/domain/budget.js";
import { type CollectedItem, type Item, isTake, type SourceText } from "../../../src/domain/item.js";
import type { SourceLine } from "../../../src/domain/message.js";
import { after, DAY, latest } from "../../../src/domain/time.js";
import type { Reshaping, Topic } from "../../../src/domain/topic.js";
import { titleFrom } from "../../../src/text/article.js";
import { termsInText, withTerms } from "../../../src/text/dictionary/learning.js";
import { speakerOf } from "../../../src/text/shortlist/candidates.js";
import type { Order, Turn } from "../turn.js";

/** A big story can merge hundreds of items. Workers and cards get the most telling ones. */
export const LEADING_SOURCES = 8;
/** How many of a story's sources are used at all, apart from those that were chosen for it. */
const SOURCES_AT_HAND = 16;

/** A hot list's entry expires this soon, since yesterday's ranking says nothing about today's stories. */
const HOT_DAYS = 1;

type Sourced = Pick<Topic, "merged_source_ids" | "added" | "pinned" | "takes" | "cited">;

type Arrival = Pick<Item, "source_id" | "own" | "handed_over"> & {
  /** Whether the item's time in the inbox counts from its own date instead of from now. */
  dated: boolean;
  posted?: boolean;
};

export function keyOfMessage(text: string): string {
  return `message:${createHash("sha256").update(text.trim()).digest("hex").slice(0, 24)}`;
}

function toItem(turn: Turn, collected: CollectedItem, { dated, posted = false, ...arrival }: Arrival): Item {
  const { window_days, own_window_days } = turn.settings.review;
  const date =
    dated && collected.published_at && collected.published_at < turn.now ? collected.published_at : turn.now;
  const days = arrival.own ? own_window_days : window_days;
  const expires_at = after(date, (collected.title_only ? Math.min(days, HOT_DAYS) : days) * DAY);
  return {
    ...collected,
    ...arrival,
    collected_at: turn.now,
    expires_at,
    shortlisted_at: null,
    posted,
    status: !posted && expires_at > turn.now ? "raw" : "expired",
  };
}

/** Learns the translations of terms that the owner's note gives, in place of those that it gave before. */
function learnTerms(turn: Turn, { id, own, text }: Item): void {
  if (!own) return;
  const others = turn.facts.learnt_terms.filter(([, , item_id]) => item_id !== id);
  turn.facts.learnt_terms = withTerms(others, termsInText(text), id);
}

/** Stores the items that have not entered before, and returns them. */
export function admit(turn: Turn, collected: readonly CollectedItem[], arrival: Arrival): Item[] {
  const gone = new Set(turn.out.erasing?.item_ids);
  const keys = collected.flatMap((item) => item.keys);
  // A pruned item still counts as known when a source lists it, but not when the owner sends it again.
  const stored = turn.read("known_keys", keys, arrival.source_id !== null);
  const links = collected.flatMap(({ id, url }) => (url ? [{ id, url }] : []));
  const ownPosts = links.length > 0 ? turn.read("own_posts", links) : [];
  const known = new Set(stored.filter(({ item_id }) => !gone.has(item_id ?? "")).map(({ key }) => key));
  const admitted: Item[] = [];
  for (const item of collected) {
    if ((!item.title && !item.text && !item.url) || item.keys.some((key) => known.has(key))) continue;
    for (const key of item.keys) known.add(key);
    // The desk's own post that comes back in a feed counts as the owner's, and not as an independent voice.
    const asOwn = ownPosts.includes(item.id) && { own: true, posted: !arrival.handed_over };
    admitted.push(turn.items.put(toItem(turn, item, { ...arrival, ...asOwn })));
  }
  if (arrival.posted && admitted.length > 0) turn.facts.voice.is_behind = true;
  for (const item of admitted) learnTerms(turn, item);
  turn.out.new_items = turn.out.new_items.concat(admitted);
  return admitted;
}

export function rewriteItem(turn: Turn, item: Item): void {
  if (isDeepStrictEqual(turn.items.get(item.id), item)) return;
  turn.out.rewritten_items.push(turn.items.put(item));
  learnTerms(turn, item);
}

/** Something written in the chat, as an item. */
export function itemOfMessage(text: string, key: string): CollectedItem {
  return {
    id: createHash("sha256").update(key).digest("hex").slice(0, 16),
    keys: [key],
    source: "",
    url: null,
    title: titleFrom(text),
    text,
    author: null,
    published_at: null,
    teaser: false,
    reactions: null,
  };
}

/**
 * Adds the owner's words to a topic's sources, at the end, so that the numbers which they know stay as they are. `asked`
 * is the question that they answer.
 */
export function addTake(turn: Turn, topic: Topic, take: string, asked = ""): Topic {
  const item = itemOfMessage(take, `take:${topic.id}:${keyOfMessage(take)}`);
  if (topic.merged_source_ids.includes(item.id)) return topic;
  admit(turn, [item], { source_id: null, own: true, handed_over: true, dated: false });
  turn.out.item_statuses.push({ ids: [item.id], status: "merged" });
  const takes = { ...topic.takes, [item.id]: asked };
  return turn.changeTopic(topic, { takes, merged_source_ids: [...topic.merged_source_ids, item.id] });
}

export function titleOf({ title, text, url }: Pick<Item, "title" | "text" | "url">): string {
  return title || titleFrom(text) || url || "…";
}

const GAINS: Reshaping["did"][] = ["added", "found", "pinned", "unpinned"];

/** Notes a change for the topic's card, and for its writer. */
export function reshape(
  turn: Turn,
  topic: Topic,
  reshapings: Reshaping[],
  change: Partial<Topic> = {},
): Topic {
  return turn.changeTopic(topic, {
    outdated: true,
    is_recast: topic.is_recast || reshapings.some(({ did }) => !GAINS.includes(did)),
    // What the owner has worked on is kept as long as an idea of their own.
    expires_at: latest(topic.expires_at, after(turn.now, turn.settings.review.own_window_days * DAY)),
    ...change,
    reshapings: [...(topic.reshapings ?? []), ...reshapings],
  });
}

/**
 * How many independent voices a topic has once its sources have changed. The stored count is adjusted and not made
 * anew, because it alone knows which sources were copies of one text.
 */
export function voicesWith(turn: Turn, topic: Topic, changed: Sourced): number {
  const speakers = (of: Sourced): number =>
    new Set(
      itemsOf(turn, of)
        .filter((item) => !isTake(item) || topic.thesis)
        .map(speakerOf),
    ).size;
  const now = speakers(changed);
  const moved = Math.min(topic.voices + now - speakers(topic), changed.merged_source_ids.length);
  return Math.max(Math.min(1, now), moved);
}

/** Adds sources at the end of a topic's list, so that the numbers which the owner knows stay as they are. */
export function addSources(
  turn: Turn,
  topic: Topic,
  ids: readonly string[],
  did: "added" | "found" = "added",
): Topic {
  const held = itemsOf(turn, topic).map(({ id }) => id);
  const items = itemsNamed(
    turn,
    [...new Set(ids)].filter((id) => !held.includes(id)),
  );
  if (items.length === 0) return topic;
  const fresh = items.map(({ id }) => id);
  const change = {
    merged_source_ids: [...topic.merged_source_ids.filter((id) => !fresh.includes(id)), ...fresh],
    added: [...(topic.added ?? []), ...fresh],
    dropped: topic.dropped?.filter((id) => !fresh.includes(id)),
  };
  turn.out.item_statuses.push({
    ids: items.filter(({ posted }) => !posted).map(({ id }) => id),
    status: "merged",
  });
  const reshapings = items.map((item) => ({ did, of: titleOf(item) }));
  return reshape(turn, topic, reshapings, {
    ...change,
    voices: voicesWith(turn, topic, { ...topic, ...change }),
  });
}

/** Stores a stranger's item unless the desk has it, and gives the id that it is known by. */
export function admitOne(turn: Turn, item: CollectedItem, { handed_over = true } = {}): string {
  const [fresh] = admit(turn, [item], { source_id: null, own: false, handed_over, dated: !handed_over });
  return fresh?.id ?? turn.read("known_keys", item.keys, false)[0]?.item_id ?? item.id;
}

export function sizeOfSources(turn: Turn, topic: Sourced): number {
  return itemsOf(turn, topic).reduce((sum, { text }) => sum + text.length, 0);
}

export function itemsNamed(turn: Turn, ids: readonly string[]): Item[] {
  turn.items.lookUp(ids);
  return ids.flatMap((id) => turn.items.get(id) ?? []);
}

export function leadingItems(turn: Turn, ids: readonly string[]): Item[] {
  return itemsNamed(turn, ids.slice(0, LEADING_SOURCES));
}

/**
 * The ids of the first `count` sources, and of any that were chosen or that a draft cites. The owner's takes are
 * always included, and use up none of the count.
 */
function idsWithin(
  count: number,
  { merged_source_ids, added = [], pinned = [], cited = [], takes = {} }: Sourced,
): string[] {
  const leading = merged_source_ids.filter((id) => !(id in takes)).slice(0, count);
  const kept = new Set([...leading, ...added, ...pinned, ...cited, ...Object.keys(takes)]);
  return merged_source_ids.filter((id) => kept.has(id));
}

/** A topic's sources, in the order of their numbers on its card. */
export function itemsOf(turn: Turn, topic: Sourced): Item[] {
  return itemsNamed(turn, idsWithin(SOURCES_AT_HAND, topic));
}

export function asSourceText(item: Item): SourceText {
  const { id, source, url, title, text, author, teaser, own, page_starts } = item;
  return {
    id,
    source,
    url,
    title,
    text,
    author,
    teaser,
    own,
    ...(page_starts && { page_starts }),
    ...(own && !isTake(item) && { logged: true }),
    ...(!own && item.note && { clipped: true }),
  };
}

/** Gives a note its day, which a writer needs and which may stand only in the name of the note's file. */
export function asDatedSource(turn: Turn, item: Item): SourceText {
  const source = asSourceText(item);
  return source.logged && item.published_at
    ? { ...source, day: dayOf(item.published_at, turn.settings) }
    : source;
}

/** A topic's sources for a model, which reads the owner's takes first. */
export function sourceTexts(turn: Turn, topic: Sourced): SourceText[] {
  const major = idsWithin(LEADING_SOURCES, topic);
  const rankOf = ({ id }: Item): number => (topic.takes?.[id] === undefined ? 1 : 0);
  return itemsOf(turn, topic)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((item) => ({
      ...asDatedSource(turn, item),
      ...(topic.pinned?.includes(item.id) && { pinned: true }),
      ...(topic.takes?.[item.id] && { asked: topic.takes[item.id] }),
      ...(!major.includes(item.id) && { minor: true }),
    }));
}

export function sourceLines(turn: Turn, topic: Topic): SourceLine[] {
  return itemsOf(turn, topic).map((item) => {
    const { id, source, url, title, text, author, own, published_at, collected_at } = item;
    const line = {
      id,
      author,
      source,
      url,
      title: title || titleFrom(text),
      own,
      pinned: topic.pinned?.includes(id),
    };
    return own && !isTake(item) ? { ...line, happened_at: published_at ?? collected_at } : line;
  });
}

export function expireItems(turn: Turn): void {
  const { next_expiry } = turn.read("raw_items");
  if (next_expiry !== null && next_expiry <= turn.now) turn.out.expire_items_at = turn.now;
}

/** A stranger's link may lead to a private address only on the very site that the owner set up. */
export function trustedOriginsOf(turn: Turn, { source_id }: Item): string[] {
  const home = turn.sources.get(source_id)?.address ?? "";
  return /^https?:/.test(home) ? [new URL(home).origin] : [];
}

export function fetchFullText(turn: Turn, item: Item, order: Order): void {
  const { id, url } = item;
  const trusted_origins = trustedOriginsOf(turn, item);
  if (url) {
    turn.assign(
      "collector-page",
      "read-full-text",
      { url, trusted_origins },
      { ...order, subject: { ...order.subject, item_id: id } },
    );
  }
}
