import type { Phrase } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import { after, DAY } from "../../../src/domain/time.js";
import { clip } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { admit } from "./items.js";
import type { Stage } from "./stage.js";

/** A post is read back on the first evening after each of these ages, in days, and then left alone. */
const RESPONSE_AGES = [0.5, 2.5, 6];
const LATEST_RESPONSES = 14 * DAY;
const MOST_POSTS_READ = 10;
const REPLIES_SHOWN = 3;

/** Posts that went wrong are the owner's experience too. A worker that merely waited for something is not. */
export function logIncidents(turn: Turn): void {
  const incidents = turn.records.incidents
    .filter(({ at, worker }) => at > (turn.facts.last_digest_at ?? "") && worker.startsWith("publisher-"))
    .map((incident) => ({
      ...incident,
      title: turn.topics.get(incident.topic_id ?? undefined)?.title ?? null,
    }));
  if (incidents.length > 0) {
    turn.assign("collector-ops-log", "log-incidents", { incidents }, { requested: false });
  }
}

export const incidentsStage: Stage<"log-incidents"> = {
  done: (turn, _assignment, { items }) =>
    void admit(turn, items, { source_id: null, own: true, handed_over: false, dated: true }),
  stopped: () => true,
};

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
  noRetries: true,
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
      // The post itself has not moved, so it keeps its time.
      turn.publications.put({ ...publication, responses: { likes, comments, at: turn.now } });
    }
    // A reply is news from when it is found, which can be days after it was written.
    const replies = admit(turn, items, { source_id: null, own: false, handed_over: false, dated: false });
    for (const { author, text } of replies.slice(0, REPLIES_SHOWN)) {
      news.push({ key: "responses-reply", values: { name: clip(author ?? "", 30), text: clip(text, 140) } });
    }
    if (news.length > 0) turn.post({ kind: "notice", lines: news }, { silent: true });
  },
  stopped(turn, { subject }, block) {
    const lines = [{ key: "responses-unread", values: { platform: subject.responses_on ?? "" } }];
    turn.post({ kind: "notice", lines, blocks: [block] }, { silent: true });
    return true;
  },
};
