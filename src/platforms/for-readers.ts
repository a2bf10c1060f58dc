import type { Adaptation } from "../domain/publication.js";
import { withoutComments } from "../text/comments.js";

/** The text without the owner's comments, for a platform that would show them. */
export function forReaders(text: Adaptation): Adaptation {
  function shown(markdown: string): string {
    const rest = withoutComments(markdown, { dropMore: true });
    return rest === markdown ? markdown : rest.trimEnd();
  }
  return { ...text, title: shown(text.title), body: shown(text.body) };
}
