// A reply is a topic with one text, so it is previewed, approved, journalled and read back as any post is.
import { commentsOf, type PlacedComment } from "../../../src/domain/comment.js";
import type { Phrase } from "../../../src/domain/message.js";
import { isUnsent } from "../../../src/domain/publication.js";
import {
  type Request,
  type RequestOf,
  type RequestType,
  requests,
} from "../../../src/domain/requests/index.js";
import { titleFrom } from "../../../src/text/article.js";
import { clip } from "../../../src/text/clip.js";
import { withoutComments } from "../../../src/text/comments.js";
import { inert } from "../../../src/text/inert.js";
import { askWhichNumber } from "../briefing/lines.js";
import { askFor } from "../core/questions.js";
import { saveDraft } from "../drafts/core-draft.js";
import { edit } from "../drafts/editing.js";
import { hasWordsForReaders, openOwnTopic } from "../drafts/own-text.js";
import type { Turn } from "../turn.js";
import { commentList, publicComment, repliesTo } from "./comments.js";

/** Of the requests that work on a topic, those that make sense for a reply. The rest are for pieces. */
const FOR_REPLIES: readonly RequestType[] = [
  "ask",
  "cannot",
  "publish",
  "choose-time",
  "reschedule",
  "unschedule",
  "edit",
  "undo",
  "override",
  "format-plainly",
  "drop-target",
  "reject",
  "shelve",
  "cancel",
  "retry",
  "retry-post",
  "resend",
  "name-copies",
  "take-down",
];

/** Tells the owner, and gives true, where a request would treat a reply as a piece. */
export function refusesForReply(turn: Turn, request: Request): boolean {
  if (requests[request.type].effect === "look" || FOR_REPLIES.includes(request.type)) return false;
  const topic = "topic_id" in request ? turn.topics.get(request.topic_id) : undefined;
  if (!topic?.answers) return false;
  // No model words a reply, so a wish to change one gets its text to edit.
  if (request.type === "revise" && !turn.agent)
    edit(turn, { type: "edit", topic_id: topic.id, platform: topic.answers.platform });
  else turn.refuse("is-a-reply", { id: String(topic.id) });
  return true;
}

function handOver(turn: Turn, { platform, author, text: said, url }: PlacedComment, text: string): void {
  const values = { platform, name: inert(author ?? ""), said: inert(clip(said, 140)), url: url ?? "" };
  const lines: Phrase[] = [{ key: "reply-by-hand", values }];
  turn.post({ kind: "notice", lines, copy: withoutComments(text).trim() });
}

/** New words for a comment take the place of a reply that has yet to leave, so that it cannot get two by mistake. */
function preview(turn: Turn, comment: PlacedComment, text: string): void {
  const earlier = repliesTo(turn, comment);
  const unsent = earlier.find(({ id }) => turn.publicationsOf(id).every(isUnsent));
  const title = `↩ ${titleFrom(withoutComments(text))}`;
  const topic = unsent ?? openOwnTopic(turn, title, { platforms: [comment.platform] });
  if (!topic) return;
  if (!unsent && earlier[0]) turn.say("answered-before", { id: String(earlier[0].id) });
  turn.cancel(turn.unsettled({ topic_id: topic.id }));
  const draft = { title, judgement: text, points: [], directions: [] };
  saveDraft(turn, { ...topic, answers: comment }, draft, { own_text: text });
}

export function reply(turn: Turn, request: RequestOf<"reply">): void {
  const list = commentList(turn, request.comments_id);
  const comments = commentsOf(list?.posts ?? []);
  if (request.number === undefined && comments.length > 1) {
    const entries = comments.map(({ text }) => text);
    askWhichNumber(turn, "ask-which-comment", entries, { ...request, comments_id: list?.id });
    return;
  }
  const { number = 1, text } = request;
  const comment = publicComment(turn, list, number);
  if (!comment) return;
  const { platform, author } = comment;
  if (text === undefined) {
    const about = { comments_id: list?.id, comment: number, expects: "text" } as const;
    askFor(turn, about, { key: "ask-reply", values: { number, name: inert(author ?? ""), platform } });
  } else if (hasWordsForReaders(turn, text)) {
    if (turn.platform(platform)?.replies) preview(turn, comment, text);
    else handOver(turn, comment, text);
  }
}
