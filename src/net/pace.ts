import { setTimeout as sleep } from "node:timers/promises";
import { hostOf, isPrivateHost } from "./addresses.js";

/** So many requests to one site go without waiting, and the rest at 120 a minute. */
const BURST = 30;
const GAP_MS = 500;

/** For each site, when its requests so far would have ended at the steady rate. */
const caughtUpAt = new Map<string, number>();

/** Takes a turn at a site, and gives the milliseconds until it comes. The owner's own servers are not paced. */
export function takeTurn(url: URL, now: number): number {
  const host = hostOf(url);
  if (isPrivateHost(host)) return 0;
  for (const [site, time] of caughtUpAt) if (time <= now) caughtUpAt.delete(site);
  const end = (caughtUpAt.get(host) ?? now) + GAP_MS;
  caughtUpAt.set(host, end);
  return Math.max(0, end - BURST * GAP_MS - now);
}

/** Feeds, pages and link checks share one pace for each site. */
export async function waitForTurn(url: URL, signal: AbortSignal): Promise<void> {
  const wait = takeTurn(url, performance.now());
  if (wait > 0) await sleep(wait, undefined, { signal });
}
