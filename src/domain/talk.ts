import { z } from "zod";
import type { Answer } from "./answer.js";
import type { Reception } from "./comment.js";
import type { DailyBriefing } from "./daily-briefing.js";
import type { Instant } from "./time.js";
import type { Exchange } from "./wish.js";

/** What a message in the chat is about, so that a reply to it can be understood. */
export const aboutSchema = z.object({
  topic_id: z.int().optional(),
  platform: z.string().optional(),
  assignment_id: z.int().optional(),
  /** It is the editor's answer in this row of the talk. */
  answer_id: z.int().optional(),
  /** It is the briefing in this row of the talk. */
  briefing_id: z.int().optional(),
  /** It lists the comments in this row of the talk, or asks for a reply to the one with that number. */
  comments_id: z.int().optional(),
  comment: z.int().optional(),
  /** It is the transcript in this row of the talk. */
  transcript_id: z.int().optional(),
  /** It shows what was read in a file, which is now this item. */
  item_id: z.string().optional(),
  /** It is this version of the topic's core draft. */
  draft: z.int().optional(),
  /** It shows covers, so a photo in reply takes their place. */
  is_cover: z.boolean().optional(),
  /** The message asked for this. */
  expects: z
    .enum(["text", "post-link", "address", "article", "take", "material", "answers", "voice", "correction"])
    .optional(),
  /** It asked when these versions of the topic's texts should go out. */
  timing: z.record(z.string(), z.int()).optional(),
  /** One of the questions that a new owner is asked. */
  first_step: z.enum(["focus", "positioning", "style", "sources"]).optional(),
});
export type About = z.infer<typeof aboutSchema>;

export const attachmentKinds = ["audio", "picture", "document"] as const;
export type AttachmentKind = (typeof attachmentKinds)[number];

export type Forward = { from: string; url: string | null };

/** The words that the owner selected in the message that they reply to. They are material, and never a request. */
export const quoteSchema = z.object({ words: z.string(), is_of_draft: z.boolean() });
export type Quote = z.infer<typeof quoteSchema>;

/** What the owner typed, without anything forwarded or quoted. */
export type Utterance = {
  text: string;
  links: string[];
  /** For when it turns out to be a text of their own. No routing call sees it. */
  with_quotations?: string;
  /** No routing call sees this either. */
  quote?: Quote;
  /** It was heard in a voice note, so it is not the owner's word for anything that needs consent. */
  spoken?: boolean;
  /** It is the caption of a file that could not be read. */
  lacks_file?: boolean;
  /** It is the caption of photos for a post, which have these numbers there. */
  photos?: number[];
  /** It replies to this briefing. */
  briefing_id?: number;
  /** It replies to this list of comments. */
  comments_id?: number;
  /** It answers one of the questions that a new owner is asked. */
  introduces?: boolean;
  /** How many model calls it took to read. */
  calls?: number;
};

/** Who spoke, where several people own the desk. Null stands for anyone. */
export type Speaker = string | null;

/** A message on its way to being understood. `entry_id` names its row in the talk. */
export type Heard = Utterance & { about?: About; speaker?: Speaker; entry_id?: number };

/** What may come with a request to write. */
export type Aim = {
  take?: string;
  platforms?: string[];
  at?: Instant;
  length?: number;
  is_long?: boolean;
  skips_outline?: boolean;
  /** Their words on readers, tone and form. */
  wish?: string;
};

/**
 * One row of the conversation. The desk's side is kept as labels. Only an answer is kept in its own words, for the
 * editor's next one, and no routing call sees it.
 */
export type TalkEntry = { id: number; at: Instant; speaker: Speaker } & (
  | ({ kind: "said" } & Exchange)
  /** A typed line has its place in the chat, and digests by which an edit of it finds what was made of it. */
  | { kind: "did"; request: string; typed?: { position: number; digest: string; keys: string[] } }
  /** `keys` has one key for each version of the transcript's words. */
  | {
      kind: "transcript";
      text: string;
      about?: About;
      keys: string[];
      is_unused?: boolean;
      has_remarks?: boolean;
    }
  /** Material that "this" can mean. `run_id` is the piece that it is for. */
  | {
      kind: "brought";
      item_id?: string;
      link?: string;
      article_id?: number;
      run_id?: number;
      file?: AttachmentKind;
    }
  | ({ kind: "briefing" } & DailyBriefing)
  | { kind: "comments"; posts: Reception[] }
  | { kind: "told"; message: string; topic_id?: number }
  /** `view` is the owner's own, where no topic is there yet to keep it. */
  | { kind: "answered"; question: string; topic_id?: number; view?: string; answer: Answer }
  /** Cards or a list, in the order in which the owner saw them. */
  | { kind: "listed"; topic_ids: number[] }
);

export type TalkEntryOf<Kind extends TalkEntry["kind"]> = Extract<TalkEntry, { kind: Kind }>;

export function isSameSpeaker(one: Speaker, other: Speaker): boolean {
  return one === null || other === null || one === other;
}
