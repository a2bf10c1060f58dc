import { type Block, Blocked } from "../domain/block.js";
import type { Adaptation, Journal, Notes, Photo, PlatformProfile } from "../domain/publication.js";
import type { Environment, Settings } from "../domain/settings.js";
import type { Instant } from "../domain/time.js";

/**
 * No post came of the creating call: the platform refused it in one of the ways that it documents, or it
 * provably never left. Any other error from `create` leaves the post's fate unknown.
 */
export class Refused extends Blocked {}

/** What it takes to reach a platform at all. */
export type Reach = {
  settings: Settings;
  env: Environment;
  /** The desk's home directory. */
  home: string;
  signal: AbortSignal;
};

/** One approved text on its way to one platform. */
export type Sending = Reach & {
  text: Adaptation;
  photos: Photo[];
  /** For a change in place: what the post said when the change was begun. */
  replaces: Adaptation | null;
  /** The post's date; the same on every attempt. */
  date: Instant;
  /**
   * What earlier attempts noted, kept current as this one notes more. Three names mean something to the Router:
   * it sends nothing else to the platform before `busy_until`, shows `via` as the way that was used, and tells
   * the owner of a live post that is left `half_written`.
   */
  notes: Notes;
  note: Journal["note"];
  /** The notes of the platform's other publications that made a creating call, newest first. */
  others: readonly Notes[];
  /** The owner has tapped Retry on this very sending. */
  insisted: boolean;
  /** Has the model work out a word problem, and gives the number. Throws `Blocked` if it cannot. */
  solve(problem: string): Promise<number>;
};

/** `created_by` is the latest moment that the platform's own, perhaps rounded, timestamp allows. */
export type Lookalike = {
  id: string;
  created_by: Instant;
  /** It has this text's address and title but other words, so only the owner can say whether it is the post. */
  differs?: boolean;
};

export type ReadBack = {
  url: string;
  /** The fields that match what was approved. */
  verified: string[];
  /** What is wrong with the post, if anything. */
  fault: Block | null;
  file?: { name: string; content: string };
};

/** The steps of one publication. Only `create` can make a post; every other step is safe to repeat. */
export type Connection = {
  /** Checks all that can be checked before sending, and throws `Blocked` if the post would fail. */
  prepare(): Promise<void>;
  /** Makes exactly one creating call, never retried, and returns the post's id. */
  create(): Promise<string>;
  /** Posts of our account that look like this one, at least those made `since`. Throws if it cannot look. */
  find(since?: Instant): Promise<Lookalike[]>;
  /** The text as the post has it now, where the owner can change it on the platform. */
  read?(id: string): Promise<Adaptation | undefined>;
  /**
   * Finishes or repairs the post in place, from whatever state it was left in. A `final` block says that this
   * text cannot be put there, and that the attempt wrote nothing.
   */
  complete(id: string): Promise<void>;
  /** Reads the post back and compares it, field by field. */
  verify(id: string): Promise<ReadBack>;
  /** Takes the post down, and returns only once it has read back as gone. */
  withdraw(id: string): Promise<void>;
  close?(): Promise<void>;
};

/** How readers took one post. `replies` leaves out our own, and holds the newest few at most. */
export type Responses = {
  likes: number;
  comments: number;
  replies: { id: string; author: string | null; text: string; url: string | null; at: Instant | null }[];
};

export type Platform = {
  name: string;
  /** Undefined while the platform is switched off or not set up. */
  profile(settings: Settings, env: Environment): PlatformProfile | undefined;
  /** Fits a Markdown text to the platform's fields without rewording it, and leaves the owner's comments out. */
  format?(text: Adaptation): Adaptation;
  /** Why this text could not be posted, as far as that is known without asking the platform. */
  faults(text: Adaptation, settings: Settings): Block[];
  connect(sending: Sending): Connection;
  /** Reads back likes, comments and replies, for each of these posts that still exists. It writes nothing. */
  responses?(reach: Reach, postIds: readonly string[]): Promise<Map<string, Responses>>;
  /** Shows each login code through `tell`, and gives the account's name once the owner is in. */
  login?(reach: Reach, tell: Journal["tell"]): Promise<string>;
};

/** A platform's client would slow the start of every desk, so it is loaded at the connection's first use. */
export function connectLazily(open: () => Promise<Connection>): Connection {
  let opening: Promise<Connection> | undefined;
  const opened = (): Promise<Connection> => {
    opening ??= open();
    return opening;
  };
  return {
    prepare: async () => (await opened()).prepare(),
    create: async () => (await opened()).create(),
    find: async (since) => (await opened()).find(since),
    read: async (id) => (await opened()).read?.(id),
    complete: async (id) => (await opened()).complete(id),
    verify: async (id) => (await opened()).verify(id),
    withdraw: async (id) => (await opened()).withdraw(id),
    close: async () => (await opening)?.close?.(),
  };
}
