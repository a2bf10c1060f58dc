import type { Exhibit } from "../../../src/domain/answer.js";
import { draftBody } from "../../../src/domain/draft.js";
import type { Item } from "../../../src/domain/item.js";
import { isWanted, type Publication, sentAt, withoutCredits } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { titleFrom } from "../../../src/text/article.js";
import { head } from "../../../src/text/clip.js";
import { asSourceText, itemsNamed, itemsOf, sourceTexts, titleOf } from "../core/items.js";
import { termsKnown } from "../sources/terms.js";
import type { Turn } from "../turn.js";

const ITEMS_FOUND = 6;
const UNUSED_NOTES = 12;
const LATEST_POSTS = 4;
const LATEST_ITEMS = 10;
const POSTS_COMPARED = 12;
const OPENING_COMPARED = 400;

function deskExhibit(kind: Exhibit["kind"], id: string, title: string, text: string): Exhibit {
  return { kind, id, title, text, source: "", url: null, author: null, teaser: false, own: false };
}

/** The words that the owner points at with their question. */
export function quotedExhibit(words: string): Exhibit {
  return deskExhibit("records", "quoted", "The words that the owner quotes", words);
}

export function itemExhibit(item: Item): Exhibit {
  const { posted, published_at, collected_at, own } = item;
  const date = published_at ?? (own ? collected_at : null);
  return { ...asSourceText(item), title: titleOf(item), date, ...(posted && { kind: "post" }) };
}

/** A topic's sources, in the order of their numbers on its card. */
export function sourcesOf(turn: Turn, topic: Topic): Exhibit[] {
  const marked = new Map(sourceTexts(turn, topic).map((source) => [source.id, source]));
  return itemsOf(turn, topic).map((item) => ({ ...marked.get(item.id), ...itemExhibit(item) }));
}

export function cardOf(topic: Topic): Exhibit {
  const { id, title, thesis, consensus, differences, unsaid_angle, recommended_angle } = topic;
  const points = [...consensus, ...differences].map(({ text }) => text);
  const lines = [thesis, ...points, unsaid_angle, recommended_angle].filter(Boolean);
  return deskExhibit("card", `card:${id}`, `#${id} ${title}`, lines.join("\n"));
}

function textOf(publication: Publication, longest = Number.POSITIVE_INFINITY): Exhibit[] {
  const { topic_id, platform, text, state, url, responses } = publication;
  if (!text) return [];
  const title = `#${topic_id} ${text.title || titleFrom(text.body)}`;
  const exhibit = deskExhibit(
    "draft",
    `text:${topic_id}:${platform}`,
    title,
    head(withoutCredits(text), longest),
  );
  if (state !== "success") return [{ ...exhibit, source: platform }];
  const counts = responses ? { likes: responses.likes, comments: responses.comments } : null;
  return [
    {
      ...exhibit,
      kind: "post",
      url,
      date: sentAt(publication),
      post: { platform, responses: counts },
    },
  ];
}

/** A topic's core draft and each platform's text. */
export function writingOf(turn: Turn, topic_id: number): Exhibit[] {
  const draft = turn.drafts.get(topic_id);
  const core =
    draft && deskExhibit("draft", `draft:${topic_id}`, `#${topic_id} ${draft.title}`, draftBody(draft));
  const texts = turn
    .publicationsOf(topic_id)
    .filter(isWanted)
    .flatMap((one) => textOf(one));
  return [...(core && draft.own_text === null ? [core] : []), ...texts];
}

/**
 * Finds notes, collected items and the owner's writing on a subject. Each topic gives one text: its longest
 * post, or else its longest draft.
 */
export function exhibitsOn(turn: Turn, terms: readonly string[]): Exhibit[] {
  if (terms.length === 0) return [];
  const learnt = termsKnown(turn);
  const topicIds = turn.read("found_texts", terms, learnt).map(({ topic_id }) => topic_id);
  turn.topics.lookUp(topicIds);
  const isPost = ({ kind }: Exhibit): number => Number(kind === "post");
  const written = topicIds.flatMap((id) =>
    writingOf(turn, id)
      .sort((a, b) => isPost(b) - isPost(a) || b.text.length - a.text.length)
      .slice(0, 1),
  );
  const found = turn.read("found_items", terms, { learnt, most: ITEMS_FOUND }).map(({ id }) => id);
  return [...written, ...itemsNamed(turn, found).map(itemExhibit)];
}

/** The owner's latest notes that no draft rests on, which no search for words would find. */
export function unusedNotes(turn: Turn): Exhibit[] {
  const ids = turn.read("own_openings", false).map(({ id }) => id);
  const holders = turn.read("topics_holding", ids);
  turn.topics.lookUp(holders);
  const used = new Set(
    holders.flatMap((id) => {
      const { cited = [], takes = {} } = turn.topics.get(id) ?? {};
      return [...cited, ...Object.keys(takes)];
    }),
  );
  const unused = itemsNamed(turn, ids.filter((id) => !used.has(id)).slice(0, UNUSED_NOTES));
  return unused.map((item) => ({ ...itemExhibit(item), is_unused: true }));
}

/** The owner's latest posts, and what has come in since that no topic has taken. */
export function postsAndNews(turn: Turn): Exhibit[] {
  const topicIds = [...new Set(turn.read("live_posts").map(({ topic_id }) => topic_id))].slice(
    0,
    LATEST_POSTS,
  );
  const newest = turn
    .read("inbox", turn.now)
    .toSorted((a, b) => b.collected_at.localeCompare(a.collected_at));
  const posts = topicIds.flatMap((id) => writingOf(turn, id).find(({ kind }) => kind === "post") ?? []);
  const news = itemsNamed(
    turn,
    newest.slice(0, LATEST_ITEMS).map(({ id }) => id),
  );
  return [...posts, ...news.map(itemExhibit)];
}

/** The posts with the most responses, and for comparison the two with the fewest. */
export function postsByResponse(turn: Turn): Exhibit[] {
  const scoreOf = ({ responses }: Publication): number =>
    responses ? responses.likes + responses.comments : -1;
  const ranked = turn.read("live_posts").toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const worst = ranked.filter(({ responses }) => responses).slice(-2);
  return [...new Set([...ranked.slice(0, POSTS_COMPARED), ...worst])].flatMap((one) =>
    textOf(one, OPENING_COMPARED),
  );
}

/**
 * The current text of what an earlier answer cited. The manual's sections are left out, since the editor
 * finds those itself.
 */
export function exhibitsAgain(turn: Turn, ids: readonly string[]): Exhibit[] {
  const topicIds = ids.flatMap((id) => /^(?:card|draft|text):(\d+)/.exec(id)?.[1] ?? []).map(Number);
  turn.topics.lookUp(topicIds);
  const ofTopics = topicIds
    .flatMap((id) => turn.topics.get(id) ?? [])
    .flatMap((topic) => [cardOf(topic), ...writingOf(turn, topic.id)]);
  return [...itemsNamed(turn, ids).map(itemExhibit), ...ofTopics.filter(({ id }) => ids.includes(id))];
}
