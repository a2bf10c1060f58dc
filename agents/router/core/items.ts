import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Draft } from "../../../src/domain/draft.js";
import { type CollectedItem, type Item, isTake, type SourceText } from "../../../src/domain/item.js";
import type { SourceLine } from "../../../src/domain/message.js";
import { after, DAY } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { titleFrom } from "../../../src/text/article.js";
import type { Order, Turn } from "../turn.js";

/** A big story can merge hundreds of items. Workers and cards get the most telling ones. */
export const SOURCES_AT_HAND = 8;

type Arrival = Pick<Item, "source_id" | "own" | "handed_over"> & {
  /** The window runs from the item's own date, not from now. */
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
  const expires_at = after(date, (arrival.own ? own_window_days : window_days) * DAY);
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

/** Stores the items that have not entered before, and returns them. */
export function admit(turn: Turn, collected: readonly CollectedItem[], arrival: Arrival): Item[] {
  const gone = new Set(turn.out.erasing?.item_ids);
  const keys = collected.flatMap((item) => item.keys);
  // What the owner sends again comes in again. What a source still lists does not.
  const stored = turn.read("known_keys", keys, arrival.source_id !== null);
  const links = collected.flatMap(({ id, url }) => (url ? [{ id, url }] : []));
  const ownPosts = links.length > 0 ? turn.read("own_posts", links) : [];
  const known = new Set(stored.filter(({ item_id }) => !gone.has(item_id ?? "")).map(({ key }) => key));
  const admitted: Item[] = [];
  for (const item of collected) {
    if ((!item.title && !item.text && !item.url) || item.keys.some((key) => known.has(key))) continue;
    for (const key of item.keys) known.add(key);
    // A post of the desk's that comes back in a feed is no second voice for what it says.
    const asOwn = ownPosts.includes(item.id) && { own: true, posted: !arrival.handed_over };
    admitted.push(turn.items.put(toItem(turn, item, { ...arrival, ...asOwn })));
  }
  turn.out.new_items = turn.out.new_items.concat(admitted);
  return admitted;
}

export function rewriteItem(turn: Turn, item: Item): void {
  if (!isDeepStrictEqual(turn.items.get(item.id), item)) turn.out.rewritten_items.push(turn.items.put(item));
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

/** What the owner adds to a topic goes to the front of its sources. */
export function addSource(turn: Turn, topic: Topic, item: CollectedItem, own: boolean): Topic {
  if (topic.merged_source_ids.includes(item.id)) return topic;
  admit(turn, [item], { source_id: null, own, handed_over: true, dated: false });
  turn.out.item_statuses.push({ ids: [item.id], status: "merged" });
  return turn.changeTopic(topic, { merged_source_ids: [item.id, ...topic.merged_source_ids] });
}

export function addTake(turn: Turn, topic: Topic, take: string): Topic {
  return addSource(turn, topic, itemOfMessage(take, `take:${topic.id}:${keyOfMessage(take)}`), true);
}

export function sizeOfSources(turn: Turn, ids: readonly string[]): number {
  return itemsAtHand(turn, ids).reduce((sum, { text }) => sum + text.length, 0);
}

export function itemsAtHand(turn: Turn, ids: readonly string[]): Item[] {
  const first = ids.slice(0, SOURCES_AT_HAND);
  turn.items.lookUp(first);
  return first.flatMap((id) => turn.items.get(id) ?? []);
}

export function sourceTexts(turn: Turn, ids: readonly string[]): SourceText[] {
  return itemsAtHand(turn, ids).map((item) => {
    const { id, source, url, title, text, author, teaser, own } = item;
    return {
      id,
      source,
      url,
      title,
      text,
      author,
      teaser,
      own,
      ...(own && !isTake(item) && { logged: true }),
    };
  });
}

export function sourceLines(turn: Turn, topic: Topic): SourceLine[] {
  return itemsAtHand(turn, topic.merged_source_ids).map((item) => {
    const { id, source, url, title, text, author, own, published_at, collected_at } = item;
    const line = { id, author, source, url, title: title || titleFrom(text), own };
    return own && !isTake(item) ? { ...line, happened_at: published_at ?? collected_at } : line;
  });
}

export function expireItems(turn: Turn): void {
  const { next_expiry } = turn.read("raw_items");
  if (next_expiry !== null && next_expiry <= turn.now) turn.out.expire_items_at = turn.now;
}

export function fetchFullText(turn: Turn, { id, url, source_id }: Item, order: Order): void {
  // A stranger's link may lead to a private address only on the very site that the owner set up.
  const home = turn.sources.get(source_id)?.address ?? "";
  const trusted_origins = /^https?:/.test(home) ? [new URL(home).origin] : [];
  if (url) {
    turn.assign(
      "collector-page",
      "read-full-text",
      { url, trusted_origins },
      { ...order, subject: { ...order.subject, item_id: id } },
    );
  }
}

/** Whether a draft rests on what the owner said of its topic. */
export function useOfTake(turn: Turn, topic: Topic, { points }: Draft): "used" | "unused" | "none" {
  const own = itemsAtHand(turn, topic.merged_source_ids).filter(isTake);
  if (own.length === 0) return "none";
  return points.some(({ source_id }) => own.some(({ id }) => id === source_id)) ? "used" : "unused";
}
