import { z } from "zod";
import type { Amendment } from "./amendment.js";
import { type AnswerMaterial, answerSchema } from "./answer.js";
import { asMaterialSchema, manuscriptSchema, screenedTextSchema } from "./article.js";
import type { Attachment } from "./attachment.js";
import { blockSchema } from "./block-schema.js";
import { type Checked, type Doubt, findingsSchema, type Grounded, type Row, rowSchema } from "./check.js";
import { commentSchema, objectionSchema, type PlacedComment } from "./comment.js";
import { otherStorySchema } from "./daily-briefing.js";
import { diagnosisSchema } from "./diagnosis.js";
import { type CoreDraft, coreDraftSchema, type Draft } from "./draft.js";
import type { Drawing } from "./drawing.js";
import type { LearntTerms } from "./glossary.js";
import { collectedItemSchema, type SourceText } from "./item.js";
import { notesReadSchema } from "./notes.js";
import type { PhotoPlace } from "./photo.js";
import { interviewSchema, type Outline, outlineSchema, type PieceBrief, type Revision } from "./piece.js";
import type { Precedent } from "./precedent.js";
import {
  type Adaptation,
  adaptationSchema,
  deliverySchema,
  type Notes,
  type PlatformProfile,
} from "./publication.js";
import { type Inquiry, queriesSchema, type ResearchMaterial, researchSchema } from "./research.js";
import { type Incident, memoryChangeSchema, type Rewrite, type Standout } from "./retrospective.js";
import { type PlaceInSeries, type SeriesLinks, type SeriesOutline, seriesOutlineSchema } from "./series.js";
import type { ModelRole } from "./settings.js";
import { type Cursor, cursorSchema, type SourceSpec, sourceSpecSchema } from "./source.js";
import type { Utterance } from "./talk.js";
import { type Instant, MINUTE } from "./time.js";
import {
  type Candidate,
  candidateSchema,
  type Earlier,
  earlierSchema,
  influenceSchema,
  pointSchema,
  type TopicStatus,
} from "./topic.js";
import type { Rewording, Voice } from "./voice.js";
import { MOST_WISHES, type RoutingContext, type SkillSummary, wishSchema } from "./wish.js";

/** Items that triage takes to be one topic, most telling first. */
const pickSchema = z.object({
  item_ids: z.array(z.string()).min(1),
  voices: z.int(),
  why: z.string(),
  follows: earlierSchema.optional(),
  moved_by: z.array(influenceSchema).optional(),
  hot_on: z.array(z.string()).optional(),
});
export type TriagePick = z.infer<typeof pickSchema>;

export type PostMaterial = {
  text: Adaptation;
  photo_ids: string[];
  photo_places?: Record<string, PhotoPlace>;
  photo_alts?: Record<string, string>;
  drawings?: Drawing[];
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
  /** It was sent again while an earlier call could still take effect. */
  may_have_copies?: boolean;
  /** This platform's model has answered in the last few minutes, so it is known to be ready. */
  model_is_ready?: boolean;
};

/**
 * Files to turn into text. `whose` says how that text is screened: a `reply` may be a wish about a draft, and marks of
 * privacy in a stranger's text are ignored.
 */
type Transcribing = { files: Attachment[]; whose: "owner" | "reply" | "stranger" };

type ModelUse = { use_model: boolean; max_calls: number };

/** A text that comes back to its author: from a check, from a colleague's doubt, or with the owner's wish. */
type Returned = Revision & { rows: Row[] };

/** What the writer is given for any work on a topic. */
export type Piece = {
  topic: Candidate & { thesis?: string; brief?: PieceBrief };
  sources: SourceText[];
  voice?: Voice;
  series?: PlaceInSeries;
};

export type Judging = {
  use_model: boolean;
  /**
   * For a short draft, the model also judges whether it only restates its sources. It is not asked at all if the rules
   * send the draft back.
   */
  is_short_draft: boolean;
  /** An earlier version and what the model found in it. Only what has changed since is judged again. */
  before?: { text: string; rows: Row[] };
};

type Job = {
  /** What the worker is given. Only its type is used, and `given` supplies that. */
  material: unknown;
  /** What the worker must hand back. */
  format: { name: string; schema: z.ZodType };
  /** How long one attempt may take. */
  seconds: number;
  /** The role of the model that may do it. */
  model?: ModelRole;
  /** False if nobody is waiting for it, so that its lateness is no news. */
  watched?: false;
  /** False if it must be seen through, or nobody would know what became of a post. */
  cancellable?: false;
  /**
   * The most retries, for a job that gets fewer than the settings allow: the owner is waiting, or its stage retries in
   * a slower way.
   */
  retries?: number;
  /** False if it is worth one call only, and so is not given to the fallback model. */
  falls_back?: false;
  /** Its result holds a service's own words, which may repeat a key even when the call succeeded. */
  relays?: true;
  /** It is a step on the way to a topic's texts. */
  writes?: true;
  /** Limits hold for each lane. By default a worker has a lane of its own. */
  lane?: string;
};

function given<Material>(): Material {
  return undefined as Material;
}

const collection = {
  name: "collection",
  schema: z.object({
    title: z.string(),
    items: z.array(collectedItemSchema),
    cursor: cursorSchema,
    skipped: z.array(blockSchema),
    notes: notesReadSchema.optional(),
  }),
};
const transcript = { name: "transcript", schema: screenedTextSchema };
const page = { name: "page", schema: collectedItemSchema };
const rows = { name: "rows", schema: findingsSchema };
const delivery = { name: "delivery", schema: deliverySchema };

const declared = {
  understand: {
    material: given<{ message: Utterance; context: RoutingContext; skills: SkillSummary[] }>(),
    format: { name: "wishes", schema: z.object({ wishes: z.array(wishSchema).min(1).max(MOST_WISHES) }) },
    seconds: 2 * MINUTE,
    model: "router",
    retries: 1,
  },
  amend: {
    material: given<Amendment>(),
    format: { name: "amended", schema: z.object({ file: z.string() }) },
    seconds: MINUTE,
    retries: 0,
  },
  examine: {
    material: given<{ parts: string[]; sources: SourceSpec[] }>(),
    format: { name: "diagnoses", schema: z.object({ rows: z.array(diagnosisSchema) }) },
    seconds: 5 * MINUTE,
    retries: 0,
  },
  search: {
    material: given<{ source: SourceSpec; cursor: Cursor }>(),
    format: collection,
    seconds: 3 * MINUTE,
    relays: true,
  },
  "find-sources": {
    material: given<{ address: string } | { opml_base64: string }>(),
    format: { name: "source-list", schema: z.object({ sources: z.array(sourceSpecSchema) }) },
    seconds: 3 * MINUTE,
    retries: 0,
  },
  collect: {
    material: given<{ source: SourceSpec; cursor: Cursor }>(),
    format: collection,
    seconds: 5 * MINUTE,
    watched: false,
    retries: 0,
    relays: true,
  },
  "read-link": {
    material: given<{ url: string; trusted_origins: string[] }>(),
    format: page,
    seconds: 2 * MINUTE,
    relays: true,
  },
  "read-full-text": {
    material: given<{ url: string; trusted_origins: string[] }>(),
    format: page,
    seconds: MINUTE,
    watched: false,
    retries: 0,
    relays: true,
  },
  transcribe: {
    material: given<Transcribing>(),
    format: transcript,
    seconds: 5 * MINUTE,
    retries: 1,
  },
  "read-pictures": {
    material: given<Transcribing>(),
    format: transcript,
    seconds: 10 * MINUTE,
    model: "router",
    retries: 1,
  },
  "read-document": {
    material: given<Transcribing>(),
    format: {
      name: "document",
      /** With a private part it is refused as an article, and can still be material. */
      schema: z.object({ as_material: asMaterialSchema, as_article: z.union([z.string(), blockSchema]) }),
    },
    seconds: 3 * MINUTE,
    retries: 0,
  },
  "log-incidents": {
    material: given<{ incidents: (Incident & { title: string | null })[] }>(),
    format: collection,
    seconds: MINUTE,
  },
  "read-responses": {
    material: given<{ platform: string; posts: { topic_id: number; remote_id: string; title: string }[] }>(),
    format: {
      name: "responses",
      schema: z.object({
        posts: z.array(
          z.object({
            topic_id: z.int(),
            likes: z.number(),
            comments: z.number(),
            replies: z.array(commentSchema),
          }),
        ),
        items: z.array(collectedItemSchema),
      }),
    },
    seconds: 5 * MINUTE,
    watched: false,
    retries: 0,
    relays: true,
  },
  "weigh-comments": {
    material: given<{
      posts: { title: string; said: string; comments: { number: number; text: string }[] }[];
    }>(),
    format: { name: "objections", schema: z.object({ objections: z.array(objectionSchema) }) },
    seconds: 2 * MINUTE,
    model: "reviewer",
    watched: false,
    retries: 0,
    falls_back: false,
  },
  "draw-lessons": {
    material: given<{
      decisions: { topic_id: number; title: string; approved: boolean; reason: string | null }[];
      rewrites: Rewrite[];
      did_best: Standout[];
      /** Lessons that the owner has refused or undone. */
      refused: string[];
    }>(),
    format: { name: "lessons", schema: z.object({ changes: z.array(memoryChangeSchema) }) },
    seconds: 10 * MINUTE,
    model: "reviewer",
  },
  triage: {
    material: given<
      ModelUse & {
        /** The inbox as it is at this time, with some items put first and some left out. */
        inbox: { at: Instant; first_ids: string[]; without_ids: string[] };
        learnt_terms: LearntTerms;
        recent_topics: { id?: number; title: string; status: TopicStatus }[];
        precedents?: Precedent[];
        cards: number;
      }
    >(),
    format: {
      name: "triage",
      schema: z.object({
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
        /** For the briefing: the stories that are rising, and then the best that were not picked. */
        others: z.array(otherStorySchema).default([]),
      }),
    },
    seconds: 10 * MINUTE,
    model: "reviewer",
  },
  "write-briefing": {
    material: given<{
      stories: { sources: SourceText[]; voices: number; is_rising: boolean }[];
      most: number;
    }>(),
    format: {
      name: "briefing",
      /** The stories that matter, best first, each by its place in the material. A line that was not grounded has no `point`. */
      schema: z.object({ lines: z.array(z.object({ story: z.int(), point: pointSchema.optional() })) }),
    },
    seconds: 5 * MINUTE,
    model: "reviewer",
    retries: 0,
    falls_back: false,
  },
  propose: {
    material: given<
      ModelUse & {
        pick: TriagePick;
        sources: SourceText[];
        platforms: PlatformProfile[];
        doubts?: string[];
        /** The owner wants the card made again: in their words, and what it argued so far. */
        again?: { wish: string; last_angle: string };
      }
    >(),
    format: { name: "candidate", schema: candidateSchema },
    seconds: 10 * MINUTE,
    model: "reviewer",
  },
  /** Which of a topic's sources go to each of two topics. */
  divide: {
    material: given<{ title: string; wish: string; sources: SourceText[] }>(),
    format: { name: "parts", schema: z.object({ parts: z.tuple([pickSchema, pickSchema]) }) },
    seconds: 5 * MINUTE,
    model: "reviewer",
  },
  answer: {
    material: given<AnswerMaterial>(),
    format: { name: "answer", schema: answerSchema },
    seconds: 3 * MINUTE,
    model: "writer",
    retries: 1,
  },
  "word-queries": {
    material: given<Inquiry>(),
    format: { name: "queries", schema: queriesSchema },
    seconds: 2 * MINUTE,
    model: "reviewer",
    retries: 1,
  },
  research: {
    material: given<ResearchMaterial>(),
    format: { name: "research", schema: researchSchema },
    seconds: 10 * MINUTE,
    model: "reviewer",
    retries: 1,
    relays: true,
  },
  interview: {
    /** `notes` are the owner's latest, which the topic does not hold yet. */
    material: given<Piece & { notes: SourceText[] }>(),
    format: { name: "interview", schema: interviewSchema },
    seconds: 5 * MINUTE,
    model: "writer",
    writes: true,
  },
  outline: {
    material: given<Piece & { last: Outline | null; instruction?: string }>(),
    format: { name: "outline", schema: outlineSchema },
    seconds: 10 * MINUTE,
    model: "writer",
    writes: true,
  },
  write: {
    material: given<
      Piece & {
        /** With `length`, a long piece is cut or filled out to that. With `is_behind`, the sources or the angle have changed. */
        returned: (Returned & { draft: CoreDraft; length?: number; is_behind?: boolean }) | null;
        outline?: Outline;
        /** The draft that it is to be a translation of. */
        original?: CoreDraft;
      }
    >(),
    format: { name: "core-draft", schema: coreDraftSchema },
    seconds: 10 * MINUTE,
    model: "writer",
    writes: true,
  },
  titles: {
    material: given<Piece & { draft: CoreDraft; instruction?: string }>(),
    format: { name: "titles", schema: z.object({ titles: z.array(z.string().min(1)).min(1) }) },
    seconds: 3 * MINUTE,
    model: "writer",
  },
  /** `last` is the outline that the owner wants changed, and `topics` are to be among the parts. */
  "outline-series": {
    material: given<{ words: string; last: SeriesOutline | null; topics: SeriesOutline["parts"] }>(),
    format: { name: "series", schema: seriesOutlineSchema },
    seconds: 5 * MINUTE,
    model: "writer",
  },
  "learn-voice": {
    material: given<{ posts: SourceText[]; rewordings: Rewording[] }>(),
    format: { name: "voice", schema: z.object({ description: z.string().min(1) }) },
    seconds: 5 * MINUTE,
    model: "writer",
    watched: false,
  },
  check: {
    material: given<
      Grounded & {
        /** Null where the model is asked later, or not at all. */
        judge: Judging | null;
        /** What goes out beside the text, such as its slug and credits. It is searched for leaks only. */
        beside: string;
      }
    >(),
    format: rows,
    seconds: 5 * MINUTE,
    model: "checker",
    writes: true,
  },
  /** The model's check of a topic's adaptations, in one call. */
  "check-claims": {
    material: given<{
      texts: { platform: string; version: number; text: string }[];
      sources: SourceText[];
    }>(),
    format: {
      name: "judgements",
      schema: z.object({
        texts: z.array(z.object({ platform: z.string(), version: z.int(), rows: z.array(rowSchema) })),
      }),
    },
    seconds: 5 * MINUTE,
    model: "checker",
    writes: true,
  },
  adapt: {
    material: given<{
      draft: Draft;
      sources: SourceText[];
      platform: PlatformProfile;
      follows?: Earlier;
      series?: SeriesLinks;
      /** The comment that the text is a reply to. */
      answers?: PlacedComment;
      brief?: PieceBrief;
      voice?: Voice;
      use_model: boolean;
      returned: (Returned & { text: Adaptation | null }) | null;
      /** The owner's own words for this platform, and the text that they replace. */
      edit: { text: string; of: Adaptation | null } | null;
      /** The post is out, so only what the owner asks for may change. */
      is_correction?: boolean;
      /** Words that are settled already, as those of another platform of the same form are. */
      shared?: Adaptation;
      /** By platform: the words that the owner saw before they had the draft changed. */
      last_texts?: Record<string, string>;
      /** The topic's other short posts, which the same call words. */
      beside?: PlatformProfile[];
    }>(),
    format: {
      name: "adaptation",
      schema: adaptationSchema.extend({ beside: z.record(z.string(), adaptationSchema).optional() }),
    },
    seconds: 10 * MINUTE,
    model: "publisher",
    lane: "adapting",
    writes: true,
  },
  /** With `note`, the address is a notes folder, and the article is that file in it. */
  "read-article": {
    material: given<{ address: string; note?: string; without_private?: boolean }>(),
    format: { name: "manuscript", schema: manuscriptSchema },
    seconds: 5 * MINUTE,
  },
  /** With `doubts`, a second look at those passages only. */
  proofread: {
    material: given<{
      article: Checked;
      offline: boolean;
      use_model: boolean;
      past: { categories: string[]; tags: string[] };
      doubts: Doubt[];
    }>(),
    format: rows,
    seconds: 10 * MINUTE,
    model: "checker",
    writes: true,
  },
  /** `rules` is the text of one of the owner's own checker skills. */
  "check-by-skill": {
    material: given<{ name: string; rules: string; article: Checked; use_model: boolean }>(),
    format: rows,
    seconds: 10 * MINUTE,
    model: "checker",
    writes: true,
  },
  fix: {
    material: given<{ name: string; text: string; rows: Row[]; use_model: boolean }>(),
    format: {
      name: "fixed-copy",
      schema: z.object({ text: z.string(), diff: z.string(), path: z.string() }),
    },
    seconds: 5 * MINUTE,
    model: "checker",
  },
  send: {
    material: given<PostMaterial>(),
    format: delivery,
    seconds: 10 * MINUTE,
    relays: true,
  },
  look: {
    material: given<PostMaterial>(),
    format: delivery,
    seconds: 10 * MINUTE,
    watched: false,
    cancellable: false,
    retries: 0,
    relays: true,
  },
  inspect: {
    material: given<PostMaterial>(),
    format: {
      name: "sighting",
      schema: z.object({
        post: z
          .object({
            remote_id: z.string(),
            url: z.string(),
            verified: z.array(z.string()),
            is_whole: z.boolean(),
          })
          .nullable(),
        copies: z.array(z.object({ remote_id: z.string(), url: z.string() })),
      }),
    },
    seconds: 10 * MINUTE,
    watched: false,
    cancellable: false,
    retries: 0,
    relays: true,
  },
  "read-post": {
    material: given<PostMaterial>(),
    /** What a post says now. Its owner may have emptied it. */
    format: { name: "post", schema: adaptationSchema.extend({ body: z.string() }) },
    seconds: 2 * MINUTE,
    retries: 0,
    relays: true,
  },
  withdraw: {
    material: given<PostMaterial>(),
    format: { name: "withdrawal", schema: z.object({ gone: z.literal(true) }) },
    seconds: 5 * MINUTE,
    cancellable: false,
  },
  login: {
    material: given<Record<string, never>>(),
    format: { name: "login", schema: z.object({ account: z.string() }) },
    seconds: 8 * MINUTE,
    watched: false,
    retries: 0,
  },
} satisfies Record<string, Job>;

export type Task = keyof typeof declared;
export type Materials = { [T in Task]: (typeof declared)[T]["material"] };
export type Output<T extends Task> = z.infer<(typeof declared)[T]["format"]["schema"]>;

/** Every kind of work that the Router can assign. */
export const jobs: Record<Task, Job> = declared;

/**
 * Whether a model works on the owner's texts, and so gets their memory and more time. Reading a message or its pictures
 * gets neither.
 */
export function isEditorial(task: Task): boolean {
  return jobs[task].model !== undefined && jobs[task].model !== "router";
}
