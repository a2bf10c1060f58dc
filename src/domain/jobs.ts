import { z } from "zod";
import type { Amendment } from "./amendment.js";
import { manuscriptSchema } from "./article.js";
import { blockSchema } from "./block.js";
import { type Checked, type Doubt, findingsSchema, type Grounded, type Row } from "./check.js";
import { diagnosisSchema } from "./diagnosis.js";
import { type CoreDraft, coreDraftSchema, type Draft } from "./draft.js";
import { collectedItemSchema, type InboxItem, type SourceText } from "./item.js";
import { notesReadSchema } from "./notes.js";
import type { Precedent } from "./precedent.js";
import {
  type Adaptation,
  adaptationSchema,
  deliverySchema,
  type Notes,
  type PlatformProfile,
} from "./publication.js";
import { type Incident, memoryChangeSchema, type Rewrite } from "./retrospective.js";
import { type Cursor, cursorSchema, type SourceSpec, sourceSpecSchema } from "./source.js";
import { type Instant, MINUTE } from "./time.js";
import {
  type Candidate,
  candidateSchema,
  type Earlier,
  earlierSchema,
  influenceSchema,
  type TopicStatus,
} from "./topic.js";
import { type Exchange, type Utterance, wishSchema } from "./wish.js";

/** Items that triage takes to be one topic, most telling first. */
const pickSchema = z.object({
  item_ids: z.array(z.string()).min(1),
  voices: z.int(),
  why: z.string(),
  follows: earlierSchema.optional(),
  moved_by: z.array(influenceSchema).optional(),
});
export type TriagePick = z.infer<typeof pickSchema>;

/** What a worker may hand back. An assignment's `format` names one of these. */
export const formats = {
  wishes: z.object({ wishes: z.array(wishSchema).min(1).max(5) }),
  amended: z.object({ file: z.string() }),
  diagnoses: z.object({ rows: z.array(diagnosisSchema) }),
  "source-list": z.object({ sources: z.array(sourceSpecSchema) }),
  collection: z.object({
    title: z.string(),
    items: z.array(collectedItemSchema),
    cursor: cursorSchema,
    skipped: z.array(blockSchema),
    notes: notesReadSchema.optional(),
  }),
  page: collectedItemSchema,
  responses: z.object({
    counts: z.array(z.object({ topic_id: z.int(), likes: z.number(), comments: z.number() })),
    items: z.array(collectedItemSchema),
  }),
  lessons: z.object({ changes: z.array(memoryChangeSchema) }),
  triage: z.object({
    picks: z.array(pickSchema),
    /** Items that belong to a card which is still open. */
    joins: z
      .array(z.object({ topic_id: z.int(), item_ids: z.array(z.string()), voices: z.int() }))
      .default([]),
    /** The reviewer's word on a day with no picks. */
    remark: z.string(),
    /** Items that the provider's content filter would not let through. */
    filtered_ids: z.array(z.string()),
    shortlisted_ids: z.array(z.string()),
  }),
  candidate: candidateSchema,
  "core-draft": coreDraftSchema,
  rows: findingsSchema,
  manuscript: manuscriptSchema,
  "fixed-copy": z.object({ text: z.string(), diff: z.string(), path: z.string() }),
  adaptation: adaptationSchema,
  delivery: deliverySchema,
  /** What a post says now. Its owner may have emptied it. */
  post: adaptationSchema.extend({ body: z.string() }),
  withdrawal: z.object({ gone: z.literal(true) }),
  login: z.object({ account: z.string() }),
};
export type Format = keyof typeof formats;

export type PostMaterial = {
  text: Adaptation;
  photo_ids: string[];
  replaces: Adaptation | null;
  date: Instant;
  notes: Notes;
  /** Set when an earlier creating call may have taken effect. */
  first_attempt_at: Instant | null;
  /** What the platform's other publications noted, newest first. Their posts and slugs are not this one's to take. */
  others: Notes[];
  /** Set once the owner has had the text to post by hand. */
  offered_at: Instant | null;
  insisted: boolean;
  /** The owner knows that the platform cannot be searched, and chose to send all the same. */
  blind: boolean;
};

type ModelUse = { use_model: boolean; max_calls: number };

/** What the owner's words may refer to. */
export type RoutingContext = {
  platforms: string[];
  settings: Record<string, string | number | boolean | null>;
  sources: { number: number; title: string; state: string }[];
  /** `shown` is a topic's place among the cards or in the list that the owner saw last. */
  topics: {
    id: number;
    shown?: number;
    title: string;
    status: TopicStatus;
    platforms: Record<string, string>;
    stopped?: string[];
    moved: string;
  }[];
  last_mentioned?: number;
  replying_to?: { topic: number; platform?: string };
  links_and_posts_at_hand: number;
  exchanges: Exchange[];
  now: string;
};

export type SkillSummary = { name: string; description: string };

/** A text that comes back to its author: from a check, from a colleague's doubt, or with the owner's wish. */
type Returned = { rows: Row[]; instruction?: string };

/** What each task is given. */
export type Materials = {
  understand: { message: Utterance; context: RoutingContext; skills: SkillSummary[] };
  amend: Amendment;
  examine: { parts: string[]; sources: SourceSpec[] };
  search: { source: SourceSpec; cursor: Cursor };
  "find-sources": { address: string } | { opml_base64: string };
  collect: { source: SourceSpec; cursor: Cursor };
  "read-link": { url: string; trusted_origins: string[] };
  "read-full-text": { url: string; trusted_origins: string[] };
  "log-incidents": { incidents: (Incident & { title: string | null })[] };
  "read-responses": { platform: string; posts: { topic_id: number; remote_id: string; title: string }[] };
  "draw-lessons": {
    decisions: { topic_id: number; title: string; approved: boolean; reason: string | null }[];
    rewrites: Rewrite[];
    /** Lessons that the owner has refused or undone. */
    refused: string[];
  };
  triage: ModelUse & {
    items: InboxItem[];
    recent_topics: { id?: number; title: string; status: TopicStatus }[];
    precedents?: Precedent[];
    cards: number;
  };
  propose: ModelUse & {
    pick: TriagePick;
    sources: SourceText[];
    platforms: PlatformProfile[];
    doubts?: string[];
  };
  write: { topic: Candidate; sources: SourceText[]; returned: (Returned & { draft: CoreDraft }) | null };
  /** `judgement` is a writer's core draft's, and has the model asked about it. */
  check: Grounded & {
    judgement: string | null;
    use_model: boolean;
    /** What goes out beside the text, such as its slug and credits. It is searched for leaks only. */
    beside: string;
  };
  adapt: {
    draft: Draft;
    sources: SourceText[];
    platform: PlatformProfile;
    follows?: Earlier;
    use_model: boolean;
    returned: (Returned & { text: Adaptation | null }) | null;
    /** The owner's own words for this platform, and the text that they replace. */
    edit: { text: string; of: Adaptation | null } | null;
  };
  "read-article": { address: string };
  /** With `doubts`, a second look at those passages only. */
  proofread: {
    article: Checked;
    offline: boolean;
    use_model: boolean;
    past: { categories: string[]; tags: string[] };
    doubts: Doubt[];
  };
  fix: { name: string; text: string; rows: Row[]; use_model: boolean };
  send: PostMaterial;
  look: PostMaterial;
  "read-post": PostMaterial;
  withdraw: PostMaterial;
  login: Record<string, never>;
};
export type Task = keyof Materials;

/** Each task's format, and how long one attempt may take. */
export const jobs = {
  understand: { format: "wishes", seconds: 2 * MINUTE },
  amend: { format: "amended", seconds: MINUTE },
  examine: { format: "diagnoses", seconds: 5 * MINUTE },
  search: { format: "collection", seconds: 3 * MINUTE },
  "find-sources": { format: "source-list", seconds: 3 * MINUTE },
  collect: { format: "collection", seconds: 5 * MINUTE },
  "read-link": { format: "page", seconds: 2 * MINUTE },
  "read-full-text": { format: "page", seconds: MINUTE },
  "log-incidents": { format: "collection", seconds: MINUTE },
  "read-responses": { format: "responses", seconds: 5 * MINUTE },
  "draw-lessons": { format: "lessons", seconds: 10 * MINUTE },
  triage: { format: "triage", seconds: 10 * MINUTE },
  propose: { format: "candidate", seconds: 10 * MINUTE },
  write: { format: "core-draft", seconds: 10 * MINUTE },
  check: { format: "rows", seconds: 5 * MINUTE },
  adapt: { format: "adaptation", seconds: 10 * MINUTE },
  "read-article": { format: "manuscript", seconds: 5 * MINUTE },
  proofread: { format: "rows", seconds: 10 * MINUTE },
  fix: { format: "fixed-copy", seconds: 5 * MINUTE },
  send: { format: "delivery", seconds: 10 * MINUTE },
  look: { format: "delivery", seconds: 10 * MINUTE },
  "read-post": { format: "post", seconds: 2 * MINUTE },
  withdraw: { format: "withdrawal", seconds: 5 * MINUTE },
  login: { format: "login", seconds: 8 * MINUTE },
} as const satisfies Record<Task, { format: Format; seconds: number }>;

export type Output<T extends Task> = z.infer<(typeof formats)[(typeof jobs)[T]["format"]]>;

/** Tasks that a model may do. Only their assignments carry the owner's memory. */
export const modelTasks: readonly Task[] = [
  "triage",
  "propose",
  "write",
  "check",
  "adapt",
  "proofread",
  "fix",
  "draw-lessons",
];
