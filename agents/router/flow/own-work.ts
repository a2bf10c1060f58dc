import type { CollectedItem, Item } from "../../../src/domain/item.js";
import type { Phrase } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { Source } from "../../../src/domain/source.js";
import { after, DAY } from "../../../src/domain/time.js";
import { clip } from "../../../src/text/clip.js";
import { overlap, wordsOf } from "../../../src/text/words.js";
import type { Turn } from "../turn.js";
import { admit, itemOfMessage, keyOfMessage } from "./items.js";
import type { Stage } from "./stage.js";

/** A paragraph this like one that was there before has only been corrected. */
const SAME_PARAGRAPH = 0.7;
/** A paragraph is compared only with a few that share its rarest words, so a long note takes linear time. */
const RAREST_WORDS = 4;
const COMPARED_PER_WORD = 8;

/** A post is read back on the first evening after each of these ages, in days, and then left alone. */
const RESPONSE_AGES = [0.5, 2.5, 6];
const LATEST_RESPONSES = 14 * DAY;
const MOST_POSTS_READ = 10;
const REPLIES_SHOWN = 3;

function addedParagraphs(before: string, now: string): string[] {
  const [old, current] = [new Set(before.split(/\n+/)), new Set(now.split(/\n+/))];
  const goneByWord = new Map<string, Set<string>[]>();
  for (const paragraph of old) {
    if (current.has(paragraph)) continue;
    const words = new Set(wordsOf(paragraph));
    for (const word of words) {
      const holders = goneByWord.get(word) ?? [];
      holders.push(words);
      goneByWord.set(word, holders);
    }
  }
  return [...current].filter((paragraph) => {
    if (old.has(paragraph)) return false;
    const words = new Set(wordsOf(paragraph));
    const likeliest = [...words]
      .map((word) => goneByWord.get(word) ?? [])
      .filter((holders) => holders.length > 0)
      .sort((a, b) => a.length - b.length)
      .slice(0, RAREST_WORDS)
      .flatMap((holders) => holders.slice(0, COMPARED_PER_WORD));
    return words.size > 0 && !likeliest.some((gone) => overlap(words, gone) >= SAME_PARAGRAPH);
  });
}

/** An edit replaces a note that is still raw. Once a draft may quote it, only what was added comes in, by itself. */
function takeEdit(turn: Turn, stored: Item, edited: CollectedItem, known: Set<string>): CollectedItem[] {
  if (stored.text === edited.text) return [];
  if (stored.status === "raw") {
    turn.out.item_texts.push({ id: stored.id, text: edited.text });
    return [];
  }
  // A log entry has only been counted again.
  if (edited.keys.some((key) => key.startsWith("log:"))) return [];
  // Paragraph by paragraph, so that one which came in after an earlier edit is known by its key.
  const keyOf = (paragraph: string): string => keyOfMessage(`${stored.id} ${paragraph}`);
  const added = addedParagraphs(stored.text, edited.text).filter((paragraph) => !known.has(keyOf(paragraph)));
  const [first] = added;
  if (!first) return [];
  const item = itemOfMessage(added.join("\n\n"), keyOf(first));
  return [{ ...item, keys: added.map(keyOf), source: edited.source, title: edited.title }];
}

/** The keys under which the additions to these notes would have been stored. */
export function keysOfAdditions(notes: readonly CollectedItem[]): string[] {
  return notes.flatMap(({ id, text }) =>
    text.split(/\n+/).map((paragraph) => keyOfMessage(`${id} ${paragraph}`)),
  );
}

export function admitOwnWork(turn: Turn, source: Source, collected: readonly CollectedItem[]): Item[] {
  const known = new Set(turn.records.known_keys);
  const items = collected.flatMap((item) => {
    const stored = turn.items.get(item.id);
    return stored ? takeEdit(turn, stored, item, known) : [item];
  });
  return admit(turn, items, {
    source_id: source.id,
    own: true,
    handed_over: false,
    dated: !source.handed_over,
  });
}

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
