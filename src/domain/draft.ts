import { z } from "zod";
import type { Check } from "./check.js";
import type { Adaptation } from "./publication.js";
import type { Instant } from "./time.js";
import { pointSchema } from "./topic.js";

/** What writer-core returns: the thinking, in no platform's voice. */
export const coreDraftSchema = z.object({
  title: z.string().min(1),
  judgement: z.string().min(1),
  points: z.array(pointSchema),
  directions: z.array(z.string()),
});
export type CoreDraft = z.infer<typeof coreDraftSchema>;

export type Draft = CoreDraft & {
  topic_id: number;
  version: number;
  /** The owner's own Markdown, where it stands in the writer's place. */
  own_text: string | null;
  /** For an article: what its front matter said. `in_place` if it is a Notion page, which keeps even an empty field. */
  fields: {
    summary: string;
    slug: string;
    category: string;
    tags: string[];
    front_matter?: Adaptation["front_matter"];
    in_place: boolean;
  } | null;
  /** The last version before it that the owner saw. */
  back_to: number | null;
  check: Check;
  created_at: Instant;
};

/** The draft as one Markdown text. */
export function draftBody(draft: Draft): string {
  return draft.own_text ?? [draft.judgement, ...draft.points.map(({ text }) => text)].join("\n\n");
}
