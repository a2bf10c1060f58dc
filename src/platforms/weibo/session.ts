import { Blocked } from "../../domain/block.js";
import { clip } from "../../text/clip.js";
import type { Reach } from "../reach.js";
import { openOverCdp } from "./cdp.js";
import { installedBrowsers, isSnap } from "./find-browser.js";
import { openThroughOpenclaw } from "./openclaw.js";
import { openProfile } from "./profile.js";
import { patienceMs, poll, type Tab } from "./tab.js";

/** In the order in which they are tried. */
const WAYS = { cdp: openOverCdp, profile: openProfile, openclaw: openThroughOpenclaw };

export type Session = {
  via: string;
  tab: Tab;
  site: string;
  passport: string;
  patienceMs: number;
  /** The first truthy answer, or undefined once the time is up. */
  until<T>(ask: () => Promise<T>, ms?: number): Promise<T | undefined>;
  /** Never throws, and may be called again. */
  close(): Promise<void>;
};

/** The first line alone: Playwright goes on to log each request's headers, cookies among them. */
export function reasonOf(error: unknown): string {
  const [line = ""] = (error instanceof Error ? error.message : String(error)).split("\n");
  return clip(line, 200);
}

function sessionOf(reach: Reach, via: string, tab: Tab): Session {
  const base = reach.env.WEIBO_BASE_URL?.replace(/\/+$/, "");
  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    reach.signal.removeEventListener("abort", close);
    // A browser that is already gone must not spoil the report of what it did.
    closing ??= tab.close().catch(() => undefined);
    return closing;
  }
  reach.signal.addEventListener("abort", close);
  return {
    via,
    tab,
    site: base || "https://weibo.com",
    passport: base || "https://passport.weibo.com",
    patienceMs: patienceMs(reach),
    until: (ask, ms = patienceMs(reach)) => poll(ask, ms, reach.signal),
    close,
  };
}

/** Opens the first way that works. The choice is made before Weibo is asked anything, and is final. */
export async function openSession(reach: Reach): Promise<Session> {
  const tried: string[] = [];
  for (const [via, open] of Object.entries(WAYS)) {
    reach.signal.throwIfAborted();
    try {
      const tab = await open(reach);
      if (!tab) continue;
      if (!reach.signal.aborted) return sessionOf(reach, via, tab);
      await tab.close();
    } catch (error) {
      if (error instanceof Blocked) throw error;
      tried.push(`${via}: ${reasonOf(error)}`);
    }
  }
  reach.signal.throwIfAborted();
  const snap = installedBrowsers(reach.settings.weibo.browser, reach.env).find(isSnap);
  const values = { tried: tried.join("; ") };
  throw snap
    ? new Blocked("weibo-snap-browser", { ...values, path: snap })
    : new Blocked("weibo-no-browser", values);
}

/** What the window shows, for a block. The block matters more, so a picture that fails is left out. */
export async function screenshotOf({ tab }: Session): Promise<{ screenshot?: string }> {
  try {
    return { screenshot: Buffer.from(await tab.screenshot()).toString("base64") };
  } catch {
    return {};
  }
}

/** For steps that are safe to repeat: whatever the browser or the network threw is worth another try. */
export function asBlocked(error: unknown): Blocked {
  if (error instanceof Blocked) return error;
  return new Blocked("weibo-unreachable", { reason: reasonOf(error) }, { transient: true });
}
