import type { Block } from "./block.js";
import type { About } from "./intent.js";
import type { TriagePick } from "./jobs.js";
import type { Instant } from "./time.js";

export const routines = ["collect", "review", "digest"] as const;
export type Routine = (typeof routines)[number];

/** Sources being read together, so that the owner gets one answer for all of them. */
export type Collection = {
  awaited: number;
  read: number;
  failed: number;
  /** The first few sources that the owner has yet to hear are broken, and how many there are in all. */
  broken: { id: number; title: string; block: Block }[];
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
  /** Why the model's part failed, if it did. */
  block: Block | null;
};

/** What the Router knows about the desk as a whole. */
export type Facts = {
  last_ids: Record<"source" | "topic" | "assignment" | "message" | "review", number>;
  /** `rule` is the setting that `due_at` was worked out from. */
  schedule: Partial<Record<Routine, { rule: string; due_at: Instant }>>;
  collection: Collection | null;
  review: Review | null;
  /** The mark of the last inbox that was reviewed to the end. */
  reviewed_mark: InboxMark | null;
  /** Why the last review failed, until one succeeds. */
  review_block: Block | null;
  last_digest_at: Instant | null;
  pause: { until: Instant | null } | null;
  /** The question that the owner's next plain message answers. */
  asked: { about: About; until: Instant } | null;
  /** The last login from outside the desk that it has acted on, for each platform. */
  logins: Record<string, Instant>;
};

export const initialFacts: Facts = {
  last_ids: { source: 0, topic: 0, assignment: 0, message: 0, review: 0 },
  schedule: {},
  collection: null,
  review: null,
  reviewed_mark: null,
  review_block: null,
  last_digest_at: null,
  pause: null,
  asked: null,
  logins: {},
};
