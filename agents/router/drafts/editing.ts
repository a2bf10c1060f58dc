import type { Phrase } from "../../../src/domain/message.js";
import {
  isHandedText,
  isOpenCorrection,
  isUnsent,
  isWanted,
  type Publication,
  withoutCredits,
} from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { asEditable } from "../../../src/text/as-article.js";
import { sayIfSlow } from "../core/assignments.js";
import { askFor, expectAnswer } from "../core/questions.js";
import { topicIn } from "../core/topic-records.js";
import { assignPublisher } from "../posts/send.js";
import type { Stage, Turn } from "../turn.js";
import { hasWordsForReaders, ownPost } from "./own-text.js";
import { assignAdapter, awaitText } from "./texts.js";
import { noteRewording } from "./voice.js";

export function editable(turn: Turn, topic_id: number, platform: string): Publication | undefined {
  if (!topicIn(turn, topic_id)) return undefined;
  const publication = turn.publication({ topic_id, platform });
  const values = { id: String(topic_id), platform };
  if (!publication || !isWanted(publication)) {
    turn.answer("not-a-target", values);
  } else if (turn.platform(platform)?.by_hand && ["handed", "success"].includes(publication.state)) {
    turn.answer(isHandedText(publication) ? "handed-already" : "yours-to-change", values);
  } else if (publication.state === "success" && publication.text?.answers) {
    turn.answer("reply-is-out", values);
  } else if (publication.state === "success" && publication.presence === "maybe") {
    turn.answer("take-down-in-doubt", values);
  } else if (isUnsent(publication) || publication.state === "success" || isOpenCorrection(publication)) {
    return publication;
  } else {
    turn.answer("text-frozen", values);
  }
  return undefined;
}

export function needsFollowUp(turn: Turn, { state, platform }: Publication): boolean {
  return state === "success" && !turn.platform(platform)?.edits_in_place;
}

function askForText(turn: Turn, { topic_id, platform }: RequestOf<"edit">): void {
  const publication = editable(turn, topic_id, platform);
  if (!publication) return;
  const about = { topic_id, platform, expects: "text" } as const;
  if (needsFollowUp(turn, publication)) {
    askFor(turn, about, "ask-follow-up");
  } else if (publication.state === "success") {
    // The owner may have changed the post where it stands, so it is read before its text is offered.
    expectAnswer(turn, about);
    turn.cancelWorkOn({ topic_id, platform });
    assignPublisher(turn, publication, "read-post");
    if (turn.tapped) turn.answer("reading-post", { platform });
  } else {
    askFor(turn, about, "ask-text", asEditable(publication.text));
  }
}

function askForCorrection(turn: Turn, { topic_id, platform, last_seen, text }: Publication): void {
  const line = turn.hasModel("publisher") ? "ask-what-to-correct" : "ask-text";
  askFor(turn, { topic_id, platform, expects: "text" }, line, asEditable(last_seen ?? text));
}

export const readPostStage: Stage<"read-post"> = {
  done(turn, { subject }, last_seen) {
    const publication = turn.publication(subject);
    if (!publication) return;
    const isRewritten = last_seen.summary.trim() !== publication.text?.summary.trim();
    if (isRewritten) turn.move(publication, "note", { owners_summary: "yes" });
    askForCorrection(turn, turn.move(publication, "read", last_seen));
  },
  // If the post cannot be read, the stored copy is offered. That is safe, since a correction changes only what differs
  // from the text that it began with.
  stopped(turn, { subject }, block) {
    const publication = turn.publication(subject);
    if (!publication) return true;
    const lines: Phrase[] = [{ key: "post-unread", values: { platform: publication.platform } }];
    turn.post({ kind: "notice", lines, blocks: [block] }, { silent: true });
    askForCorrection(turn, publication);
    return true;
  },
};

/** A correction is checked, previewed and approved like any text. It keeps its post's id, so it cannot create a post. */
export function awaitCorrection(turn: Turn, publication: Publication): Publication {
  turn.cancelWorkOn(publication);
  return turn.move(publication, "awaitCorrection");
}

/** The owner's own words for one platform: in place of its text, as a correction, or as a follow-up that corrects. */
function editText(turn: Turn, { topic_id, platform }: RequestOf<"edit">, text: string): void {
  const publication = editable(turn, topic_id, platform);
  if (!publication) return;
  if (needsFollowUp(turn, publication)) {
    ownPost(turn, { type: "own-post", text: `${text}\n\n${publication.url}`, platforms: [platform] });
    return;
  }
  if (!hasWordsForReaders(turn, text)) return;
  if (publication.text?.by_model) noteRewording(turn, topic_id, withoutCredits(publication.text), text);
  const pending = awaitText(turn, topic_id, platform) ?? awaitCorrection(turn, publication);
  const edited = turn.move(pending, "attribute", { edited: true });
  assignAdapter(turn, edited, { use_model: false, edit: { text, of: pending.text } });
  sayIfSlow(
    turn,
    { key: "edit-taken", values: { id: String(topic_id), platform } },
    ["check", "adapt", "proofread"],
    topic_id,
  );
}

export function edit(turn: Turn, request: RequestOf<"edit">): void {
  if (request.text === undefined) askForText(turn, request);
  else editText(turn, request, request.text);
}
