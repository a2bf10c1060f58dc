import type { Brief } from "../../src/domain/assignment.js";
import type { Block } from "../../src/domain/block.js";
import type { Adaptation } from "../../src/domain/publication.js";
import type { Platform } from "../../src/platforms/platform.js";
import { creditsFor } from "./credits.js";
import { withOwnMentionsOnly } from "./mentions.js";

const LINK_ROOM = 150;

export function fitted(platform: Platform, text: Adaptation): Adaptation {
  return platform.format?.(text) ?? text;
}

/** Words with no credits yet, as they would go out on this platform. */
export function finished(
  platform: Platform,
  { credits: _old, ...written }: Adaptation,
  brief: Brief<"adapt">,
): Adaptation {
  const text = withOwnMentionsOnly(fitted(platform, written), brief);
  const credits = creditsFor(text, brief.material, brief.settings);
  return credits ? { ...text, body: text.body + credits, credits } : text;
}

/** The text must leave room for the blog's link, which is not known yet. */
export function faultsOf(
  platform: Platform,
  text: Adaptation,
  { material, settings }: Brief<"adapt">,
): Block[] {
  const room = material.platform.blog_link === "ends" ? "\n\n".padEnd(LINK_ROOM, "x") : "";
  return platform.faults({ ...text, body: text.body + room }, settings);
}
