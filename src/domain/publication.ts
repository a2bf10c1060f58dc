import { z } from "zod";
import type { Block } from "./block.js";
import { blockSchema } from "./block-schema.js";
import type { Check } from "./check.js";
import type { CoverForm, Drawing } from "./drawing.js";
import type { PhotoPlace } from "./photo.js";
import type { Language } from "./settings.js";
import type { Instant } from "./time.js";
import type { TopicStatus } from "./topic.js";
import type { Key, Label } from "./words.js";

export type Remark = { key: Key; values?: Record<string, string>; by_model?: boolean };

/** `how` tells the owner what to do. `composer` is an address that opens the platform's editor on the text after it. */
export type ByHand = { gets: "text" | "draft"; how: Key; composer?: string };

/** What the Router and the reviewer know of an enabled platform. */
export type PlatformProfile = {
  name: string;
  language: Language;
  /** One line for the reviewer: what belongs there. */
  suits: string;
  /** It takes a whole article, so the owner's own text goes there unchanged. */
  long_form: boolean;
  /** It takes a short post or a thread. All of a topic's are worded in one call. */
  short_post?: boolean;
  /** Only the owner publishes there. They are handed the `text` in the chat, or find a `draft` on the platform. */
  by_hand?: ByHand;
  cover?: CoverForm;
  /** Its articles are worded for it alone, though other platforms share theirs. */
  has_own_form?: boolean;
  /** Its post is a set of picture cards, drawn from the text. */
  has_cards?: boolean;
  /** Its text is a file for a blog's generator, with the article's whole front matter. */
  keeps_front_matter?: boolean;
  /** What taking a post down does to it, where that is not deleting it. */
  take_down?: Key;
  /** A change of setting to offer once a post is out. */
  after_posting?: { line: Key; label: Label; setting: string; value: string };
  /** A search that finds nothing proves that nothing was posted. */
  absence_is_proof: boolean;
  /** A post can be changed where it stands. Otherwise a correction is a new post. */
  edits_in_place: boolean;
  /** The least time between two posts. */
  interval_seconds: number;
  /** `longest_text` is what a post with photos can still hold, where that is less. */
  photos: { most: number; megabytes: number; have_alt_text?: boolean; longest_text?: number };
  /** `gives`: the platform is the blog, whose link others use. `ends`: its posts end with that link. */
  blog_link?: "gives" | "ends";
  /** Where the owner can post by hand instead: a pattern for a post's link, whose first group is the post's id. */
  link_pattern?: string;
  has_login?: boolean;
  /** Likes, comments and replies can be read back. */
  has_responses?: boolean;
  /** The desk can answer a comment there, with at least so much time between two replies. */
  replies?: { interval_seconds: number };
  /** Lines for the preview, on settings that shape the post. Some hold only for text that a model wrote. */
  remarks?: Remark[];
};

/** One platform's exact text. A platform leaves empty the fields that it has no place for. */
export const adaptationSchema = z.object({
  title: z.string(),
  body: z.string().min(1),
  summary: z.string(),
  slug: z.string(),
  category: z.string(),
  tags: z.array(z.string()),
  /** An article's own front matter, for a platform that has a place for it: YAML, or in older records its values. */
  front_matter: z.union([z.string(), z.record(z.string(), z.unknown())]).optional(),
  /** In a text that is a model's, the template tags and HTML tags that the owner wrote, and so meant as tags. */
  owners_tags: z.array(z.string()).optional(),
  /** For the preview only: what an article's front matter has, and this platform has no place for. */
  left_out: z.object({ categories: z.array(z.string()), fields: z.array(z.string()) }).optional(),
  /** The title before it was cut to the platform's limit. */
  whole_title: z.string().optional(),
  /** For a thread: `body` as its posts. The last is empty where the blog's link needs a post of its own. */
  parts: z.array(z.string()).optional(),
  /** For a reply: the platform's ids of the owner's post, and of the comment that it answers. */
  answers: z.object({ root: z.string(), parent: z.string() }).optional(),
  /** The end of `body` that code wrote, to name the sources. */
  credits: z.string().optional(),
  /** The sources that a model's text draws on, where that is not all of its draft's. */
  source_ids: z.array(z.string()).optional(),
  /** For the preview only: what a text in another language says, in the desk's own. */
  gist: z.string(),
  by_model: z.boolean(),
});
export type Adaptation = z.infer<typeof adaptationSchema>;

/** What a sender must not forget if it dies: `slug` before creating, `remote_id` straight after. */
export type Notes = Readonly<Record<string, string>>;

/** What one text's sending left behind on a platform. */
export type Trace = { notes: Notes; url: string | null; last_attempt_at: Instant | null; at: Instant };

export type PublicationState =
  | "pending"
  | "ready"
  | "queued"
  | "sending"
  | "success"
  | "failed"
  | "unknown"
  | "mismatch"
  | "handed"
  | "dropped"
  | "withdrawn";

/** Whether a post is out on the platform, whatever its next text is doing. */
export type PostPresence = "none" | "maybe" | "live";

/** A second post of the same text, which a sender made after it had been given up. */
export type Copy = { remote_id: string; url: string | null; is: "unnamed" | "named" | "down" };

/** One topic on one platform: its text, its state and its post. It changes only through `transitions.ts`. */
export type Publication = Readonly<{
  topic_id: number;
  platform: string;
  state: PublicationState;
  presence: PostPresence;
  /** The owner skipped it while it was being looked for, so it is still looked for but never finished. */
  skipped?: boolean;
  /** A correction was given up after it had left, so the post may say either text. */
  half_corrected?: boolean;
  /** The owner had it sent again while its fate was open. */
  resent?: boolean;
  copies: Copy[];
  /** Rises with each new text. An approval names one version, and is void for any other. */
  version: number;
  text: Adaptation | null;
  /** The owner wrote this text, so no model gets it back to put right. */
  edited: boolean;
  /** The last few texts that the owner saw before this one, newest first. */
  history: { text: Adaptation; edited: boolean }[];
  /** It is ready, and the settings let it go without a tap. */
  auto: boolean;
  /** While a correction is under way: what the post still says. */
  live: Adaptation | null;
  /** For a page that the owner wrote on the platform: what it said when it was read. */
  original: Adaptation | null;
  /** What the post said when it was last read for a correction, or taken down. Its next change starts from that. */
  last_seen?: Adaptation;
  photo_ids: string[];
  /** Where the owner has placed each photo, by its id. The paragraphs that are named belong to this very text. */
  photo_places?: Record<string, PhotoPlace>;
  /** By photo id: its place in the order in which the owner sent the photos, counted from 1. */
  photo_numbers?: Record<string, number>;
  /** The alt text of each photo that the owner has described, by its id. */
  photo_alts?: Record<string, string>;
  /** Its cover and cards, which go ahead of the photos. */
  drawings?: Drawing[];
  /** The topic's photos that this platform cannot carry, counted from 1. */
  photos_left_out: number[];
  /** The text ends with the blog's link, and waits while that is null. */
  blog_link: { url: string | null } | null;
  /** The platform's remarks as the preview showed them. If they change, the approval is void. */
  remarks: Remark[];
  check: Check;
  /** The time that the owner named for it, which an approval keeps unless it names another. */
  planned_at: Instant | null;
  /** When a queued text may leave. */
  due_at: Instant | null;
  /** If the platform's interval or the wait for a link keeps it past `due_at`: when that wait ends, or ended. */
  waits_until: Instant | null;
  /** It was approved long ago or before a pause, and waits for the owner's word once more. */
  held: boolean;
  /** The date that the post bears, fixed at approval so that every attempt writes the same. */
  dated_at: Instant | null;
  /** Counts creating calls. */
  attempts: number;
  /** When the earliest creating call that may have taken effect left. */
  first_attempt_at: Instant | null;
  /** When the latest creating call left. */
  last_attempt_at: Instant | null;
  /** The last creating call was given up on, yet its sender may still be alive. */
  sender_unheard: boolean;
  /** That sender is a process of its own, so the desk's restart does not prove it dead. */
  sender_elsewhere?: boolean;
  /** It came unfinished out of a backup, so only a new tap may send it. */
  restored?: boolean;
  /** The owner was told that the platform cannot be searched, and chose to send again all the same. */
  send_blind: boolean;
  /** Searches since the last creating call. */
  looks: number;
  /** How many of those searches in a row worked and found nothing. */
  absences: number;
  /** The platform asked for no search before this. */
  look_after?: Instant;
  /** Since when the platform has had the post, while its site has yet to show it. */
  building_since?: Instant;
  /** Refusals in a row that waiting may clear. */
  refusals: number;
  /** The owner has tapped Retry on a sending that was blocked. */
  insisted: boolean;
  /** Since when the owner has had the text to post by hand. */
  offered_at: Instant | null;
  notes: Notes;
  /**
   * The traces of texts that it has since replaced or taken down. They are kept because the platform may still remember
   * those posts.
   */
  earlier: Trace[];
  /** Why the last creating call's fate is unknown. */
  last_error: Block | null;
  url: string | null;
  verified: string[];
  /** Its likes and comments when they were last read back, and the ids of the comments that were there. */
  responses?: { likes: number; comments: number; at: Instant; seen?: string[] };
  /** What was put to the owner. */
  problem: Block | null;
  updated_at: Instant;
}>;

const remote = { remote_id: z.string(), url: z.string() };

/** A sender's report. */
export const deliverySchema = z.discriminatedUnion("result", [
  z.object({
    result: z.literal("success"),
    ...remote,
    verified: z.array(z.string()),
    /** What was written, where the owner should get a copy in chat. */
    file: z.object({ name: z.string(), content: z.string() }).optional(),
  }),
  z.object({ result: z.literal("mismatch"), ...remote, verified: z.array(z.string()), error: blockSchema }),
  z.object({ result: z.literal("failed"), error: blockSchema }),
  z.object({ result: z.literal("unknown"), error: blockSchema }),
  /** The post is stored, and its site has yet to show it. */
  z.object({ result: z.literal("building"), ...remote }),
  /** A draft is on the platform, for the owner to publish. */
  z.object({ result: z.literal("handed"), ...remote }),
  /** A thread has parts still to post, and none is in doubt. */
  z.object({ result: z.literal("unfinished") }),
  /** It looked and found nothing. */
  z.object({ result: z.literal("absent") }),
  /** The journal refused `begin`, so nothing was sent. */
  z.object({ result: z.literal("not-sent") }),
]);
export type Delivery = z.infer<typeof deliverySchema>;

export type PublishRecord = {
  topic_id: number;
  platform: string;
  version: number;
  attempt: number;
  result: Delivery["result"] | "withdrawn" | "by-hand";
  text: Adaptation | null;
  remote_id: string | null;
  url: string | null;
  verified: string[];
  error: Block | null;
  /** What was written, for a platform that is a file. */
  file?: { name: string; content: string };
  at: Instant;
};

/** A sender's only way to write the desk's state, bound to its one publication and attempt. */
export type Journal = {
  /** Commits `sending`. On false the approval no longer stands, and nothing may be created or changed. */
  begin(call: "creates" | "changes"): Promise<boolean>;
  /** Commits that this part of a thread is about to leave. On false it must not. */
  beginPart(number: number): Promise<boolean>;
  note(notes: Notes): Promise<void>;
  /** Shows the owner a login code, as a picture. */
  tell(png: Uint8Array): Promise<void>;
};

export function tracesOf({ notes, url, last_attempt_at, updated_at, earlier }: Publication): Trace[] {
  const touched = last_attempt_at !== null || Object.keys(notes).length > 0;
  return touched ? [{ notes, url, last_attempt_at, at: last_attempt_at ?? updated_at }, ...earlier] : earlier;
}

const HASHTAGS = /^(?:[#＃][^\s#＃]+(?: [^\s#＃]+[#＃](?= |$)|[#＃])? *){1,12}$/;

/** Where a short post's closing hashtags begin, with the space before them. They follow a line or a sentence. */
function startOfHashtags(body: string): number {
  const gaps = Array.from(body.matchAll(/(?:(?<=\S) *\n\s*|(?<=[.!?]) |(?<=[。！？]) ?)(?=[#＃])/g));
  const gap = gaps.find(({ 0: space, index }) => HASHTAGS.test(body.slice(index + space.length)));
  return gap?.index ?? body.length;
}

/** Credits end a text, but stand before the hashtags that close a short post. */
export function withCredits(body: string, credits: string, long_form: boolean): string {
  const at = long_form || !credits ? body.length : startOfHashtags(body);
  const hashtags = body.slice(at);
  return body.slice(0, at) + credits + hashtags.replace(/^ *(?=[#＃])/, "\n");
}

/** The credits, unless the owner has changed them or written on below them. */
export function creditsIn({ body, credits }: Adaptation): string {
  if (!credits || !body.includes(credits)) return "";
  const rest = body.slice(body.lastIndexOf(credits) + credits.length);
  return rest === "" || (rest.startsWith("\n") && HASHTAGS.test(rest.trim())) ? credits : "";
}

export function withoutCredits(text: Adaptation): string {
  const credits = creditsIn(text);
  const at = text.body.lastIndexOf(credits);
  return text.body.slice(0, at) + text.body.slice(at + credits.length);
}

/** The text as it leaves. */
export function sentText({ text, blog_link }: Publication): Adaptation | null {
  if (!text) return null;
  const linked = (words: string): string => [words, blog_link?.url].filter(Boolean).join("\n\n");
  const parts = text.parts?.map((part, at, all) => (at === all.length - 1 ? linked(part) : part));
  return { ...text, body: linked(text.body), ...(parts && { parts: parts.filter(Boolean) }) };
}

export function isWanted({ state }: Pick<Publication, "state">): boolean {
  return state !== "dropped" && state !== "withdrawn";
}

/** No post exists or can be on its way, so the text may still change or be dropped. */
export function isUnsent({ state, presence }: Publication): boolean {
  return presence === "none" && state !== "withdrawn";
}

/** The owner has its words to post themselves, and nothing of it is on the platform. */
export function isHandedText({ state, notes }: Publication): boolean {
  return state === "handed" && !notes.remote_id;
}

/** It is approved, and ends with the link of a blog post that is not out yet. */
export function awaitsLink({ state, blog_link }: Publication): boolean {
  return state === "queued" && blog_link?.url === null;
}

/** The platform has the post, and its site has yet to show it. */
export function isBuilding({ state, building_since }: Publication): boolean {
  return state === "unknown" && building_since !== undefined;
}

/** A correction that has not left. */
export function isOpenCorrection({ live, state }: Publication): boolean {
  return live !== null && ["pending", "ready", "queued"].includes(state);
}

/** One platform's success must not close the topic for the others. */
export function statusOfDrafted(publications: readonly Pick<Publication, "state">[]): TopicStatus {
  const wanted = publications.filter(isWanted);
  if (wanted.length === 0) return "shelved";
  return wanted.every(({ state }) => state === "success") ? "published" : "drafted";
}

/** One platform's text, in the exact version that the owner saw. */
export const textRefSchema = z.object({ topic_id: z.int(), platform: z.string(), version: z.int() });
export type TextRef = z.infer<typeof textRefSchema>;

/** Each platform's version, by which a button approves only the texts that were shown with it. */
export function versionsOf(publications: readonly Publication[]): Record<string, number> {
  return Object.fromEntries(publications.map(({ platform, version }) => [platform, version]));
}

/** When a post went out. One that the owner posted by hand had no attempt. */
export function sentAt({ last_attempt_at, updated_at }: Publication): Instant {
  return last_attempt_at ?? updated_at;
}

/** Whether what a preview says of a post's audience lets everybody read it. */
export function isForAll(remarks: Publication["remarks"]): boolean {
  return remarks.every(({ values }) =>
    ["public", "unlisted"].includes(String(values?.visibility ?? "public")),
  );
}
