import { z } from "zod";
import type { Check, Row } from "./check.js";
import type { PieceBrief } from "./piece.js";
import type { Adaptation } from "./publication.js";
import type { Instant } from "./time.js";
import { pointSchema } from "./topic.js";

/** What writer-core returns: the thinking, in no platform's voice. */
export const coreDraftSchema = z.object({
  title: z.string().min(1),
  judgement: z.string().min(1),
  points: z.array(pointSchema),
  directions: z.array(z.string()),
  /** A long piece is a whole text, and its points only say which sources each section rests on. */
  article: z
    .object({
      body: z.string().min(1),
      summary: z.string(),
      slug: z.string(),
      category: z.string(),
      tags: z.array(z.string()),
      /** What the material lacked, where the piece is shorter than was asked for. */
      missing: z.string(),
    })
    .optional(),
});
export type CoreDraft = z.infer<typeof coreDraftSchema>;

export type KeptText = {
  text: Adaptation;
  edited: boolean;
  instruction?: string;
  /** What the model's check found, if it ran. */
  judged: Row[] | null;
  /** A change that the owner has asked for, and that has not been made yet. */
  wish?: string;
};

export type Draft = CoreDraft & {
  topic_id: number;
  /** Counts every draft, also those that went back to the writer unseen. */
  version: number;
  /** The number that the owner knows it by, where that differs from `version`. */
  number?: number;
  /** It has not been shown, so whatever replaces it takes its number. */
  is_unseen?: boolean;
  /** It is not adapted until the owner is content with it. */
  awaits_owner?: boolean;
  /** The sources that it was written from and checked against. */
  source_ids?: string[];
  /** What the owner had asked for when it was written. Going back to this draft brings that back too. */
  brief?: PieceBrief;
  /** The last checked text that each platform had of it, so that it can be shared and restored. */
  texts?: Record<string, KeptText>;
  /** The owner's own Markdown, where it stands in the writer's place. */
  own_text: string | null;
  /** For an article: what its front matter said. `in_place` if it is a Notion page, which keeps even an empty field. */
  fields: {
    summary: string;
    slug: string;
    category: string;
    tags: string[];
    front_matter?: Adaptation["front_matter"];
    /** It was written in Obsidian, so its callouts were not meant for a theme. */
    is_note?: boolean;
    in_place: boolean;
  } | null;
  /** The last version before it that the owner saw. */
  back_to: number | null;
  check: Check;
  created_at: Instant;
};

/** The draft as one Markdown text. */
export function draftBody({
  own_text,
  article,
  judgement,
  points,
}: CoreDraft & { own_text?: string | null }): string {
  return own_text ?? article?.body ?? [judgement, ...points.map(({ text }) => text)].join("\n\n");
}

export function numberOf({ number, version }: Draft): number {
  return number ?? version;
}

/**
 * Matches the name of a draft's file, which tells the topic when the owner sends it back, even if a phone has added "
 * (1)" to it.
 */
export const DRAFT_FILE = /^copydesk-(?<topic>\d+)-v(?<number>\d+)(?!\d)/i;

export function fileOf(draft: Draft): { name: string; content: string } {
  const name = `copydesk-${draft.topic_id}-v${numberOf(draft)}.md`;
  return { name, content: `# ${draft.title}\n\n${draftBody(draft)}\n` };
}
