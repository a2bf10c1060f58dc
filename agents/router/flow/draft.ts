import type { Assignment } from "../../../src/domain/assignment.js";
import { hasPassed } from "../../../src/domain/check.js";
import type { CoreDraft, Draft } from "../../../src/domain/draft.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Materials } from "../../../src/domain/jobs.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import { type Topic, unjudged } from "../../../src/domain/topic.js";
import { titleFrom } from "../../../src/text/article.js";
import { commentsIn } from "../../../src/text/comments.js";
import { readOwnersText } from "../../../src/text/owners-text.js";
import type { Turn } from "../turn.js";
import { awaitText } from "./adapt.js";
import { checkDraft, newCheck } from "./check.js";
import { sourceTexts } from "./items.js";
import type { Stage } from "./stage.js";
import { createTopic, mergeItems, topicIn } from "./topic-records.js";

type WriterMaterial = Materials["write"];

export function writerMaterial(
  turn: Turn,
  topic: Topic,
  returned: WriterMaterial["returned"] = null,
): WriterMaterial {
  return { topic, sources: sourceTexts(turn, topic.merged_source_ids), returned };
}

export function assignWriter(
  turn: Turn,
  topic: Topic,
  returned: WriterMaterial["returned"] = null,
  returns = 0,
): Assignment {
  return turn.assign("writer-core", "write", writerMaterial(turn, topic, returned), {
    subject: { topic_id: topic.id, returns, instruction: returned?.instruction },
  });
}

/** Whether any target could still take a new text. If none could, the owner is told. */
export function takesNewText(turn: Turn, { id, distribution_targets }: Topic): boolean {
  const publications = distribution_targets.map((platform) => turn.publication({ topic_id: id, platform }));
  if (publications.some((publication) => !publication || isUnsent(publication))) return true;
  turn.answer("already-out", { id: String(id) });
  return false;
}

/** Stores a new version, and in the same turn a publication for every target whose text can still change. */
export function saveDraft(
  turn: Turn,
  topic: Topic,
  core: CoreDraft,
  own_text: string | null,
  fields: Draft["fields"] = null,
  check = newCheck(),
): Draft {
  const previous = turn.drafts.get(topic.id);
  const version = (previous?.version ?? 0) + 1;
  const draft = {
    ...core,
    topic_id: topic.id,
    version,
    own_text,
    fields,
    back_to: previous && hasPassed(previous.check) ? previous.version : (previous?.back_to ?? null),
    check,
    created_at: turn.now,
  };
  const drafted = turn.changeTopic(topic, { status: "drafted", title: core.title, returns_at: null });
  for (const platform of topic.distribution_targets) {
    // What the owner has written for one platform is not reworded along with the draft.
    const publication = turn.publication({ topic_id: topic.id, platform });
    if (own_text !== null || !publication?.edited || !isWanted(publication)) {
      awaitText(turn, topic.id, platform);
    }
  }
  checkDraft(turn, drafted, turn.drafts.put(draft));
  return draft;
}

export const writeStage: Stage<"write"> = {
  done(turn, { subject }, core) {
    const topic = turn.topics.get(subject.topic_id);
    if (topic) saveDraft(turn, topic, core, null, null, newCheck(subject.returns, subject.instruction));
  },
};

/** Nothing that the owner wrote is dropped in silence, and a comment that never closes takes the rest of a text along. */
function nameComments(turn: Turn, text: string): void {
  const comments = commentsIn(text).filter(({ isMore }) => !isMore);
  const unclosed = comments.find(({ isClosed }) => !isClosed);
  if (unclosed)
    turn.say("comment-unclosed", { line: String(text.slice(0, unclosed.start).split("\n").length) });
  else if (comments.length > 0) turn.say("comments-left-out", { count: comments.length });
}

/** Tells the owner of the comments that are left out, and of a text that is then empty. */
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
    body,
    fields && { ...fields, in_place: false },
  );
  turn.answer("own-draft-taken", { id: String(topic.id) });
}

export function ownDraft(turn: Turn, { topic_id, text }: IntentOf<"own-draft">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  if (!takesNewText(turn, topic) || !hasWordsForReaders(turn, text)) return;
  turn.cancel(turn.unsettled({ topic_id, platform: undefined }));
  mergeItems(turn, topic);
  saveOwnDraft(turn, topic, text);
}

/** A topic with no sources behind it, for a text of the owner's. */
export function openOwnTopic(turn: Turn, title: string, platforms?: string[]): Topic | undefined {
  const distribution_targets = platforms ?? turn.situation.platforms.map(({ name }) => name);
  if (distribution_targets.length === 0) {
    turn.answer("no-platforms");
    return undefined;
  }
  return createTopic(
    turn,
    { title: title || "…", merged_source_ids: [], voices: 0, ...unjudged(), platforms: {} },
    { reviewed: false, distribution_targets },
  );
}

export function ownPost(turn: Turn, { text, platforms, at }: IntentOf<"own-post">): void {
  if (!hasWordsForReaders(turn, text)) return;
  const topic = openOwnTopic(turn, titleFrom(text), platforms);
  if (topic) saveOwnDraft(turn, { ...topic, planned_at: at ?? null }, text);
}
