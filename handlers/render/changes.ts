import type { Choice, MessageOf } from "../../src/domain/message.js";
import { sentences } from "../../src/text/clip.js";
import { bold, folded, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

/** A diff's time grows with the square of its edits. Two texts that need more edits than this are shown whole. */
const MOST_EDITS = 1000;

/** Compares sentences rather than words, which reads better on a phone and works for Chinese too. */
export async function changedSentences(before: string, after: string): Promise<string[]> {
  const { diffArrays } = await import("diff");
  const split = (text: string): string[] =>
    sentences(text)
      .map((sentence) => sentence.trim())
      .filter(Boolean);
  const [old, current] = [split(before), split(after)];
  const rewritten = [
    { added: false, removed: true, value: old },
    { added: true, removed: false, value: current },
  ];
  return (diffArrays(old, current, { maxEditLength: MOST_EDITS }) ?? rewritten)
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((sentence) => `${added ? "➕" : "➖"} ${sentence}`));
}

export async function changesView(
  { topic_id, before, after }: MessageOf<"changes">,
  words: Wording,
): Promise<View> {
  const lines = await changedSentences(before, after);
  return view([
    bold(words.say("changes-heading", { id: String(topic_id) })),
    lines.length > 0 ? folded(view(lines).spans) : words.say("no-changes"),
  ]);
}

export function versionChoices(text: { topic_id: number; platform?: string; version: number }): Choice[] {
  return [
    { label: "changes", request: { type: "changes", ...text } },
    { label: "go-back", request: { type: "undo", ...text } },
  ];
}
