import { z } from "zod";
import type { Halt } from "./piece.js";
import type { SettingValue } from "./settings.js";
import type { TopicStatus } from "./topic.js";

export const memorySections = ["focus", "avoid", "style", "positioning", "quality"] as const;
export type MemorySection = (typeof memorySections)[number];

/** The most wishes that one message can hold. */
export const MOST_WISHES = 8;

/**
 * What a model takes the owner to want. It is only a reading: code turns it into a request, a question or a
 * confirmation. One flat shape, because small models fill that in far better than a union.
 */
export const wishSchema = z.object({
  /** The name of a request. */
  do: z.string(),
  /** Every topic that could be meant. With none or several, the Router asks. */
  topic: z.array(z.int()).max(8).default([]),
  platforms: z.array(z.string()).max(8).default([]),
  /** On the owner's clock; or `now`; or `slot`, for the next usual hour; or `ask`, for a time that was meant but not named. */
  at: z
    .string()
    .regex(/^(\d{4}-\d\d-\d\dT\d\d:\d\d|now|slot|ask|)$/)
    .default(""),
  text: z.string().max(500).default(""),
  terms: z.array(z.string().min(1).max(60)).max(6).default([]),
  key: z.string().max(40).default(""),
  number: z.int().min(0).optional(),
  /** A topic's sources, by their numbers on its card. */
  sources: z.array(z.int()).max(20).optional(),
  title: z.string().max(120).optional(),
  day: z
    .string()
    .regex(/^(\d{4}-\d\d-\d\d|)$/)
    .optional(),
  days: z
    .array(z.string().regex(/^\d{4}-\d\d-\d\d$/))
    .max(14)
    .optional(),
  take: z.boolean().default(false),
  /** The message only answers the question that was just asked. */
  answers: z.boolean().optional(),
});
export type Wish = z.infer<typeof wishSchema>;

/** What the owner's words may refer to. */
export type RoutingContext = {
  platforms: string[];
  settings: Record<string, SettingValue>;
  sources: { number: number; title: string; state: string }[];
  /** `shown` is a topic's place among the cards or in the list that the owner saw last. */
  topics: {
    id: number;
    shown?: number;
    title: string;
    status: TopicStatus;
    platforms: Record<string, string>;
    stopped?: string[];
    awaits?: Halt;
    /** The desk's last message offered titles for it. */
    titles_offered?: true;
    /** When it is to go out. */
    planned?: string;
    series?: string;
    moved: string;
  }[];
  last_mentioned?: number;
  replying_to?: {
    topic?: number;
    platform?: string;
    an_answer?: true;
    the_briefing?: true;
    the_comments?: true;
    quotes_a_part?: true;
  };
  /** How many numbered lines the latest briefing has. */
  briefing_lines?: number;
  /** How many numbered comments of readers the owner was last shown. */
  comments_listed?: number;
  /** The kinds of step that the editor's last answer ended on. */
  suggested?: string[];
  /** What the desk has just asked the owner for. */
  waiting_for?: string;
  /** The question about search services that the desk has just asked. */
  asked_to_search?: string;
  /** How many parts the outline has that waits for the owner's word. */
  series_outline?: number;
  /** The plans under way, with the state of each step. */
  plans?: { topic: number | null; steps: string[] }[];
  links_and_posts_at_hand: number;
  /** The kind of file that the owner has just sent. */
  file_at_hand?: string;
  exchanges: Exchange[];
  now: string;
};

export type SkillSummary = { name: string; description: string };

/** One exchange, as the next routing call is told of it. */
export type Exchange = { said: string; understood?: Partial<Wish>[]; asked?: string };
