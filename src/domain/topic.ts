import { z } from "zod";
import type { PlacedComment } from "./comment.js";
import type { CoverStyle } from "./drawing.js";
import type { PhotoPlace } from "./photo.js";
import type { PieceBrief, Preparation } from "./piece.js";
import type { Instant } from "./time.js";

/** A claim with its proof: `passage` is copied from the item that `source_id` names. */
export const pointSchema = z.object({ text: z.string().min(1), source_id: z.string(), passage: z.string() });
export type Point = z.infer<typeof pointSchema>;

export const verdictSchema = z.object({ publish: z.boolean(), reason: z.string().min(1) });

/** The key in `Earlier.urls` for a post that was published before the desk existed. */
export const OWN_BLOG = "blog";

/** The earlier topic or post that a new one takes further. */
export const earlierSchema = z.object({
  /** Null for a post that was published before the desk. */
  topic_id: z.int().nullable(),
  title: z.string(),
  rejected: z.boolean(),
  /** What it argued, or why it was turned down. */
  said: z.string(),
  /** Where it can be read, by platform. */
  urls: z.record(z.string(), z.string()),
});
export type Earlier = z.infer<typeof earlierSchema>;

/** A decision that moved a topic up or down the shortlist. */
export const influenceSchema = z.object({ topic_id: z.int(), title: z.string(), up: z.boolean() });
export type Influence = z.infer<typeof influenceSchema>;

/** The reasons that Reject offers at one tap. */
export const rejectKinds = ["subject", "seen", "thin", "timing"] as const;
export type RejectKind = (typeof rejectKinds)[number];

const reasonWords: Record<RejectKind, RegExp> = {
  subject: /not my (subject|topic|thing|beat)|off.topic|不是我的方向|不感兴趣|不相关/i,
  seen: /nothing new|old news|没有?新意|老生常谈|写过/i,
  thin: /too thin|材料太[薄少]/i,
  timing: /not now|timing|时机|现在不|以后再/i,
};

/** A typed reason that says what one of the buttons says counts as that button. */
export function rejectKindIn(reason: string): RejectKind | undefined {
  return rejectKinds.find((kind) => reasonWords[kind].test(reason));
}

/** The reviewer's part of a topic. */
export const candidateSchema = z.object({
  title: z.string().min(1),
  merged_source_ids: z.array(z.string()),
  /** Sources that say something of their own; copies of one text count once. */
  voices: z.int(),
  consensus: z.array(pointSchema),
  differences: z.array(pointSchema),
  unsaid_angle: z.string(),
  new_value: z.string(),
  recommended_angle: z.string(),
  /** One that only the owner can answer. */
  question: z.string(),
  platforms: z.record(z.string(), verdictSchema),
  follows: earlierSchema.optional(),
  /** For a follow-up: what has happened since. */
  whats_new: pointSchema.optional(),
  moved_by: z.array(influenceSchema).optional(),
  /** The hot lists that had it. */
  hot_on: z.array(z.string()).optional(),
});
export type Candidate = z.infer<typeof candidateSchema>;

/** A candidate's judgement where no reviewer has made one. */
export function unjudged(): Omit<Candidate, "title" | "merged_source_ids" | "voices" | "platforms"> {
  return {
    consensus: [],
    differences: [],
    unsaid_angle: "",
    new_value: "",
    recommended_angle: "",
    question: "",
  };
}

export type TopicStatus =
  "candidate" | "approved" | "drafted" | "published" | "rejected" | "shelved" | "expired";

/** Something that was done to a topic's material or angle. `of` is an item's title, or another topic's number. */
export type Reshaping = {
  did: "added" | "found" | "dropped" | "pinned" | "unpinned" | "angle" | "merged" | "split";
  of: string;
};

export type Topic = Candidate & {
  id: number;
  /** What the owner set out to argue, word for word. */
  thesis?: string;
  /** It is no piece, but the owner's reply to this comment. */
  answers?: PlacedComment;
  brief?: PieceBrief;
  preparation?: Preparation;
  /** The notes that its interviewer has read, whether or not it took them in. */
  notes_read?: string[];
  /** The topic that holds its translation, and the version of its draft that was translated. */
  twin?: { topic_id: number; of_version: number };
  /** The titles that the owner was last offered. */
  titles?: string[];
  /** The owner's earlier posts that its writers are shown. */
  post_ids?: string[];
  /** Their earlier posts that they may have referred to in what they said of it. */
  refers_to?: string[];
  /** The sources that are the owner's words on it, each with the question that it answers, if any. */
  takes?: Record<string, string>;
  /** The sources that its draft rests on. */
  cited?: string[];
  /** The version of each text in the last message that showed several together. */
  previewed?: Record<string, number>;
  /** Those texts are corrections. */
  previews_correct?: boolean;
  /** Of its sources, those that the owner or a researcher chose. However many it has, these always count. */
  added?: string[];
  pinned?: string[];
  /** What the owner took out, which no later review or research brings back. */
  dropped?: string[];
  /** What its card has yet to show. */
  reshapings?: Reshaping[];
  /** Its material or angle has changed since its writer was last given them. */
  outdated?: boolean;
  /** Since its last draft it has lost sources or changed course, so a short draft cannot simply be added to. */
  is_recast?: boolean;
  status: TopicStatus;
  /** False when no model judged it, and the card only quotes its sources' titles. */
  reviewed: boolean;
  distribution_targets: string[];
  /** When the owner wants it out, said before its texts existed. */
  planned_at: Instant | null;
  /** The platforms that have a time of their own, or with null, none. */
  planned_times?: Record<string, Instant | null>;
  /**
   * `of` is its earliest planned time that has no approved text. `at` is when the owner is reminded of that, or null
   * once they have been.
   */
  reminder?: { of: Instant; at: Instant | null };
  /** The outside agent that has had a hand in it. Nothing of such a topic is approved automatically. */
  agent?: string;
  /** The owner wants it to stay, however long it waits. */
  kept?: boolean;
  /** `part_ids` are the series' topics in order, this one among them. */
  series?: { title: string; part_ids: number[] };
  /** The earlier parts that were out when its texts got their links. */
  parts_linked?: number[];
  /** Workers whose result a colleague has doubted. */
  doubted: string[];
  /** A digest of each doubt that the owner has been told of. */
  doubts_told?: string[];
  /** What the owner did with it. A revision keeps what was asked, and of which texts. */
  decisions: { at: Instant; intent: string; asked?: string; platforms?: string[] }[];
  /** `for_cover`: it was sent in place of a drawn cover. */
  photos: { id: string; bytes: number; place?: PhotoPlace; alt?: string; for_cover?: boolean }[];
  /** The style that the owner picked for its covers and cards. */
  cover?: CoverStyle | "none";
  /** The ids of the drawings that the owner has been shown. */
  drawings_shown?: string[];
  /** The worked-out numbers that the owner has been warned of, each as a digest of it and its sentence. */
  numbers_seen?: string[];
  created_at: Instant;
  updated_at: Instant;
  /** When an untouched candidate expires. */
  expires_at: Instant;
  /** When a candidate that was put off comes back. */
  returns_at: Instant | null;
  /**
   * The time of a backup that the desk was restored from. The topic may have been published since, so nothing of it is
   * approved automatically.
   */
  restored_from?: Instant;
  /** The owner has put it off with Later, which works only once. */
  put_off: boolean;
  /** The topic that took its place: a reviewed one for an unreviewed one, or the one that it was merged into. */
  replaced_by: number | null;
  reject_reason: string | null;
  reject_kind?: RejectKind;
};

const owners: Record<TopicStatus, string | null> = {
  candidate: "owner",
  approved: "writer-core",
  drafted: "publisher",
  published: null,
  rejected: null,
  shelved: null,
  expired: null,
};

/** Who has to act next. */
export function topicOwner(status: TopicStatus): string | null {
  return owners[status];
}

/**
 * False for a reply to a reader, and for a follow-up that corrects a short post. Both are topics whose titles start
 * with ↩, and neither is counted or planned as a piece.
 */
export function isPiece({ title, answers }: Pick<Topic, "title" | "answers">): boolean {
  return !answers && !title.startsWith("↩");
}

export const openStatuses: readonly TopicStatus[] = ["candidate", "approved", "drafted"];

/** The platforms that the reviewer said yes to. A topic with nowhere to go falls to the local one. */
export function deriveTargets(
  verdicts: Candidate["platforms"],
  enabled: readonly string[],
  local: string,
): string[] {
  const wanted = enabled.filter((platform) => verdicts[platform]?.publish);
  if (wanted.length > 0) return wanted;
  return [enabled.includes(local) ? local : (enabled[0] ?? local)];
}

/**
 * The topic's targets without this platform. The last target stays, so that a topic shelved for losing it still says
 * where it was going.
 */
export function withoutTarget({ distribution_targets }: Topic, platform: string): string[] {
  const others = distribution_targets.filter((target) => target !== platform);
  return others.length > 0 ? others : distribution_targets;
}

/** Whether a photo was sent as a cover, and so goes only to platforms that have one. */
export function isCoverOnly({ for_cover, place }: Topic["photos"][number]): boolean {
  return for_cover === true && place === "cover";
}

export function plannedFor({ planned_at, planned_times }: Topic, platform: string): Instant | null {
  const own = planned_times?.[platform];
  return own === undefined ? planned_at : own;
}

/** A card that the owner has neither put off, kept nor planned. */
export function isUndecided({ status, returns_at, kept, planned_at }: Topic): boolean {
  return status === "candidate" && !returns_at && !kept && !planned_at;
}

/** A card made without a model, which a later review replaces. The owner's own ideas and series are none. */
export function isStandIn({ status, reviewed, thesis, series }: Topic): boolean {
  return status === "candidate" && !reviewed && !thesis && !series;
}
