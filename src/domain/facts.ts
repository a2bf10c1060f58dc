import type { Block } from "./block.js";
import type { Diagnosis } from "./diagnosis.js";
import type { About, Intent, Plan } from "./intent.js";
import type { TriagePick } from "./jobs.js";
import type { Phrase } from "./message.js";
import type { Proposal } from "./retrospective.js";
import type { Instant } from "./time.js";
import type { Exchange, Utterance, Wish } from "./wish.js";

export type Routine = "collect" | "review" | "digest" | "retrospective";

/** Sources being read together, so that the owner gets one answer for all of them. */
export type Collection = {
  awaited: number;
  read: number;
  failed: number;
  /** The first few sources that the owner has yet to hear are broken, and how many there are in all. */
  broken: { id: number; title: string; block: Block; holds_notes?: boolean }[];
  broken_count: number;
  new_items: number;
  requested: boolean;
};

/** Stands for what a review was given: its newest item, and a digest of the owner's memory and the model's use. */
export type InboxMark = { newest: Instant; circumstances: string };

export type Review = {
  id: number;
  stage: "wanted" | "triage" | "full-text" | "proposing";
  requested: boolean;
  /** Review even if nothing has come in since the last one. */
  again: boolean;
  use_model: boolean;
  inbox_mark: InboxMark | null;
  picks: TriagePick[];
  remark: string;
  calls: number;
  cards: number;
  /** It only tries whether the model is back, so the same failure is no news. */
  retry?: boolean;
  /** New items have joined a card that was open. */
  joined?: boolean;
  /** Why the model's part failed, if it did. */
  block: Block | null;
};

/** A step of the tick that fails every time. */
export type Stall = { step: string; detail: string };

/** What the Router knows about the desk as a whole. */
export type Facts = {
  last_ids: Record<"source" | "topic" | "assignment" | "message" | "review" | "question" | "article", number>;
  /** `rule` is the setting that `due_at` was worked out from. */
  schedule: Partial<Record<Routine, { rule: string; due_at: Instant }>>;
  collection: Collection | null;
  review: Review | null;
  /** The mark of the last inbox that was reviewed to the end. */
  reviewed_mark: InboxMark | null;
  /** Why the last review failed, until one succeeds. */
  review_block: Block | null;
  /** When a review that an outage stopped is next tried. */
  review_retry_at?: Instant | null;
  last_digest_at: Instant | null;
  pause: { until: Instant | null } | null;
  /** The question that the owner's next plain message answers. */
  asked: { about: About; until: Instant } | null;
  /** The last login from outside the desk that it has acted on, for each platform. */
  logins: Record<string, Instant>;
  /** Intents that follow from a message or a tap. Each gets a turn of its own, in order. */
  agenda: Intent[];
  /** Questions and confirmations whose buttons still count. */
  questions: { id: number; lines: Phrase[]; subject?: string }[];
  /** The wishes that wait on the last question, which a typed answer completes as a button would. */
  unfinished: { question_id: number; wishes: Wish[]; message: Utterance } | null;
  exchanges: Exchange[];
  /** The topics of the last cards or list, in the order in which the owner saw them. */
  shown: number[];
  last_mentioned: number | null;
  last_heard_at: Instant | null;
  /** Links and forwards that the owner has just sent. */
  at_hand: { item_ids: string[]; at: Instant } | null;
  /** The last link that the owner typed. A forwarded one is a stranger's, and is never read as their article. */
  last_link: { url: string; at: Instant } | null;
  /** The categories and tags of what the desk has published, newest last. */
  vocabulary: { categories: string[]; tags: string[] };
  /** What was approved without a tap on that day, for topics and for each platform. */
  auto_approved: { day: string; counts: Record<string, number> };
  article_at_hand: { id: number; at: Instant } | null;
  /** A request to write about them, which waits until they have all arrived. */
  commission: { plan: Plan; at: Instant; asked: boolean } | null;
  /** The latest changes to memory that a retrospective proposed. */
  proposals: Proposal[];
  /** Decisions from before this no longer move the shortlist. */
  taste_since: Instant | null;
  /** The end of the day whose spent budget the owner has heard of. */
  budget_told_until: Instant | null;
  /** The workers that the owner knows to be away. */
  absences_told: string[];
  /** What `/doctor` has found so far. */
  diagnosis: Diagnosis[];
  pruned_at: Instant | null;
  /** Roughly the latest time that the clock has shown. */
  clock_seen_at: Instant | null;
  /** The clock has leapt far ahead, and nothing lapses before this. */
  clock_doubted_until: Instant | null;
  stalls: Stall[];
  /** Digests of the memory as it was last measured, and of the lines that the owner was told do not fit. */
  memory_fit: { seen: string; told: string; has_private?: boolean } | null;
  /** Set by `copydesk restore`, until the next start has dealt with it. */
  restored: { taken_at: Instant } | null;
  /** Until the inbox of a restored desk has turned over, a new topic may be one that went out after the backup. */
  in_doubt: { since: Instant; until: Instant } | null;
  /** The causes of blocks that the owner has been told of. */
  causes: Record<string, { tried_at: Instant; probe_id: number | null; shown_id: number }>;
};

export const initialFacts: Facts = {
  last_ids: { source: 0, topic: 0, assignment: 0, message: 0, review: 0, question: 0, article: 0 },
  schedule: {},
  collection: null,
  review: null,
  reviewed_mark: null,
  review_block: null,
  last_digest_at: null,
  pause: null,
  asked: null,
  logins: {},
  agenda: [],
  questions: [],
  unfinished: null,
  exchanges: [],
  shown: [],
  last_mentioned: null,
  last_heard_at: null,
  at_hand: null,
  last_link: null,
  vocabulary: { categories: [], tags: [] },
  auto_approved: { day: "", counts: {} },
  article_at_hand: null,
  commission: null,
  proposals: [],
  taste_since: null,
  budget_told_until: null,
  absences_told: [],
  diagnosis: [],
  pruned_at: null,
  clock_seen_at: null,
  clock_doubted_until: null,
  stalls: [],
  memory_fit: null,
  restored: null,
  in_doubt: null,
  causes: {},
};
