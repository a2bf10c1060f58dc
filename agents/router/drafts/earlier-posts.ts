// The posts that the owner refers to in what they say of a piece. Its writers may name and link them.
import type { SourceText } from "../../../src/domain/item.js";
import { briefOf } from "../../../src/domain/piece.js";
import { isForAll, type Publication, withoutCredits } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { publicUrl } from "../../../src/privacy/public-words.js";
import { titleFrom } from "../../../src/text/article.js";
import { head } from "../../../src/text/clip.js";
import { groupedBy } from "../../../src/text/grouping/lists.js";
import { nearest } from "../../../src/text/words.js";
import { itemsNamed } from "../core/items.js";
import type { Turn } from "../turn.js";
import { postsNamed } from "./voice.js";

/** Code only finds the posts that may be meant. The writer, who has the owner's words, picks among them. */
const POSTS_OFFERED = 2;
const MOST_KEPT = 6;
const LONGEST_POST = 3000;

const SPEAKS_OF_A_POST =
  /\b(?:my|our|earlier|previous|last|old)\b[^.!?\n]{0,40}\b(?:post|article|piece|essay)s?\b|\bthat post\b|\bI(?:'ve| have)?(?: just)? (?:published|posted|wrote)\b|那[篇条]|[上前]一?篇|前文|旧文|(?:写|发)过|(?:之前|以前|上次|上周|刚)[^。！？\n]{0,12}[写发]的/i;

export function idOfPiece(topic_id: number): string {
  return `piece:${topic_id}`;
}

/** Where a reader can open a piece: on the blog, or else as a short post. An article elsewhere may not be public. */
function publicAddress(turn: Turn, posts: readonly Publication[]): string | null {
  const onBlog = posts.find(({ platform }) => turn.platform(platform)?.blog_link === "gives");
  const short = posts.find(({ platform }) => turn.platform(platform)?.long_form === false);
  return onBlog?.url ?? short?.url ?? null;
}

/** What the desk has published, newest first, each piece in its fullest text. */
export function publishedPieces(turn: Turn): SourceText[] {
  // A post for followers or friends must not reach everybody through a later piece.
  const live = turn.read("live_posts").filter(({ remarks }) => isForAll(remarks));
  return [...groupedBy(live, ({ topic_id }) => topic_id)].flatMap(([topic_id, posts]) => {
    const [fullest] = posts.flatMap(({ text }) => text ?? []).sort((a, b) => b.body.length - a.body.length);
    if (!fullest) return [];
    const text = withoutCredits(fullest);
    const own = { source: "", author: null, teaser: false, own: true, logged: true, posted: true };
    const title = fullest.title || titleFrom(text);
    return { ...own, id: idOfPiece(topic_id), title, text, url: publicAddress(turn, posts) };
  });
}

function postsMeantBy(turn: Turn, topic: Topic, words: string): string[] {
  const numbered = Array.from(words.matchAll(/[#＃](\d+)/g), ([, number]) => idOfPiece(Number(number)));
  const speaksOfOne = SPEAKS_OF_A_POST.test(words);
  if (!speaksOfOne && numbered.length === 0) return [];
  const pieces = publishedPieces(turn).filter(({ id }) => id !== idOfPiece(topic.id));
  const named = pieces.filter(({ id }) => numbered.includes(id));
  if (named.length > 0 || !speaksOfOne) return named.map(({ id }) => id);
  const all = [...pieces, ...turn.read("own_openings", true)];
  // "The one that I have just published" shares no word with it.
  return [...nearest(all, words, POSTS_OFFERED), ...pieces.slice(0, 1)].map(({ id }) => id);
}

/** Notes the posts that the owner's words may refer to. They stay, so that a check knows what the writer saw. */
export function withPostsMeant(turn: Turn, topic: Topic): Topic {
  const { wishes = [], changes = [] } = briefOf(topic);
  const takes = itemsNamed(turn, Object.keys(topic.takes ?? {})).map(({ text }) => text);
  const said = [...takes, ...wishes, ...changes.map(({ words }) => words)];
  const meant = said.flatMap((words) => postsMeantBy(turn, topic, words));
  if (meant.length === 0) return topic;
  return turn.topics.put({ ...topic, refers_to: [...new Set([...(topic.refers_to ?? []), ...meant])] });
}

/** The latest few of those posts, and any that the draft rests on. One that was taken down is gone. */
export function postsReferredTo(turn: Turn, { refers_to = [], cited = [] }: Topic): SourceText[] {
  const ids = refers_to.filter((id, at) => cited.includes(id) || at >= refers_to.length - MOST_KEPT);
  if (ids.length === 0) return [];
  const posts = [...publishedPieces(turn).filter(({ id }) => ids.includes(id)), ...postsNamed(turn, ids)];
  return posts.map((post) => ({
    ...post,
    text: head(post.text, LONGEST_POST),
    url: publicUrl(post.url, turn.settings),
    minor: true,
    referred: true,
  }));
}
