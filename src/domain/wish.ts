import { z } from "zod";
import type { TopicStatus } from "./topic.js";

export const actions = [
  "review",
  "collect",
  "status",
  "digest",
  "retrospective",
  "topics",
  "sources",
  "memory",
  "help",
  "doctor",
  "cost",
  "search",
  "why",
  "check",
  "show",
  "evidence",
  "write",
  "write-about",
  "own-draft",
  "own-post",
  "note",
  "revise",
  "undo",
  "changes",
  "edit",
  "reject",
  "later",
  "shelve",
  "targets",
  "publish",
  "unschedule",
  "retry",
  "cancel",
  "take-down",
  "posted-myself",
  "remove-photos",
  "pause",
  "resume",
  "login",
  "follow",
  "mute-source",
  "unmute-source",
  "remove-source",
  "set",
  "remember",
  "forget",
  "reset-taste",
  "chat",
  "unclear",
  "cannot",
] as const;
export type Action = (typeof actions)[number];

/** Actions that mean nothing without exactly one topic. */
export const topicActions: readonly Action[] = [
  "show",
  "evidence",
  "write",
  "own-draft",
  "revise",
  "undo",
  "changes",
  "edit",
  "reject",
  "later",
  "shelve",
  "targets",
  "publish",
  "unschedule",
  "retry",
  "take-down",
  "posted-myself",
  "remove-photos",
];

export const memorySections = ["focus", "avoid", "style", "positioning", "quality"] as const;
export type MemorySection = (typeof memorySections)[number];

/**
 * What a model takes the owner to want. It is only a reading: code turns it into an intent, a question or a
 * confirmation. One flat shape, because small models fill that in far better than a union.
 */
export const wishSchema = z.object({
  do: z.enum(actions),
  /** Every topic that could be meant. With none or several, the Router asks. */
  topic: z.array(z.int()).max(8).default([]),
  platforms: z.array(z.string()).max(8).default([]),
  /** On the owner's clock; or `now`; or `ask`, for a time that was meant but not named. */
  at: z
    .string()
    .regex(/^(\d{4}-\d\d-\d\dT\d\d:\d\d|now|ask|)$/)
    .default(""),
  text: z.string().max(500).default(""),
  terms: z.array(z.string().min(1).max(60)).max(6).default([]),
  key: z.string().max(40).default(""),
  number: z.int().min(0).optional(),
  take: z.boolean().default(false),
});
export type Wish = z.infer<typeof wishSchema>;

/** What the owner typed, without anything forwarded or quoted. */
export type Utterance = {
  text: string;
  links: string[];
  /** For when it turns out to be a text of their own. No routing call sees it. */
  with_quotations?: string;
};

/** One exchange, as the next routing call is told of it. */
export type Exchange = { said: string; understood?: Partial<Wish>[]; asked?: string };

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
