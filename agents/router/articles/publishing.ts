import { type Article, toChecked } from "../../../src/domain/article.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { titleFrom } from "../../../src/text/article.js";
import { findFrontMatter } from "../../../src/text/front-matter.js";
import type { OwnersText } from "../../../src/text/owners-text.js";
import { saveDraft, takesNewText } from "../drafts/core-draft.js";
import { hasWordsForReaders, openOwnTopic } from "../drafts/own-text.js";
import { showTopic } from "../topics/showing.js";
import type { Turn } from "../turn.js";
import { asPublished } from "./as-published.js";
import { closeCardsOfNote } from "./from-notes.js";
import { asAdaptation } from "./intake.js";

/** On a page in Notion, what looks like a comment is text that its readers see already. */
function wordsOfPage(article: Article): OwnersText {
  const { text } = toChecked(article);
  const { title, body, summary, slug, category, tags } = asAdaptation(text);
  return { title, body, fields: { summary, slug, category, tags } };
}

/** The owner's article stands as the core draft. Its previews still wait for their tap. */
export function publishArticle(turn: Turn, { article_id }: RequestOf<"publish-article">): void {
  const article = turn.articles.get(article_id);
  if (!article) return;
  const own = article.page_id === null ? asPublished(article) : wordsOfPage(article);
  const { body } = own;
  const title = own.title || titleFrom(body);
  const existing = turn.topics.get(article.topic_id);
  const draft = turn.drafts.get(existing?.id);
  if (article.superseded || (draft && draft.version !== article.draft_version)) {
    turn.answer("out-of-date");
    return;
  }
  // The article is this topic's draft already, and nothing has been fixed since.
  if (existing && (article.is_draft || (article.origin === "draft" && article.page_text === null))) {
    showTopic(turn, { type: "show", topic_id: existing.id });
    return;
  }
  const { text } = toChecked(article);
  const fault = findFrontMatter(text)?.fault;
  if (fault) {
    turn.say("front-matter-unread", { line: String(fault.line) });
    return;
  }
  if (article.page_id === null && !hasWordsForReaders(turn, text)) return;
  // The addresses of a platform's images soon expire, so an article that was read from there is not published
  // as a file.
  const platforms = turn.situation.platforms
    .filter(({ keeps_front_matter }) => !(article.platform && keeps_front_matter))
    .map(({ name }) => name)
    .filter((name) => article.destination?.platforms?.includes(name) ?? true);
  const topic = existing ?? openOwnTopic(turn, title, { platforms, at: article.destination?.at });
  if (!topic || !takesNewText(turn, topic)) return;
  if (body === "") {
    turn.answer("article-empty");
    return;
  }

  turn.cancel(turn.unsettled({ topic_id: topic.id, platform: undefined }));
  turn.articles.put({
    ...article,
    topic_id: topic.id,
    draft_version: (draft?.version ?? 0) + 1,
    is_draft: true,
  });
  const in_place = article.page_id !== null || draft?.fields?.in_place === true;
  const fields = { summary: "", slug: "", category: "", tags: [], ...own.fields, in_place };
  saveDraft(
    turn,
    topic,
    { title, judgement: titleFrom(body) || title, points: [], directions: [] },
    { own_text: body, fields },
  );
  if (article.section_id) closeCardsOfNote(turn, article.section_id, topic);
  const inPlace = turn.publication({ topic_id: topic.id, platform: article.platform });
  if (inPlace?.state === "pending" && article.page_id) {
    turn.move(inPlace, "pointAtOwnersPage", article.page_id, asAdaptation(article.page_text ?? article.text));
  }
  turn.answer("own-draft-taken", { id: String(topic.id) });
}
