import { isWriting } from "../../../src/domain/assignment.js";
import { hasPassed } from "../../../src/domain/check.js";
import type { Review } from "../../../src/domain/facts.js";
import type { Halt } from "../../../src/domain/piece.js";
import { isHandedText, isWanted } from "../../../src/domain/publication.js";
import { after, DAY, type Instant } from "../../../src/domain/time.js";
import { type Candidate, openStatuses, type Topic, type TopicStatus } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";

/** If a text of the topic was handed to the owner to post, tells them how to get it back and returns true. */
export function saysIfHanded(turn: Turn, topic_id: number): boolean {
  const handed = turn.publicationsOf(topic_id).find(isHandedText);
  if (handed) turn.answer("handed-already", { id: String(topic_id), platform: handed.platform });
  return handed !== undefined;
}

/** The topic, if it exists and stands in one of these states. Otherwise the owner is told why not. */
export function topicIn(turn: Turn, id: number, statuses?: readonly TopicStatus[]): Topic | undefined {
  const topic = turn.topics.get(id);
  if (!topic) {
    turn.refuse("no-such-topic", { id: String(id) });
  } else if (statuses && !statuses.includes(topic.status)) {
    turn.refuse("topic-is", { id: String(id), status: topic.status });
  } else {
    return topic;
  }
  return undefined;
}

export function createTopic(
  turn: Turn,
  candidate: Candidate,
  start: Pick<Topic, "reviewed" | "distribution_targets"> & { planned_at?: Instant },
): Topic {
  const { in_doubt } = turn.facts;
  return turn.topics.put({
    ...(in_doubt && in_doubt.until > turn.now && { restored_from: in_doubt.since }),
    id: turn.nextId("topic"),
    status: "candidate",
    ...candidate,
    ...start,
    created_at: turn.now,
    updated_at: turn.now,
    expires_at: after(turn.now, turn.settings.review.candidate_days * DAY),
    returns_at: null,
    put_off: false,
    planned_at: start.planned_at ?? null,
    doubted: [],
    decisions: [],
    photos: [],
    replaced_by: null,
    reject_reason: null,
  });
}

export function mergeItems(turn: Turn, topic: Topic): void {
  turn.out.item_statuses.push({ ids: topic.merged_source_ids, status: "merged" });
}

/**
 * Recognises an example source by its path inside the package, which stays the same when an upgrade moves the
 * package.
 */
const EXAMPLE = /[\\/]data[\\/]examples[\\/](?:en|zh)[\\/][^\\/]+$/;

export function restsOnExamples(turn: Turn, itemIds: readonly string[]): boolean {
  return itemIds.some((id) => EXAMPLE.test(turn.sources.get(turn.items.get(id)?.source_id)?.address ?? ""));
}

/** The example sources are made up, so a piece that rests on one goes to the folder and nowhere else. */
export function mayGoTo(turn: Turn, topic: Pick<Topic, "merged_source_ids">, platform: string): boolean {
  return platform === turn.catalogue.local_platform || !restsOnExamples(turn, topic.merged_source_ids);
}

export function platformsFor(turn: Turn, topic: Pick<Topic, "merged_source_ids" | "answers">): string[] {
  if (topic.answers) return [];
  return turn.situation.platforms.map(({ name }) => name).filter((name) => mayGoTo(turn, topic, name));
}

/** Whether a topic is meant for a blog whose link its other posts can end with. */
export function goesToBlog(turn: Turn, topic_id: number): boolean {
  return turn
    .publicationsOf(topic_id)
    .some((one) => isWanted(one) && turn.platform(one.platform)?.blog_link === "gives");
}

export function wantReview(turn: Turn, wish: Pick<Review, "requested"> & Partial<Review>): void {
  if (turn.facts.review && !wish.retry) turn.facts.review.retry = false;
  turn.facts.review ??= {
    id: turn.nextId("review"),
    stage: "wanted",
    again: false,
    use_model: turn.hasModel("reviewer"),
    inbox_mark: null,
    picks: [],
    remark: "",
    calls: 0,
    cards: 0,
    block: null,
    ...wish,
  };
}

/** How long a closed topic can still be meant by the owner, or be known to the reviewer. */
export const RECENT = 30 * DAY;

/** What of a topic waits for the owner: their answers to the interview, the outline or the draft. */
export function awaitedOf(turn: Turn, { id, status, preparation }: Topic): Halt | undefined {
  if (status !== "approved" && status !== "drafted") return undefined;
  if (preparation?.awaits) return preparation.awaits;
  const draft = turn.drafts.get(id);
  const isAtWork = turn.unsettled({ topic_id: id, platform: undefined }).some(isWriting);
  return draft?.awaits_owner && hasPassed(draft.check) && !isAtWork ? "draft" : undefined;
}

/** The parts of a topic's series in order, less those that the owner has given up. */
export function partsOfSeries(turn: Turn, { id, series }: Topic): Topic[] {
  const ids = series?.part_ids ?? [];
  turn.topics.lookUp(ids);
  return ids
    .flatMap((part) => turn.topics.get(part) ?? [])
    .filter((part) => part.id === id || part.status === "published" || openStatuses.includes(part.status));
}
