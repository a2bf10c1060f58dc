import type { Article } from "./article.js";
import type { Assignment, Briefing, Spending, Ticket } from "./assignment.js";
import type { Ledger } from "./budget.js";
import type { Draft } from "./draft.js";
import type { Facts } from "./facts.js";
import type { InboxItem, Item } from "./item.js";
import type { Materials, Task } from "./jobs.js";
import type { Envelope, FoundText } from "./message.js";
import type { Precedent } from "./precedent.js";
import type { Photo, Publication, PublishRecord, Trace } from "./publication.js";
import type { Incident, Intake } from "./retrospective.js";
import type { Source } from "./source.js";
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

/** The part of the store that one decision reads. */
export type Records = {
  facts: Facts;
  sources: Source[];
  articles: Article[];
  topics: Topic[];
  /** The newest version for each topic. */
  drafts: Draft[];
  publications: Publication[];
  assignments: Assignment[];
  items: Item[];
  /** The owner's stored material that the event may change or take back. */
  notes_at_stake: Item[];
  /** For a reading of notes: the keys of the words that the owner had the desk forget. */
  forgotten: string[];
  /** Of the items that the event brings, those that are the desk's own posts. */
  own_post_ids: string[];
  /** Of the keys that the event brings, those that are stored already. */
  known_keys: KnownKey[];
  inbox: InboxItem[];
  raw_items: { count: number; next_expiry: Instant | null; last_collected_at: Instant | null };
  /** What was sent before on the platforms that have something to send. */
  traces: { topic_id: number; platform: string; traces: Trace[] }[];
  /** Of the texts that are ready, those that have gone out before. */
  sent_texts: { topic_id: number; platform: string; fingerprint: string }[];
  spending: Spending[];
  ledger: Ledger;
  /** The version that the newest draft would go back to. */
  earlier_draft: Draft | null;
  /** The latest texts that went out. */
  past_posts: { topic_id: number; text: string }[];
  /** What a search found. */
  found: FoundItem[];
  found_texts: FoundText[];
  precedents: Precedent[];
  incidents: Incident[];
  intake: Intake[];
  /** All that was ever done for the topic that the owner asks about. */
  history: { assignments: Assignment[]; publish_records: PublishRecord[] };
};

export type Pruning = { now: Instant; keep_days: number };

/** What the owner has taken back. `topic_ids` drew on it, and with `for_good` it stays out though its file holds it. */
export type Erasing = {
  item_ids: string[];
  topic_ids: number[];
  for_good: boolean;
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
  briefs: { id: number; briefing: Briefing; material?: Materials[Task] }[];
  photos: { id: string; type: Photo["type"]; base64: string }[];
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
