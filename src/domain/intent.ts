import type { Amendment } from "./amendment.js";
import type { Manuscript } from "./article.js";
import type { Block } from "./block.js";
import type { Photo } from "./publication.js";
import type { Instant } from "./time.js";
import type { RejectKind } from "./topic.js";
import type { Utterance, Wish } from "./wish.js";
import type { Key } from "./words.js";

/** What a message in the chat is about, so that a reply to it can be understood. */
export type About = {
  topic_id?: number;
  platform?: string;
  assignment_id?: number;
  /** The message asked for this. */
  expects?: "text" | "post-link" | "address" | "article" | "take";
  /** It asked when these versions of the topic's texts should go out. */
  timing?: Record<string, number>;
  /** One of the questions that a new owner is asked. */
  first_step?: "focus" | "positioning" | "style" | "sources";
};

/** One platform's text, in the exact version that the owner saw. */
export type TextRef = { topic_id: number; platform: string; version: number };

export type Forward = { from: string; url: string | null };

export type Heard = Utterance & { about?: About };

/** What may come with a request to write. */
export type Plan = { take?: string; platforms?: string[]; at?: Instant };

/** Something that the owner wants. Every button and command, in either chat, becomes one of these. */
export type Intent =
  /** A line that a handler could not translate. The reply goes through the outbox like any other. */
  | { type: "unclear"; complaint: { key: Key; values?: Record<string, string | number> }; block?: Block }
  /** The owner saved one of the home's files with a mistake in it. */
  | { type: "file-mistake"; block: Block }
  | { type: "help" }
  /** With `after`, the question that follows that one. */
  | { type: "start"; after?: About["first_step"] }
  | { type: "doctor" }
  /** The chat was out of reach for a while. The owner did not send this. */
  | { type: "after-outage" }
  | { type: "status" }
  | { type: "digest" }
  | { type: "memory" }
  | { type: "retrospective"; days: number }
  | { type: "answer-proposal"; id: number; answer: "accepted" | "refused" | "undone" }
  | { type: "show-taste" }
  | { type: "reset-taste" }
  | { type: "add-source"; address: string }
  | { type: "import-opml"; opml_base64: string }
  | { type: "list-sources" }
  | { type: "set-source"; source_id: number; state: "active" | "paused" | "removed" }
  /** Takes back all that a removed source of the owner's material gave. */
  | { type: "clear-source"; source_id: number }
  | { type: "collect" }
  | { type: "review"; again?: boolean; without_model?: boolean }
  | { type: "try-examples" }
  /**
   * `literal`: to be kept or used as it stands, not read as a request. `when`: all of it names this time.
   * `as_note`: it came with /note, so its links are only kept.
   */
  | ({ type: "message"; forward?: Forward; literal?: boolean; as_note?: boolean; when?: Instant } & Heard)
  | { type: "wishes"; wishes: Wish[]; message: Utterance }
  /** A tap on one of a question's buttons; without `intent`, on Never mind. */
  | { type: "answer"; question_id: number; intent?: Intent }
  | { type: "several"; intents: Intent[] }
  | { type: "confirm"; intent: Intent }
  | { type: "offer-publish"; topic_id: number; platforms: string[]; at?: Instant; now: boolean }
  | { type: "offer-retry"; topic_id: number; platform?: string }
  | { type: "offer-follow"; address?: string }
  | { type: "offer-forget"; words: string }
  /** With `confirmed`, the owner has chosen between that item and all of its file. */
  | { type: "forget-note"; item_id: string; confirmed?: "section" | "file" }
  | { type: "erase-writing"; topic_id: number }
  | { type: "read-links"; links: string[] }
  | { type: "set"; key: string; value: string; confirm?: boolean }
  | { type: "amend"; amendment: Amendment }
  | ({ type: "write"; topic_id: number } & Plan)
  | ({ type: "write-about"; links: string[]; item_ids?: string[] } & Plan)
  | { type: "revise"; topic_id: number; platforms: string[]; instruction: string }
  | { type: "set-targets"; topic_id: number; platforms: string[] }
  | { type: "unschedule"; topic_id: number; platforms: string[] }
  | { type: "cancel"; topic_id?: number }
  /** With nothing named, the article that is at hand. */
  | {
      type: "check";
      manuscript?: Manuscript;
      text?: string;
      address?: string;
      topic_id?: number;
      article_id?: number;
      offline?: boolean;
    }
  | { type: "upload"; manuscript: Manuscript; caption?: Intent }
  | { type: "apply-fixes"; article_id: number }
  | { type: "publish-article"; article_id: number }
  /** Each is about the core draft, or with `platform`, about that platform's text. */
  | { type: "override"; topic_id: number; platform?: string; version: number }
  | { type: "show-changes"; topic_id: number; platform?: string; version?: number }
  | { type: "go-back"; topic_id: number; platform?: string; version?: number }
  | { type: "why"; topic_id: number }
  | { type: "why-not"; terms: string[] }
  | { type: "search"; terms: string[] }
  | { type: "search-site"; kind: string; terms: string[] }
  | { type: "cost"; days: number }
  | { type: "list-topics" }
  | { type: "show-topic"; topic_id: number }
  | { type: "show-sources"; topic_id: number }
  | { type: "approve"; topic_id: number; take?: string; without_take?: boolean }
  | { type: "reject"; topic_id: number; reason?: string }
  | { type: "give-reason"; topic_id: number; kind: RejectKind }
  | { type: "later"; topic_id: number }
  | { type: "shelve"; topic_id: number }
  | { type: "set-target"; topic_id: number; platform: string; wanted: boolean; version?: number }
  | { type: "own-draft"; topic_id: number; text: string }
  | { type: "own-post"; text: string; platforms?: string[]; at?: Instant }
  | { type: "ask-text"; topic_id: number; platform: string }
  | { type: "edit-text"; topic_id: number; platform: string; text: string }
  | { type: "photo"; about?: About; photo: { type: Photo["type"]; base64: string } }
  | { type: "remove-photos"; topic_id: number }
  | { type: "format-plainly"; topic_id: number; platform: string }
  /** Without `versions`, whatever is ready: that is what a typed `/publish` means. */
  | {
      type: "publish";
      topic_id: number;
      versions?: Record<string, number>;
      platforms?: string[];
      at?: Instant;
      /** Even what has a later time set. */
      now?: boolean;
      repeat?: boolean;
    }
  | { type: "choose-time"; topic_id: number; versions: Record<string, number> }
  | { type: "send-now"; posts: TextRef[]; without_link?: boolean }
  | { type: "unqueue"; posts: TextRef[] }
  | { type: "pause"; until?: Instant; unread?: boolean }
  | { type: "unpause" }
  | { type: "login"; platform?: string }
  | { type: "posted-by-hand"; topic_id: number; platform: string }
  | { type: "withdraw"; topic_id: number; platform: string; version?: number; confirmed?: boolean }
  | { type: "never-mind" }
  | { type: "retry"; topic_id: number; platform?: string }
  | { type: "retry-post"; topic_id: number; platform: string; attempts: number; adopt?: boolean }
  | { type: "resend"; topic_id: number; platform: string; attempts: number }
  | { type: "resume"; assignment_id: number; round: number; model?: string }
  | { type: "give-up"; assignment_id: number };

export type IntentOf<T extends Intent["type"]> = Extract<Intent, { type: T }>;
