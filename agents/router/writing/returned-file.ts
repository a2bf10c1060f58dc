// A long text goes to the owner as a file, and comes back edited.
import type { Manuscript } from "../../../src/domain/article.js";
import { newCheck } from "../../../src/domain/check.js";
import { DRAFT_FILE, type Draft, draftBody, numberOf } from "../../../src/domain/draft.js";
import type { About } from "../../../src/domain/talk.js";
import type { Topic } from "../../../src/domain/topic.js";
import { clip, sentencesBeyond } from "../../../src/text/clip.js";
import { pointsDrawnOn } from "../../../src/text/drawn-on.js";
import { readOwnersText } from "../../../src/text/owners-text.js";
import { itemsOf } from "../core/items.js";
import { changeBrief } from "../drafts/brief.js";
import { NO_RETURNS } from "../drafts/check-requests.js";
import { coreOf, saveDraft, stopWriting, takesNewText } from "../drafts/core-draft.js";
import { edit } from "../drafts/editing.js";
import { hasWordsForReaders, ownDraft } from "../drafts/own-text.js";
import { noteRewording } from "../drafts/voice.js";
import type { Turn } from "../turn.js";
import { dropWishesOf, revisionsUnderWay } from "./waiting.js";

const TEXT_FILE = /^copydesk-(?<topic>\d+)(?:-(?<platform>[a-z]+))?/;

/**
 * Saves the owner's edit of a long draft. It stays the writer's piece, which can be revised further, and the
 * sentences that the owner wrote count as their material.
 */
function takeEditedDraft(turn: Turn, found: Topic, draft: Draft, text: string): void {
  const { article } = draft;
  if (!article || !takesNewText(turn, found) || !hasWordsForReaders(turn, text)) return;
  const { title: written, body, fields } = readOwnersText(text);
  const title = written ?? draft.title;
  const { summary, slug, category, tags = [] } = fields ?? {};
  if (title === draft.title && body === article.body && !fields) {
    turn.say("file-unchanged", { id: String(found.id), number: numberOf(draft) });
    return;
  }
  noteRewording(turn, found.id, article.body, body);
  // The file may have been made from any version, so only sentences that no version has are the owner's.
  const allVersions = turn.read("drafts_of", found.id).map(draftBody).join("\n");
  const own_sentences = [...(found.brief?.own_sentences ?? []), ...sentencesBeyond(body, allVersions)];
  const [dropped] = dropWishesOf(turn, found.id, revisionsUnderWay(turn, found.id));
  if (dropped) turn.say("wish-overtaken", { wish: clip(dropped, 80) });
  const topic = changeBrief(turn, found, { own_sentences, ...(title !== draft.title && { title }) });
  const edited = {
    body,
    summary: summary || article.summary,
    slug: slug || article.slug,
    category: category || article.category,
    tags: tags.length > 0 ? tags : article.tags,
    missing: "",
  };
  const points = pointsDrawnOn(draft.points, itemsOf(turn, topic), article.body, body);
  const core = { ...coreOf(draft), title, points, article: edited };
  stopWriting(turn, topic.id);
  // No model judges the owner's own sentences, and the others keep their verdicts.
  saveDraft(turn, topic, core, {
    awaits_owner: true,
    check: newCheck(NO_RETURNS),
    judged: { ...draft, ...core },
  });
}

/**
 * Takes a file as an edit if its name, or the message that it replies to, shows it to be one of the desk's texts.
 * Returns whether it did.
 */
export function takeReturnedFile(turn: Turn, { name, text }: Manuscript, about: About = {}): boolean {
  const named = (DRAFT_FILE.exec(name) ?? TEXT_FILE.exec(name))?.groups ?? {};
  const isReply = about.draft !== undefined || about.expects === "text";
  const topic = turn.topics.get(named.topic ? Number(named.topic) : isReply ? about.topic_id : undefined);
  if (!topic) return false;
  const platform = turn.publication({
    topic_id: topic.id,
    platform: named.topic ? named.platform : about.platform,
  })?.platform;
  const draft = turn.drafts.get(topic.id);
  if (platform) {
    edit(turn, { type: "edit", topic_id: topic.id, platform, text });
  } else if (!draft?.article) {
    ownDraft(turn, { type: "own-draft", topic_id: topic.id, text });
  } else {
    const values = { id: String(topic.id), sent: Number(named.number), number: numberOf(draft) };
    if (named.number && values.sent !== values.number) turn.say("file-of-older-version", values);
    takeEditedDraft(turn, topic, draft, text);
  }
  return true;
}
