import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import type { Block } from "../../src/domain/block.js";
import { type Adaptation, withCredits } from "../../src/domain/publication.js";
import { MOST_PARTS } from "../../src/domain/thread.js";
import type { Platform } from "../../src/platforms/platform.js";
import { divide, type Measure } from "../../src/text/thread.js";
import { creditsFor } from "./credits.js";
import { withOwnMentionsOnly } from "./mentions.js";

const LINK_ROOM = 150;
/** Stands in for the blog's link. Any link will do, since platforms with threads give all links the same length. */
const SOME_LINK = "https://example.com/".padEnd(60, "x");

/**
 * What it takes to make one platform's text. `measure` tells how much one post holds, on a platform that has threads.
 */
export type Adapting = { platform: Platform; brief: Brief<"adapt">; measure?: Measure };

export async function adaptingFor(
  platform: Platform,
  brief: Brief<"adapt">,
  { env, home, signal }: Workplace,
): Promise<Adapting> {
  return {
    platform,
    brief,
    measure: await platform.measure?.({ settings: brief.settings, env, home, signal }),
  };
}

/**
 * Divides a text into a thread's posts where one post is too small. The last keeps room for the blog's link, which is
 * not known yet.
 */
function withParts({ brief, measure }: Adapting, { parts: _old, ...text }: Adaptation): Adaptation {
  if (!measure) return text;
  const hasLink = brief.material.platform.blog_link === "ends";
  const parts = divide(hasLink ? `${text.body}\n\n${SOME_LINK}` : text.body, measure, MOST_PARTS);
  return parts.length > 1
    ? { ...text, parts: parts.map((part) => part.replace(SOME_LINK, "").trim()) }
    : text;
}

/** Puts a text into the platform's format and divides it into posts, without adding credits. */
export function fitted(adapting: Adapting, text: Adaptation): Adaptation {
  return withParts(adapting, adapting.platform.format?.(text) ?? text);
}

/** Like `fitted`, but it also breaks up mentions that the owner did not write, and adds the credits. */
export function finished(
  adapting: Adapting,
  { credits: _old, whole_title, ...written }: Adaptation,
): Adaptation {
  const { platform, brief } = adapting;
  const isStillCut = whole_title?.startsWith(written.title.replace(/…$/, ""));
  const whole = { ...written, title: isStillCut && whole_title ? whole_title : written.title };
  const text = withOwnMentionsOnly(platform.format?.(whole) ?? whole, brief);
  const credits = creditsFor(text, brief.material, brief.settings);
  const body = withCredits(text.body, credits, brief.material.platform.long_form);
  return withParts(adapting, credits ? { ...text, body, credits } : text);
}

export function faultsOf({ platform, brief, measure }: Adapting, text: Adaptation): Block[] {
  if ((text.parts?.length ?? 1) > MOST_PARTS) {
    return [{ code: "thread-too-long", values: { platform: platform.name, most: String(MOST_PARTS) } }];
  }
  const needsRoom = brief.material.platform.blog_link === "ends" && !measure;
  return platform.faults(
    { ...text, body: text.body + (needsRoom ? "\n\n".padEnd(LINK_ROOM, "x") : "") },
    brief.settings,
  );
}
