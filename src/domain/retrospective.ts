import { z } from "zod";
import type { Block } from "./block.js";
import type { Instant } from "./time.js";
import { memorySections } from "./wish.js";

/** Work that stopped, or a post that went wrong. */
export type Incident = { at: Instant; worker: string; topic_id: number | null; block: Block };

/** Items that one source brought in a period. Null stands for those that the owner sent in. */
export type Intake = { source_id: number | null; collected: number; shortlisted: number };

/** A change that the owner made or asked for. */
export type Rewrite = { topic_id: number; platform: string | null } & (
  | { asked: string }
  | { before: string; after: string }
);

/** A post that drew far more likes and comments than the owner's `usual` number on its platform. */
export type Standout = {
  topic_id: number;
  title: string;
  platform: string;
  likes: number;
  comments: number;
  usual: number;
};

/** With fewer posts than this on a platform, nobody can say what is usual there. */
export const LEAST_FOR_USUAL = 5;

/** A period's figures, each counted from the records. */
export type Figures = {
  from: Instant;
  to: Instant;
  funnel: Record<"items" | "shortlisted" | "cards" | "approved" | "published", number>;
  rejected: number;
  /** The owner's own ideas and texts, which had no reviewer's card and so are not in the funnel. */
  published_own: number;
  /** `read` is how many of the posts have had their likes and comments read back. */
  platforms: { platform: string; posts: number; read: number; likes: number; comments: number }[];
  best: Standout[];
  /** The platforms with posts in this period that have had too few read back to compare them. */
  too_few: { platform: string; read: number }[];
  sources: { id: number; title: string; items: number; cards: number; approved: number }[];
  /** The changes that the owner asked for, newest first, and each once however many texts it touched. */
  wishes: string[];
  /** How many of a model's texts the owner changed by hand. */
  edited: number;
  blocks: { worker: string; block: Block; times: number }[];
};

/** In days. */
export const LONGEST_LOOK_BACK = 90;

export const LONGEST_LESSON = 160;

/** The characters that accepted lessons may take up in MEMORY.md, and so in every prompt. */
export const LESSON_ROOM = 2000;

const lessonSchema = z.object({
  section: z.enum(memorySections),
  line: z.string().min(1).max(LONGEST_LESSON),
  /** The topics whose decisions it rests on. */
  topic_ids: z.array(z.int()),
});
export type Lesson = z.infer<typeof lessonSchema>;

/** Lines for MEMORY.md to gain and to lose. Only accepted lessons can be lost. */
export const memoryChangeSchema = z.object({ add: z.array(lessonSchema), remove: z.array(lessonSchema) });
export type MemoryChange = z.infer<typeof memoryChangeSchema>;

export type Proposal = MemoryChange & {
  id: number;
  state: "proposed" | "accepted" | "refused" | "undone";
  /** What the owner did with each topic that it cites. */
  grounds: { topic_id: number; title: string; did: "approved" | "rejected" | "rewrote" | "published" }[];
};
