import { type Block, Blocked } from "../domain/block.js";
import type { Adaptation, Journal, Notes, PlatformProfile } from "../domain/publication.js";
import type { Environment, Settings } from "../domain/settings.js";
import type { Instant } from "../domain/time.js";

/**
 * The platform refused the creating call in one of the ways that it documents, so no post exists.
 * Any other error from `create` leaves the post's fate unknown.
 */
export class Refused extends Blocked {}

/** One approved text on its way to one platform. */
export type Sending = {
  text: Adaptation;
  /** The post's date; the same on every attempt. */
  date: Instant;
  /** Other publications' slugs. The platform may call one free: it lists late, or the file was moved. */
  takenSlugs: readonly string[];
  /** What earlier attempts noted, kept current as this one notes more. */
  notes: Notes;
  note: Journal["note"];
  settings: Settings;
  env: Environment;
  /** The desk's home directory. */
  home: string;
  signal: AbortSignal;
};

/** `created_by` is the latest moment that the platform's own, perhaps rounded, timestamp allows. */
export type Lookalike = { id: string; created_by: Instant };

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
  /** Posts of our account that look like this one. Throws if it cannot look. */
  find(): Promise<Lookalike[]>;
  /** Finishes or repairs the post in place, from whatever state it was left in. */
  complete(id: string): Promise<void>;
  /** Reads the post back and compares it, field by field. */
  verify(id: string): Promise<ReadBack>;
};

export type Platform = {
  name: string;
  /** Undefined while the platform is switched off or not set up. */
  profile(settings: Settings, env: Environment): PlatformProfile | undefined;
  /** Why this text could not be posted, as far as that is known without asking the platform. */
  faults(text: Adaptation, settings: Settings): Block[];
  connect(sending: Sending): Connection;
};
