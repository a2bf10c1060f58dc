import type { Phrase } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import { after, DAY } from "../../../src/domain/time.js";
import { clip } from "../../../src/text/clip.js";
import { admit } from "../core/items.js";
import { RECENT } from "../core/topic-records.js";
import type { Stage, Turn } from "../turn.js";

/** A post is read back on the first evening after each of these ages, in days, and then left alone. */
const RESPONSE_AGES = [0.5, 2.5, 6];
const LATEST_RESPONSES = 14 * DAY;
const MOST_POSTS_READ = 10;
const REPLIES_SHOWN = 3;

function isDueForResponses(
  turn: Turn,
  { state, responses, last_attempt_at, updated_at }: Publication,
): boolean {
  const posted = last_attempt_at ?? updated_at;
  const reached = RESPONSE_AGES.map((days) => after(posted, days * DAY)).findLast((time) => time <= turn.now);
  const isRecent = after(posted, LATEST_RESPONSES) > turn.now;
  return state === "success" && isRecent && reached !== undefined && (responses?.at ?? "") < reached;
}

export function askForResponses(turn: Turn): void {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  for (const { name: platform, has_responses } of turn.situation.platforms) {
    if (!has_responses || turn.unsettled({ responses_on: platform }).length > 0) continue;
    const posts = turn.publications
      .all()
      .filter((publication) => publication.platform === platform && isDueForResponses(turn, publication))
      .flatMap(({ topic_id, notes: { remote_id } }) =>
        remote_id ? [{ topic_id, remote_id, title: turn.topics.get(topic_id)?.title ?? "" }] : [],
      )
      .slice(-MOST_POSTS_READ);
    const order = { subject: { responses_on: platform }, requested: false };
    if (posts.length > 0) turn.assign("collector-history", "read-responses", { platform, posts }, order);
  }
}

export const responsesStage: Stage<"read-responses"> = {
  done(turn, { subject }, { counts, items }) {
    const platform = subject.responses_on ?? "";
    const news: Phrase[] = [];
    for (const { topic_id, likes, comments } of counts) {
      const publication = turn.publication({ topic_id, platform });
      if (!publication) continue;
      const before = publication.responses ?? { likes: 0, comments: 0 };
      if (likes > before.likes || comments > before.comments) {
        news.push({ key: "responses-counted", values: { id: String(topic_id), platform, likes, comments } });
      }
      turn.move(publication, "countResponses", likes, comments);
    }
    // A reply is news from when it is found, which can be days after it was written.
    const replies = admit(turn, items, { source_id: null, own: false, handed_over: false, dated: false });
    for (const { author, text } of replies.slice(0, REPLIES_SHOWN)) {
      news.push({ key: "responses-reply", values: { name: clip(author ?? "", 30), text: clip(text, 140) } });
    }
    if (news.length > 0) turn.post({ kind: "notice", lines: news }, { silent: true });
  },
  stopped(turn, { subject }, block) {
    const lines: Phrase[] = [{ key: "responses-unread", values: { platform: subject.responses_on ?? "" } }];
    turn.post({ kind: "notice", lines, blocks: [block] }, { silent: true });
    return true;
  },
};
