// Likes and comments, read back from every platform that has them.
import { isActive } from "../../../src/domain/assignment.js";
import { commentsOf, type PlacedComment } from "../../../src/domain/comment.js";
import type { Phrase } from "../../../src/domain/message.js";
import { type Publication, sentAt } from "../../../src/domain/publication.js";
import { after, DAY } from "../../../src/domain/time.js";
import { clip } from "../../../src/text/clip.js";
import { sayIfSlow } from "../core/assignments.js";
import { admit } from "../core/items.js";
import { RECENT } from "../core/topic-records.js";
import type { Stage, Turn } from "../turn.js";
import { listComments } from "./comments.js";

/** A post is read back on the first evening after each of these ages, in days, and then left alone. */
const RESPONSE_AGES = [0.5, 2.5, 6];
const LATEST_RESPONSES = 14 * DAY;
const MOST_POSTS_READ = 10;
const LONGEST_COMMENT = 1000;
/**
 * How many comment ids are remembered for a post. Platforms return only the newest few, so older ids are not
 * needed.
 */
const MOST_SEEN = 60;

function isToBeRead(turn: Turn, publication: Publication, requested: boolean): boolean {
  const { state, text, responses } = publication;
  const posted = sentAt(publication);
  if (state !== "success" || text?.answers) return false;
  if (requested) return true;
  const reached = RESPONSE_AGES.map((days) => after(posted, days * DAY)).findLast((time) => time <= turn.now);
  const isRecent = after(posted, LATEST_RESPONSES) > turn.now;
  return isRecent && reached !== undefined && (responses?.at ?? "") < reached;
}

function isReading(turn: Turn): boolean {
  return turn.unsettled({}).some((work) => isActive(work) && work.task === "read-responses");
}

export function askForResponses(turn: Turn, requested = false): void {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  for (const { name: platform, has_responses } of turn.situation.platforms) {
    if (!has_responses || turn.unsettled({ responses_on: platform }).length > 0) continue;
    const posts = turn.publications
      .all()
      .filter((one) => one.platform === platform && isToBeRead(turn, one, requested))
      .flatMap(({ topic_id, notes: { remote_id } }) =>
        remote_id ? [{ topic_id, remote_id, title: turn.topics.get(topic_id)?.title ?? "" }] : [],
      )
      .slice(-MOST_POSTS_READ);
    const order = { subject: { responses_on: platform }, requested };
    if (posts.length > 0) turn.assign("collector-history", "read-responses", { platform, posts }, order);
  }
  if (!isReading(turn)) return;
  turn.facts.readers ??= { requested, posts: [] };
  turn.facts.readers.requested ||= requested;
}

export function readCommentsNow(turn: Turn): void {
  askForResponses(turn, true);
  if (isReading(turn)) sayIfSlow(turn, { key: "comments-reading" }, ["read-responses"]);
  else turn.answer("comments-no-posts");
}

export const responsesStage: Stage<"read-responses"> = {
  done(turn, { subject }, { posts, items }) {
    const platform = subject.responses_on ?? "";
    turn.facts.readers ??= { requested: false, posts: [] };
    const { readers } = turn.facts;
    // A reply is news from when it is found, which can be days after it was written.
    admit(turn, items, { source_id: null, own: false, handed_over: false, dated: false });
    for (const { topic_id, likes, comments: count, replies } of posts) {
      const publication = turn.publication({ topic_id, platform });
      if (!publication) continue;
      const { url, notes, responses } = publication;
      const seen = responses?.seen ?? [];
      const place = { topic_id, platform, post_id: notes.remote_id ?? "" };
      const comments = replies
        .filter(({ id }) => readers.requested || !seen.includes(id))
        .map((reply): PlacedComment => ({ ...reply, text: clip(reply.text, LONGEST_COMMENT), ...place }));
      const title = turn.topics.get(topic_id)?.title ?? "";
      if (comments.length > 0 || likes > (responses?.likes ?? 0))
        readers.posts.push({ topic_id, platform, title, url, likes, count, comments });
      const ids = [...new Set([...replies.map(({ id }) => id), ...seen])].slice(0, MOST_SEEN);
      turn.move(publication, "countResponses", likes, count, ids);
    }
  },

  stopped(turn, { subject }, block) {
    const lines: Phrase[] = [{ key: "responses-unread", values: { platform: subject.responses_on ?? "" } }];
    turn.post({ kind: "notice", lines, blocks: [block] }, { silent: true });
    // A platform could not be read, so the desk must not go on to say that there are no comments.
    if (turn.facts.readers && !isReading(turn) && turn.facts.readers.posts.length === 0)
      turn.facts.readers = null;
    return true;
  },
};

/** All platforms share one message, so that "the first comment" means one thing. */
export function tellOfReaders(turn: Turn): void {
  const { readers } = turn.facts;
  if (!readers || isReading(turn)) return;
  turn.facts.readers = null;
  const posts = readers.posts.toSorted(
    (a, b) => b.topic_id - a.topic_id || a.platform.localeCompare(b.platform),
  );
  if (readers.requested && commentsOf(posts).length === 0) turn.say("comments-none");
  else if (posts.length > 0) listComments(turn, posts);
}
