import type { Article } from "./article.js";
import type { Assignment, Briefing, Spending, Ticket } from "./assignment.js";
import type { Ledger } from "./budget.js";
import type { Draft } from "./draft.js";
import type { Facts } from "./facts.js";
import type { LearntTerms } from "./glossary.js";
import type { Item } from "./item.js";
import type { Materials, Task } from "./jobs.js";
import type { Envelope, FoundText } from "./message.js";
import type { Photo } from "./photo.js";
import type { Precedent } from "./precedent.js";
import type { Publication, PublishRecord, TextRef, Trace } from "./publication.js";
import type { Incident, Intake } from "./retrospective.js";
import type { Run } from "./run.js";
import type { Source } from "./source.js";
import type { TalkEntry } from "./talk.js";
import type { Instant } from "./time.js";
import type { Topic } from "./topic.js";

export type FoundItem = Pick<
  Item,
  | "id"
  | "title"
  | "text"
  | "url"
  | "source"
  | "status"
  | "collected_at"
  | "expires_at"
  | "shortlisted_at"
  | "posted"
> & { topic_id: number | null };

/** `item_id` is null where the item is gone, and only its key keeps it out. */
export type KnownKey = { key: string; item_id: string | null };

/** The newest version of a text that has reached the chat. `position` is its message's place there, if the chat counts. */
export type ShownPreview = TextRef & { at: Instant; position: number | null };

/**
 * How items are searched. `notes-and-sent` covers the owner's notes, and the posts, links and files that they sent in
 * the chat.
 */
export type ItemSearch = {
  /** The ids of items to pass over. */
  without?: readonly string[];

  among?: "all" | "notes" | "notes-and-sent";
  most?: number;
  /** If the learnt terms are given, the words are also sought in the other language. */
  learnt?: LearntTerms;
};

/** All that a decision can ask the store. */
export type Queries = {
  facts(): Facts;
  /** Without ids, all of them. */
  sources(ids?: readonly number[]): Source[];
  articles(ids: readonly number[]): Article[];
  open_topics(): Topic[];
  topics(ids: readonly number[]): Topic[];
  topics_moved(since: Instant): Topic[];
  /** The topics that have one of these items among their sources, and those that mention such a topic. */
  topics_holding(itemIds: readonly string[]): number[];
  /** The newest version for each topic. */
  drafts(topicIds: readonly number[]): Draft[];
  draft(topicId: number, version: number): Draft | null;
  /** Oldest first. */
  drafts_of(topicId: number): Draft[];
  publications(topicIds: readonly number[]): Publication[];
  publish_records(topicId: number): PublishRecord[];
  previews_shown(topicId: number): ShownPreview[];
  /** What was sent before on a platform. */
  traces(platform: string): { topic_id: number; traces: Trace[] }[];
  /** Where a text with this fingerprint has gone out. */
  sent_texts(fingerprint: string): { topic_id: number; platform: string }[];
  /** The latest texts that went out. */
  past_posts(): { topic_id: number; text: string }[];
  unsettled_assignments(): Assignment[];
  assignments(ids: readonly number[]): Assignment[];
  /** All that was ever done for a topic. */
  assignments_of(topicId: number): Assignment[];
  material(assignmentId: number): Materials[Task] | null;
  items(ids: readonly string[]): Item[];
  /** The feed entries that link to these pages. */
  entries_for(pageKeys: readonly string[]): Item[];
  items_of(sourceId: number): Pick<Item, "id" | "note" | "source">[];
  /** With `orPruned`, also the keys of items that are gone. */
  known_keys(keys: readonly string[], orPruned: boolean): KnownKey[];
  /** The keys of the words that the owner had the desk forget. */
  forgotten(): string[];
  /** The ids of those items that are the desk's own posts. */
  own_posts(items: readonly Pick<Item, "id" | "url">[]): string[];
  inbox(now: Instant): Pick<Item, "id" | "source_id" | "collected_at">[];
  raw_items(): { count: number; next_expiry: Instant | null; last_collected_at: Instant | null };
  found_items(terms: readonly string[], options?: ItemSearch): FoundItem[];
  /** The ids of the owner's notes that are dated between these two times, oldest first. */
  notes_dated(from: Instant, to: Instant): string[];
  /** The openings of the owner's latest notes, or of the posts that they have published. */
  own_openings(posted: boolean): Pick<Item, "id" | "title" | "text" | "source_id">[];
  /** The latest posts that are live. */
  live_posts(): Publication[];
  found_uploads(words: string): Article[];
  found_texts(terms: readonly string[], learnt: LearntTerms, without?: readonly number[]): FoundText[];
  precedents(tasteSince: Instant | null, now: Instant): Precedent[];
  runs(): Run[];
  /** The latest rows of one kind. */
  talk(kind: TalkEntry["kind"]): TalkEntry[];
  ledger(): Ledger;
  spending(since: Instant): Spending[];
  incidents(since: Instant): Incident[];
  intake(since: Instant): Intake[];
};

export type Read = <Name extends keyof Queries>(
  name: Name,
  ...args: Parameters<Queries[Name]>
) => ReturnType<Queries[Name]>;

export type Pruning = { now: Instant; keep_days: number };

/**
 * What the owner has taken back. `topic_ids` are the topics that drew on it. With `for_good`, it is not collected again
 * even if its file still holds it.
 */
export type Erasing = {
  item_ids: string[];
  topic_ids: number[];
  /** An upload that has become no item. */
  article_id?: number;
  for_good: boolean;
  /** The editor's stored answers are erased too, since they may repeat it. */
  with_talk?: boolean;
  /** Keys under which nothing may come in from now on. */
  keep_out: string[];
};

/** The clock has gone back, so what bears a later time is dated anew. */
export type Rewinding = { now: Instant; items_expire_at: Instant };

/** All that one decision writes, in one transaction. */
export type Changes = {
  facts: Facts | null;
  sources: Source[];
  articles: Article[];
  topics: Topic[];
  drafts: Draft[];
  publications: Publication[];
  publish_records: PublishRecord[];
  assignments: Assignment[];
  runs: Run[];
  talk: TalkEntry[];
  briefs: { id: number; briefing: Briefing; material?: Materials[Task] }[];
  photos: { id: string; type: Photo["type"]; base64: string }[];
  attachments: { id: number; base64: string }[];
  spent_attachments: number[];
  new_items: Item[];
  rewritten_items: Item[];
  item_statuses: { ids: string[]; status: Item["status"] }[];
  shortlisted: { ids: string[]; at: Instant } | null;
  expire_items_at: Instant | null;
  spending: Spending[];
  incidents: Incident[];
  messages: Envelope[];
  pruning: Pruning | null;
  erasing: Erasing | null;
  rewinding: Rewinding | null;
  handled_reports: Ticket[];
};
