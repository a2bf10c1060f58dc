import { Blocked } from "../../src/domain/block.js";
import { inThread } from "../../src/threads/in-thread.js";
import type * as spans from "./markdown-spans.js";
import type { Span } from "./view.js";

/** Every later message waits behind this one, so its formatting gets little time. */
const SECONDS = 5;

const parsing = inThread<typeof spans>("handlers/render/markdown-spans");

/** Markdown as a chat shows it. A text that is too heavy to parse is shown as it was written. */
export async function markdownSpans(markdown: string): Promise<Span[]> {
  try {
    return await parsing("formatted", [markdown], { seconds: SECONDS, isUrgent: true });
  } catch (error) {
    if (error instanceof Blocked) return [{ text: markdown }];
    throw error;
  }
}
