// The one message that comes with the day's cards, and tells what else the inbox held.
import { z } from "zod";

/** A story that the review did not make a card of, or one that is rising. Its leading items come first. */
export const otherStorySchema = z.object({
  item_ids: z.array(z.string()),
  voices: z.int(),
  /** It matches the owner's focus. */
  is_on_focus: z.boolean(),
  /** How many voices it had on each of the last days, oldest first. */
  trend: z.array(z.int()).optional(),
});
export type OtherStory = z.infer<typeof otherStorySchema>;

/** `text` is a model's sentence that rests on a passage, or else the title of the item at `url`. */
export type BriefingLine = OtherStory & { text: string; source: string; url: string | null };

export type DailyBriefing = {
  lines: BriefingLine[];
  /** How many items in the inbox are on no card and in no line. */
  left_out: number;
};
