import {
  type Article,
  LONGEST_ARTICLE,
  type Manuscript,
  tableOf,
  toChecked,
  withPlainLineEnds,
} from "../../../src/domain/article.js";
import { draftBody } from "../../../src/domain/draft.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Adaptation } from "../../../src/domain/publication.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import { titleFrom } from "../../../src/text/article.js";
import { findFrontMatter, readFrontMatter } from "../../../src/text/front-matter.js";
import { type OwnersText, readOwnersText } from "../../../src/text/owners-text.js";
import type { Turn } from "../turn.js";
import { asArticle } from "./check.js";
import { hasWordsForReaders, openOwnTopic, saveDraft, takesNewText } from "./draft.js";
import { confirmHandOver } from "./hand-over.js";
import { startCheck } from "./proofreading.js";
import { expectAnswer } from "./questions.js";
import type { Stage } from "./stage.js";
import { topicIn } from "./topic-records.js";

/** For this long, a file or a paste is what "this article" means. */
const AT_HAND = 30 * MINUTE;

export function pasted(text: string): Manuscript {
  return {
    name: `${textOf(text).title}.md`,
    text,
    origin: "paste",
    path: null,
    url: null,
    page_id: null,
  };
}

export function keepArticle(turn: Turn, manuscript: Manuscript, more: Partial<Article> = {}): Article {
  const id = turn.nextId("article");
  turn.facts.article_at_hand = { id, at: turn.now };
  const unchecked = {
    stage: "kept",
    superseded: false,
    is_draft: false,
    results: {},
    second_looks: {},
    created_at: turn.now,
  } as const;
  return turn.articles.put({
    topic_id: null,
    draft_version: null,
    page_text: null,
    offline: false,
    ...manuscript,
    ...more,
    ...unchecked,
    id,
  });
}

/** Words that come right after a file are about it, and no article of their own. */
export function hasFreshUpload(turn: Turn): boolean {
  const kept = turn.facts.article_at_hand;
  const article = turn.articles.get(kept?.id);
  return (
    article?.origin === "file" && article.stage === "kept" && after(article.created_at, 5 * MINUTE) > turn.now
  );
}

function checkManuscript(turn: Turn, manuscript: Manuscript, more: Partial<Article> = {}): void {
  if (manuscript.text.length > LONGEST_ARTICLE) turn.say("article-too-long", { most: LONGEST_ARTICLE });
  else if (manuscript.text.trim() === "") turn.say("article-empty");
  else startCheck(turn, keepArticle(turn, manuscript, more));
}

/** Its long-form text where there is one, since that is what a reader would meet. */
function checkTopic(turn: Turn, topic_id: number): void {
  const draft = turn.drafts.get(topic_id);
  if (!topicIn(turn, topic_id)) return;
  if (!draft) {
    turn.say("not-written-yet", { id: String(topic_id) });
    return;
  }
  const longForm = turn
    .publicationsOf(topic_id)
    .find(({ platform, text }) => text && turn.platform(platform)?.long_form)?.text;
  const text = longForm ? asArticle(longForm) : `# ${draft.title}\n\n${draftBody(draft)}`;
  checkManuscript(turn, { ...pasted(text), origin: "draft" }, { topic_id, draft_version: draft.version });
}

/** The file, paste or link that came last. */
function checkWhatIsAtHand(turn: Turn): void {
  const { article_at_hand: kept, last_link } = turn.facts;
  const article = kept && after(kept.at, AT_HAND) > turn.now ? turn.articles.get(kept.id) : undefined;
  const link = last_link && after(last_link.at, AT_HAND) > turn.now ? last_link.url : undefined;
  if (link && (!article || (last_link?.at ?? "") > (kept?.at ?? ""))) {
    checkArticle(turn, { type: "check", address: link });
  } else if (article) {
    checkArticle(turn, { type: "check", article_id: article.id });
  } else {
    expectAnswer(turn, { expects: "article" });
    const drafted = turn.topics
      .all()
      .filter(({ status }) => status === "drafted")
      .slice(-4);
    const choices = drafted.map(({ id, title }) => ({
      label: "topic",
      values: { id: String(id), title: titleFrom(title).slice(0, 24).toWellFormed() },
      intent: { type: "check", topic_id: id } as const,
    }));
    turn.say("ask-article", {}, choices);
  }
}

export function checkArticle(
  turn: Turn,
  { manuscript, text, address, topic_id, article_id, offline = false }: IntentOf<"check">,
): void {
  const stored = turn.articles.get(article_id);
  if (manuscript) checkManuscript(turn, manuscript, { offline });
  else if (text) checkManuscript(turn, pasted(text));
  else if (address) turn.assign("collector-page", "read-article", { address });
  else if (topic_id !== undefined) checkTopic(turn, topic_id);
  else if (!stored) checkWhatIsAtHand(turn);
  else if (stored.stage === "checking" || stored.stage === "second-look") turn.answer("check-under-way");
  else if (stored.stage === "kept") checkManuscript(turn, stored, stored);
  else startCheck(turn, stored);
}

/** A file is checked if one was asked for. Otherwise it waits for what the owner says next. */
export function takeUpload(turn: Turn, { manuscript, caption }: IntentOf<"upload">): void {
  const wasAskedFor = turn.records.facts.asked?.about.expects === "article";
  if (wasAskedFor || manuscript.text.length > LONGEST_ARTICLE) {
    checkManuscript(turn, manuscript);
    return;
  }
  const { id } = keepArticle(turn, manuscript);
  if (caption) {
    turn.facts.agenda.push(caption);
  } else if (!turn.unsettled({}).some(({ task }) => task === "understand")) {
    turn.say("article-kept", { name: manuscript.name }, [
      { label: "check", intent: { type: "check", article_id: id } },
    ]);
  }
}

export const readArticleStage: Stage<"read-article"> = {
  done: (turn, _assignment, manuscript) => checkManuscript(turn, manuscript),
};

export function applyFixes(turn: Turn, { article_id }: IntentOf<"apply-fixes">): void {
  const article = turn.articles.get(article_id);
  if (article?.stage !== "checked" || article.superseded || turn.unsettled({ article_id }).length > 0) {
    turn.answer("out-of-date");
    return;
  }
  const rows = tableOf(article).rows.filter(
    ({ status, edits }) => status === "fail" || (status === "warn" && edits),
  );
  // A heading's level cannot be changed on a Notion page without making its block anew.
  const inReach = rows.filter(({ finding }) => !(article.page_id && finding.code.includes("heading")));
  const material = {
    name: article.name,
    text: article.text,
    rows: inReach,
    use_model: turn.hasModel("checker"),
  };
  confirmHandOver(turn, turn.assign("fixer", "fix", material, { subject: { article_id } }));
}

export const fixStage: Stage<"fix"> = {
  done(turn, { subject }, { text, diff, path }) {
    const article = turn.articles.get(subject.article_id);
    if (!article) return;
    if (text === article.text) {
      turn.say("nothing-fixable");
      return;
    }
    turn.articles.put({ ...article, superseded: true });
    turn.post({ kind: "diff", name: article.name, diff }, { silent: true });
    turn.post(
      { kind: "file", name: article.name, content: text, caption: { key: "fixed-copy", values: { path } } },
      { silent: true },
    );
    startCheck(
      turn,
      keepArticle(turn, { ...article, text }, { page_text: article.page_text ?? article.text }),
    );
  },
};

function textOf(markdown: string): Adaptation {
  const { fields, body } = readFrontMatter(withPlainLineEnds(markdown));
  return { ...fields, title: fields.title || titleFrom(body), body: body.trim(), gist: "", by_model: false };
}

/** On a page in Notion, what looks like a comment is text that its readers see already. */
function forReaders(article: Article): OwnersText {
  const { text } = toChecked(article);
  if (article.page_id === null) return readOwnersText(text);
  const { title, body, summary, slug, category, tags } = textOf(text);
  return { title, body, fields: { summary, slug, category, tags } };
}

/** The owner's article stands as the core draft. Its previews still wait for their tap. */
export function publishArticle(turn: Turn, { article_id }: IntentOf<"publish-article">): void {
  const article = turn.articles.get(article_id);
  if (!article) return;
  const own = forReaders(article);
  const { body } = own;
  const title = own.title || titleFrom(body);
  const existing = turn.topics.get(article.topic_id ?? undefined);
  const draft = turn.drafts.get(existing?.id);
  if (article.superseded || (draft && draft.version !== article.draft_version)) {
    turn.answer("out-of-date");
    return;
  }
  // It is this topic's draft already, with nothing fixed since.
  if (existing && (article.is_draft || (article.origin === "draft" && article.page_text === null))) {
    turn.facts.agenda.push({ type: "show-topic", topic_id: existing.id });
    return;
  }
  const { text } = toChecked(article);
  const fault = findFrontMatter(text)?.fault;
  if (fault) {
    turn.say("front-matter-unread", { line: String(fault.line) });
    return;
  }
  if (article.page_id === null && !hasWordsForReaders(turn, text)) return;
  // Notion's own images have addresses that lapse within the hour, so a page of its has no copy in the folder.
  const platforms = turn.situation.platforms
    .map(({ name }) => name)
    .filter((name) => !(article.origin === "notion" && name === "folder"));
  const topic = existing ?? openOwnTopic(turn, title, platforms);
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
    body,
    fields,
  );
  const onNotion = turn.publication({ topic_id: topic.id, platform: "notion" });
  if (onNotion?.state === "pending" && article.page_id) {
    const notes = { remote_id: article.page_id, owners_page: "yes" };
    turn.changePublication(onNotion, { notes, original: textOf(article.page_text ?? article.text) });
  }
  turn.answer("own-draft-taken", { id: String(topic.id) });
}
