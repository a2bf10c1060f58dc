import { type Draft, draftBody } from "../../../src/domain/draft.js";
import type { MessageOf } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sentencesBeyond } from "../../../src/text/clip.js";
import { lengthOf } from "../../../src/text/length.js";
import { sourceLines } from "../core/items.js";
import { noteNumbersSeen } from "../core/previews.js";
import type { Turn } from "../turn.js";
import { languageOfPiece } from "./brief.js";
import { wordsOfDraft } from "./check-requests.js";

function longPart(turn: Turn, topic: Topic, draft: Draft): MessageOf<"draft">["long"] {
  if (!draft.article) return undefined;
  const language = languageOfPiece(turn, topic);
  const earlier = draft.back_to ? turn.read("draft", topic.id, draft.back_to) : null;
  const [was = "", is = ""] = [earlier?.article ? earlier : draft, draft].map(
    (one) => `${one.title}\n${draftBody(one)}`,
  );
  return {
    size: { length: lengthOf(draft.article.body, language), language },
    asked: topic.brief?.length,
    added: sentencesBeyond(is, was),
    removed: sentencesBeyond(was, is),
  };
}

function messageOf(turn: Turn, topic: Topic, { texts: _texts, ...draft }: Draft): MessageOf<"draft"> {
  return { kind: "draft", draft, sources: sourceLines(turn, topic), long: longPart(turn, topic, draft) };
}

/** Shows the writer's draft. The message is silent unless the draft waits for the owner, since previews will follow. */
export function showDraft(turn: Turn, topic: Topic, unseen: Draft): void {
  if (unseen.own_text !== null) return;
  const draft = turn.drafts.put({ ...unseen, is_unseen: false });
  if (draft.awaits_owner) noteNumbersSeen(turn, topic.id, draft.check.rows, wordsOfDraft(draft));
  const about = { topic_id: topic.id, draft: draft.version };
  turn.post(messageOf(turn, topic, draft), { silent: !draft.awaits_owner, card: `draft:${topic.id}`, about });
}

/** Shows a long draft's whole text in the chat, where the owner can quote a sentence of it. */
export function readDraft(turn: Turn, { topic_id, version }: RequestOf<"read-draft">): void {
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const message = topic && draft?.version === version ? messageOf(turn, topic, draft) : undefined;
  if (!message?.long) {
    turn.answer("out-of-date");
    return;
  }
  const placing = { silent: true, card: `reading:${topic_id}`, about: { topic_id, draft: version } };
  turn.post({ ...message, long: { ...message.long, in_chat: true } }, placing);
}
