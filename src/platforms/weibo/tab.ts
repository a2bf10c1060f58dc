import { setTimeout as sleep } from "node:timers/promises";
import type { Photo } from "../../domain/photo.js";
import type { Reach } from "../reach.js";

/** The first visible element that matches `css` and, where given, reads exactly one of `labels`. */
export type Target = { css: string; labels?: string[] };

export type Reply = { status: number; body: string };

/** One tab of some browser: all that the ways of reaching Weibo have in common. */
export type Tab = {
  /** The owner can see the window, and so can answer a human check in it. */
  isOnScreen: boolean;
  /** `submit` cannot stop this browser from repeating a request whose connection broke. */
  mayRepeatRequests: boolean;
  goto(url: string): Promise<void>;
  /** The value of a JavaScript expression. A post's text never goes in here. */
  evaluate(expression: string): Promise<unknown>;
  click(target: Target): Promise<void>;
  /** Replaces a box's text through real input events. */
  fill(target: Target, text: string): Promise<void>;
  attach(input: Target, photos: Photo[]): Promise<void>;
  /** Clicks once, and gives the reply to the request that the page then makes to `path`. */
  submit(button: Target, path: string): Promise<Reply>;
  /** A JPEG of the window, or a PNG of one element. */
  screenshot(element?: Target): Promise<Uint8Array>;
  close(): Promise<void>;
};

const ANSWER_SECONDS = 45;
const POLL_MS = 100;

export function patienceMs({ settings }: Reach): number {
  return (settings.waits.answer_seconds ?? ANSWER_SECONDS) * 1000;
}

/** The first truthy answer, or undefined once the time is up. */
export async function poll<T>(
  ask: () => Promise<T>,
  ms: number,
  signal: AbortSignal,
): Promise<T | undefined> {
  const deadline = Date.now() + ms;
  do {
    const answer = await ask();
    if (answer) return answer;
    await sleep(POLL_MS, undefined, { signal });
  } while (Date.now() < deadline);
  return undefined;
}

export function fileName({ type }: Photo, index: number): string {
  return `photo-${index + 1}.${type.replace("image/", "")}`;
}
