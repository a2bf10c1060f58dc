import { type AgentsDay, emptyDay } from "./agent.js";
import type { Attached, KnownSense, Sense } from "./attachment.js";
import type { Block } from "./block.js";
import type { Reception } from "./comment.js";
import type { OtherStory } from "./daily-briefing.js";
import type { Diagnosis } from "./diagnosis.js";
import type { LearntTerms } from "./glossary.js";
import type { Task, TriagePick } from "./jobs.js";
import type { Phrase } from "./message.js";
import type { Proposal } from "./retrospective.js";
import type { Instant } from "./time.js";
import { type KeptVoice, noVoice } from "./voice.js";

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
  /** Set while a list of new sources is read for the first time. Its message, `card`, then takes the result. */
  following?: { card: string; added: number; known: number };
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
  others?: OtherStory[];
  remark: string;
  calls: number;
  cards: number;
  /** The review only tries whether the model is back, so the same failure is not reported again. */
  retry?: boolean;
  /** It follows the owner's first sources, whose own message has said whether they gave anything. */
  is_first?: boolean;
  /** New items have joined a card that was open. */
  joined?: boolean;
  /** Why the model's part failed, if it did. */
  block: Block | null;
};

/** A step of the tick that fails every time. */
export type Stall = { step: string; detail: string };

/** What the Router knows about the desk as a whole. */
export type Facts = {
  last_ids: Record<
    | "source"
    | "topic"
    | "assignment"
    | "message"
    | "review"
    | "question"
    | "article"
    | "run"
    | "talk"
    | "attachment",
    number
  >;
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
  /** What was waiting, scheduled or wrong at that time, and so is no news for the next digest. */
  digest_lines: string[];
  /** What the owner has said was wrong with a published topic, and the notes that this topic drew on. */
  corrections: { item_id: string; topic_id: number; note_ids: string[] }[];
  /** How many reviews and digests in a row have had no news. */
  quiet: { reviews: number; digests: number };
  /** What the platforms have told of the owner's readers, until all have answered. */
  readers: { requested: boolean; posts: Reception[] } | null;
  pause: { until: Instant | null } | null;
  /** The last login from outside the desk that it has acted on, for each platform. */
  logins: Record<string, Instant>;
  /** The categories and tags of what the desk has published, newest last. */
  vocabulary: { categories: string[]; tags: string[] };
  /** What was approved without a tap on that day, for topics and for each platform. */
  auto_approved: { day: string; counts: Record<string, number> };
  /** What outside agents have had of the desk on that day. */
  agents: AgentsDay;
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
  /** The faults in `skills/` that the owner has been told of. */
  skill_faults: Block[];
  /** Set by `copydesk restore`, until the next start has dealt with it. */
  restored: { taken_at: Instant } | null;
  /**
   * Set after a restore, while the inbox still holds the backup's items. A new topic may then be one that was published
   * after the backup.
   */
  in_doubt: { since: Instant; until: Instant } | null;
  /** What the owner has said of each search service. One that is missing has not been put to them. */
  may_search: Record<string, boolean>;
  voice: KeptVoice;
  learnt_terms: LearntTerms;
  /** Attachments that wait for speech or sight to be set up. */
  unread: Attached[];
  senses: Partial<Record<Sense, KnownSense>>;
  /** Uploads of which the owner may yet say whether they are material or articles to check. */
  undecided_articles: number[];
  /** Lines that are said only if this work is still going on by then. */
  meanwhile: { line: Phrase; at: Instant; tasks: Task[]; topic_id?: number }[];
  /** The causes of blocks that the owner has been told of. */
  causes: Record<string, { tried_at: Instant; probe_id: number | null; shown_id: number }>;
};

export const initialFacts: Facts = {
  last_ids: {
    source: 0,
    topic: 0,
    assignment: 0,
    message: 0,
    review: 0,
    question: 0,
    article: 0,
    run: 0,
    talk: 0,
    attachment: 0,
  },
  schedule: {},
  collection: null,
  review: null,
  reviewed_mark: null,
  review_block: null,
  last_digest_at: null,
  digest_lines: [],
  corrections: [],
  quiet: { reviews: 0, digests: 0 },
  readers: null,
  pause: null,
  logins: {},
  vocabulary: { categories: [], tags: [] },
  auto_approved: { day: "", counts: {} },
  agents: emptyDay(""),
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
  skill_faults: [],
  restored: null,
  in_doubt: null,
  may_search: {},
  voice: noVoice,
  learnt_terms: [],
  unread: [],
  senses: {},
  undecided_articles: [],
  meanwhile: [],
  causes: {},
};
