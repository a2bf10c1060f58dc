import type { Voice } from "../domain/voice.js";
import { withinTokens } from "../text/clip.js";

const POSTS_SHOWN = 3;

/** How the owner writes, for a prompt. The examples are unbroken stretches, since an excerpt has no rhythm. */
export function voiceMaterial(voice: Voice | undefined, tokens: number): object {
  const posts = voice?.posts.slice(0, POSTS_SHOWN) ?? [];
  if (!voice?.description && posts.length === 0) return {};
  const examples = posts.map(({ text }) => withinTokens(text, Math.floor(tokens / posts.length)));
  return { owners_voice: { description: voice?.description || undefined, examples_never_to_copy: examples } };
}
