// What a correction's preview has beyond a first text's: what it changes, and the other posts that may need it too.
import type { Choice, Preview } from "../../src/domain/message.js";
import type { Adaptation } from "../../src/domain/publication.js";
import { changedSentences } from "./changes.js";
import type { Wording } from "./wording.js";

/** With more changed sentences than this, the new text is easier to read than a list of them. */
const MOST_LISTED = 8;

/** Empty if the text is a first one, or if so much changes that it must be read whole. */
export async function whatChanges({ live, text }: Preview["publication"], words: Wording): Promise<string[]> {
  if (!live || !text) return [];
  const wordsOf = ({ title, body }: Adaptation): string => `${title}\n${body}`;
  const lines = await changedSentences(wordsOf(live), wordsOf(text));
  if (lines.length > MOST_LISTED) return [];
  return lines.length > 0 ? lines : [words.say("correction-same-words")];
}

function othersOf(previews: readonly Preview[]): NonNullable<Preview["also_wrong"]> {
  return previews.find(({ also_wrong }) => also_wrong)?.also_wrong ?? [];
}

export function otherPostsLine(previews: readonly Preview[], words: Wording): string | false {
  const fixed = othersOf(previews).flatMap(({ platform, in_place }) => (in_place ? [] : platform));
  return fixed.length > 0 && words.say("offer-follow-up", { platforms: fixed.join(",") });
}

/** These stay once the correction is approved, since the other posts are not settled by that. */
export function otherPostsChoices(previews: readonly Preview[]): Choice[][] {
  const corrected = previews.find(({ also_wrong }) => also_wrong)?.publication;
  const instruction = corrected?.check.instruction;
  if (!corrected || !instruction) return [];
  return othersOf(previews).map(({ platform, in_place }) => [
    {
      label: in_place ? "correct-too" : "follow-up",
      values: { platform },
      request: { type: "revise", topic_id: corrected.topic_id, platforms: [platform], instruction },
    },
  ]);
}
