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
export type BriefingLine = OtherStory & {
  text: string;
  source: string;
  url: string | null;
  /** A rising story may have got a card today. */
  topic_id?: number;
};

export type DailyBriefing = {
  lines: BriefingLine[];
  /** The items of the stories that the model was offered, and did not choose. */
  passed_over?: string[];
  /** How many items have come since the last briefing, and are on no card and in no line. */
  left_out: number;
};
