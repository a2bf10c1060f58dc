import type { Destination } from "../../../src/domain/article.js";
import { draftBody } from "../../../src/domain/draft.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { type Topic, unjudged } from "../../../src/domain/topic.js";
import { titleFrom } from "../../../src/text/article.js";
import { commentsIn } from "../../../src/text/comments.js";
import { readOwnersText } from "../../../src/text/owners-text.js";
import { sayIfSlow } from "../core/assignments.js";
import { askFor } from "../core/questions.js";
import { createTopic, mergeItems, topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { saveDraft, takesNewText } from "./core-draft.js";
import { noteRewording } from "./voice.js";

/** Tells the owner that the comments in their text are left out, and warns of an unclosed one, which hides the rest. */
function nameComments(turn: Turn, text: string): void {
  const comments = commentsIn(text).filter(({ isMore }) => !isMore);
  const unclosed = comments.find(({ isClosed }) => !isClosed);
  if (unclosed)
    turn.say("comment-unclosed", { line: String(text.slice(0, unclosed.start).split("\n").length) });
  else if (comments.length > 0) turn.say("comments-left-out", { count: comments.length });
}

/** Whether anything is left of a text without its comments. The owner is told of the comments, and of an empty text. */
export function hasWordsForReaders(turn: Turn, text: string): boolean {
  nameComments(turn, text);
  if (readOwnersText(text).body !== "") return true;
  turn.answer("article-empty");
  return false;
}

function saveOwnDraft(turn: Turn, topic: Topic, text: string): void {
  const { title, body, fields } = readOwnersText(text);
  // An unreviewed topic bears a stranger's headline, which must not go out as the owner's.
  const fallback = topic.reviewed ? topic.title : titleFrom(body) || topic.title;
  saveDraft(
    turn,
    topic,
    { title: title ?? fallback, judgement: titleFrom(body) || body, points: [], directions: [] },
    { own_text: body, fields: fields && { ...fields, in_place: false } },
  );
  sayIfSlow(
    turn,
    { key: "own-draft-taken", values: { id: String(topic.id) } },
    ["check", "adapt", "proofread"],
    topic.id,
  );
}

export function ownDraft(turn: Turn, { topic_id, text }: RequestOf<"own-draft">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  if (!takesNewText(turn, topic) || !hasWordsForReaders(turn, text)) return;
  turn.cancel(turn.unsettled({ topic_id, platform: undefined }));
  const replaced = turn.drafts.get(topic_id);
  if (replaced?.own_text === null) noteRewording(turn, topic_id, draftBody(replaced), text);
  mergeItems(turn, topic);
  saveOwnDraft(turn, topic, text);
}

export function askForOwnDraft(turn: Turn, { topic_id }: RequestOf<"write-myself">): void {
  if (topicIn(turn, topic_id, ["candidate", "approved"]))
    askFor(turn, { topic_id, expects: "text" }, "ask-own-draft");
}

/** A topic with no sources behind it, for a text of the owner's. */
export function openOwnTopic(
  turn: Turn,
  title: string,
  { platforms, at }: Destination = {},
): Topic | undefined {
  const distribution_targets = platforms ?? turn.situation.platforms.map(({ name }) => name);
  if (distribution_targets.length === 0) {
    turn.answer("no-platforms");
    return undefined;
  }
  return createTopic(
    turn,
    { title: title || "…", merged_source_ids: [], voices: 0, ...unjudged(), platforms: {} },
    { reviewed: false, distribution_targets, planned_at: at },
  );
}

export function ownPost(turn: Turn, { text, platforms, at }: RequestOf<"own-post">): void {
  if (!hasWordsForReaders(turn, text)) return;
  const topic = openOwnTopic(turn, titleFrom(text), { platforms, at });
  if (topic) saveOwnDraft(turn, topic, text);
}
