import {
  type Article,
  LONGEST_ARTICLE,
  type Manuscript,
  withPlainLineEnds,
} from "../../../src/domain/article.js";
import { draftBody } from "../../../src/domain/draft.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Adaptation } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { BlockCode } from "../../../src/domain/words.js";
import { titleFrom } from "../../../src/text/article.js";
import { asArticle } from "../../../src/text/as-article.js";
import { readFrontMatter } from "../../../src/text/front-matter.js";
import { expectAnswer } from "../core/questions.js";
import { broughtWithin, noteTalk } from "../core/talk.js";
import { topicIn } from "../core/topic-records.js";
import { waitsForFiles } from "../sources/at-hand.js";
import type { Stage, Turn } from "../turn.js";
import { startCheck } from "./report.js";

/** For this long, a file or a paste is what "this article" means. */
const AT_HAND = 30 * MINUTE;

export function pasted(text: string): Manuscript {
  return {
    name: `${asAdaptation(text).title}.md`,
    text,
    origin: "paste",
    path: null,
    url: null,
    page_id: null,
  };
}

export function keepArticle(turn: Turn, manuscript: Manuscript, more: Partial<Article> = {}): Article {
  const id = turn.nextId("article");
  if (!more.agent) noteTalk(turn, { kind: "brought", article_id: id });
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

/**
 * Whether a file has just been uploaded. A long message that follows one is about that file, and is not an
 * article itself.
 */
export function hasFreshUpload(turn: Turn): boolean {
  const kept = broughtWithin(turn, AT_HAND).findLast(({ article_id }) => article_id);
  const article = turn.articles.get(kept?.article_id);
  return (
    article?.origin === "file" && article.stage === "kept" && after(article.created_at, 5 * MINUTE) > turn.now
  );
}

export function checkManuscript(turn: Turn, manuscript: Manuscript, more: Partial<Article> = {}): void {
  if (more.refusal) turn.post({ kind: "notice", lines: [], blocks: [more.refusal] });
  else if (manuscript.text.length > LONGEST_ARTICLE) turn.say("article-too-long", { most: LONGEST_ARTICLE });
  else if (manuscript.text.trim() === "") turn.say("article-empty");
  else startCheck(turn, keepArticle(turn, manuscript, more));
}

function checkKept(turn: Turn, { as_material: _material, ...article }: Article): void {
  turn.facts.undecided_articles = turn.facts.undecided_articles.filter((id) => id !== article.id);
  // The owner has said what the file is for, so a later question must not take it as material.
  turn.articles.put(article);
  checkManuscript(turn, article, article);
}

/** Checks a topic's long-form text, since that is what readers would see, or else its core draft. */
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

/** Checks the file, paste or link that came last, or asks for one. */
function checkWhatIsAtHand(turn: Turn): void {
  if (waitsForFiles(turn, { type: "check" })) return;
  const { link, article_id } =
    broughtWithin(turn, AT_HAND).findLast((entry) => entry.link ?? entry.article_id) ?? {};
  const article = turn.articles.get(article_id);
  if (link) {
    checkArticle(turn, { type: "check", address: link });
  } else if (article) {
    checkArticle(turn, { type: "check", article_id: article.id });
  } else {
    expectAnswer(turn, { expects: "article" });
    const drafted = turn.topics
      .all()
      .filter(({ status }) => status === "drafted")
      .slice(-4);
    const choices: Choice[] = drafted.map(({ id, title }) => ({
      label: "topic",
      values: { id: String(id), title: titleFrom(title).slice(0, 24).toWellFormed() },
      request: { type: "check", topic_id: id } as const,
    }));
    turn.say("ask-article", {}, choices);
  }
}

export function checkArticle(
  turn: Turn,
  {
    manuscript,
    text,
    address,
    topic_id,
    article_id,
    offline = false,
    against,
    as_written,
  }: RequestOf<"check">,
): void {
  const stored = turn.articles.get(article_id);
  if (manuscript) checkManuscript(turn, manuscript, { offline, against, as_written });
  else if (text) checkManuscript(turn, pasted(text));
  else if (address) turn.assign("collector-page", "read-article", { address });
  else if (topic_id !== undefined) checkTopic(turn, topic_id);
  else if (!stored) checkWhatIsAtHand(turn);
  else if (stored.stage === "checking" || stored.stage === "second-look") turn.answer("check-under-way");
  else if (stored.stage === "kept") checkKept(turn, stored);
  else startCheck(turn, stored);
}

export const REFUSALS: BlockCode[] = [
  "article-private",
  "note-private",
  "note-partly-private",
  "note-has-credentials",
];

export const readArticleStage: Stage<"read-article"> = {
  done: (turn, { subject: { item_id, destination } }, manuscript) =>
    checkManuscript(turn, manuscript, { destination, section_id: item_id }),
  // Refusing a private text is no breakdown, and no retry would help.
  stopped(turn, { subject: { item_id, destination } }, block) {
    if (!REFUSALS.includes(block.code)) return false;
    if (block.code === "note-partly-private") {
      const request = { type: "post-note", item_id, without_private: true, ...destination } as const;
      turn.say("ask-without-private", block.values, [{ label: "without-private", request }]);
    } else {
      turn.post({ kind: "notice", lines: [], blocks: [block] });
    }
    return true;
  },
};

export function asAdaptation(markdown: string): Adaptation {
  const { fields, body } = readFrontMatter(withPlainLineEnds(markdown));
  return { ...fields, title: fields.title || titleFrom(body), body: body.trim(), gist: "", by_model: false };
}
