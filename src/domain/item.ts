import { z } from "zod";
import type { Instant } from "./time.js";

/** One piece of collected text, in the same shape whatever it came from. */
export const collectedItemSchema = z.object({
  id: z.string(),
  /** Two items that share any key are one item. */
  keys: z.array(z.string()).min(1),
  /** What a reader would call its origin: a feed's title, a site, a submolt. */
  source: z.string(),
  url: z.string().nullable(),
  title: z.string(),
  /** Plain text, with blank lines between paragraphs. */
  text: z.string(),
  author: z.string().nullable(),
  published_at: z.iso.datetime().nullable(),
  /** The text is only the opening of what `url` holds. */
  teaser: z.boolean(),
  /** Votes and comments, where the source counts them. */
  reactions: z.number().nullable(),
  /** For a part of a file among the owner's notes: that file, as digests of its folders and its name. */
  note: z.string().nullish(),
  /** False for a stranger's article that the owner has saved among their notes. */
  own: z.boolean().optional(),
  /** For a PDF: where in `text` each page starts, as `src/text/pages.ts` counts. */
  page_starts: z.array(z.int()).nullish(),
  /** For a feed's entry: the key under which its page is known, should the owner send that. */
  page_key: z.string().nullish(),
  /** A line of a hot list. It can lift a story, and is never a source. */
  title_only: z.boolean().optional(),
});
export type CollectedItem = z.infer<typeof collectedItemSchema>;

export type Item = CollectedItem & {
  source_id: number | null;
  status: "raw" | "merged" | "expired";
  /** The owner wrote it. */
  own: boolean;
  /** The owner sent this very item to the desk, so it is always put before the reviewer. */
  handed_over: boolean;
  /** The owner has published it already, so it is never raw. */
  posted: boolean;
  collected_at: Instant;
  expires_at: Instant;
  /** When it was last among the groups put before the reviewer. */
  shortlisted_at: Instant | null;
};

/** An item as triage sees it: `text` is cut to its opening. */
export type InboxItem = Pick<
  Item,
  "id" | "source" | "url" | "title" | "text" | "author" | "published_at" | "reactions" | "own" | "handed_over"
> & {
  title_only?: boolean;
  collected_at?: Instant;
  /** A note that has been on a card. It makes no story again, but may still bear on the news. */
  is_used?: boolean;
};

/** An item as the reviewer, the writer and the checkers see it: whole. */
export type SourceText = Pick<
  Item,
  "id" | "source" | "url" | "title" | "text" | "author" | "teaser" | "own" | "page_starts"
> & {
  /** The desk read it in the owner's notes or logs, which hold others' words and links too. */
  logged?: boolean;
  /** A stranger's article that the owner keeps among their notes. */
  clipped?: boolean;
  /** A file of which nobody has said whether it is the owner's note or a stranger's article. */
  may_be_own?: boolean;
  /** For a note: the day that it is dated, in the owner's zone. */
  day?: string;
  /** The owner has published it before. */
  posted?: boolean;
  /** For the owner's answer: what they were asked. */
  asked?: string;
  /** The owner wants it in the piece, whatever else changes. */
  pinned?: boolean;
  /** One of a big story's further sources, of which a model reads less. */
  minor?: boolean;
  /** An earlier post that is there only because the owner's words may refer to it. */
  referred?: boolean;
};

/** The owner's view, given for the desk to use, as opposed to what it read in their notes and logs. */
export function isTake({ own, handed_over }: Pick<Item, "own" | "handed_over">): boolean {
  return own && handed_over;
}

export function itemOwner(status: Item["status"]): string | null {
  return status === "raw" ? "reviewer" : null;
}
