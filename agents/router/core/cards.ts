import { isDeepStrictEqual } from "node:util";
import { isActive, isStuck, isWriting } from "../../../src/domain/assignment.js";
import { hasPassed } from "../../../src/domain/check.js";
import { isTake } from "../../../src/domain/item.js";
import type { MessageOf, Placing } from "../../../src/domain/message.js";
import { isWanted, type Publication, statusOfDrafted } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { nearest } from "../../../src/text/words.js";
import type { Turn } from "../turn.js";
import { itemsOf, sourceLines } from "./items.js";
import { postHandOver, postPreview, refreshPreviews, showTexts } from "./previews.js";
import { nameHalfThread, postProblem } from "./problem-cards.js";
import { partsOfSeries, platformsFor } from "./topic-records.js";

/**
 * Of the owner's notes among a topic's sources, the one nearest to what the card says of them. Once the owner has dropped
 * sources, a note counts only if they added it, or if the card still claims a new value.
 */
function experienceIn(turn: Turn, topic: Topic): string | undefined {
  const { added = [], dropped = [], title, new_value, recommended_angle } = topic;
  const isClaimed = dropped.length === 0 || new_value !== "";
  const notes = itemsOf(turn, topic).filter(
    (item) => item.own && !isTake(item) && (isClaimed || added.includes(item.id)),
  );
  return nearest(notes, [title, new_value, recommended_angle].join("\n"), 1)[0]?.id;
}

export function postTopicCard(
  turn: Turn,
  topic: Topic,
  placing: Placing = {},
  news: Pick<MessageOf<"topic">, "reshapings" | "offers_rewrite" | "is_choosing"> = {},
): void {
  const platforms = platformsFor(turn, topic);
  const parts = partsOfSeries(turn, topic).map(({ id }) => id);
  const message = {
    kind: "topic",
    ...(topic.series && { part: { number: parts.indexOf(topic.id) + 1, count: parts.length } }),
    topic,
    sources: sourceLines(turn, topic),
    experience_id: experienceIn(turn, topic),
    platforms,
    needs_take: turn.settings.review.wait_for_take,
    no_model: !turn.situation.models.writer,
    ...news,
  } as const;
  turn.post(message, { card: `topic:${topic.id}`, about: { topic_id: topic.id }, ...placing });
}

export function hasFailedDraft(turn: Turn, topic_id: number): boolean {
  const check = turn.drafts.get(topic_id)?.check;
  return check !== undefined && check.awaited.length === 0 && !hasPassed(check);
}

export function postProgress(turn: Turn, topic: Topic, placing: Placing, offer = true): void {
  const { id, title, status, returns_at } = topic;
  const work = turn.unsettled({ topic_id: id });
  const stuck = work.filter(isStuck).flatMap(({ subject }) => subject.platform ?? []);
  // A text also counts as stuck if nobody works on it because its draft has failed its check.
  for (const { platform, state } of turn.publicationsOf(id)) {
    const isUnattended = !work.some(({ subject }) => (subject.platform ?? platform) === platform);
    if (state === "pending" && isUnattended && hasFailedDraft(turn, id)) stuck.push(platform);
  }
  const message = {
    kind: "progress",
    topic: { id, title, status, returns_at },
    publications: turn.publicationsOf(id),
    stuck,
    by_hand: turn.situation.platforms.filter(({ by_hand }) => by_hand).map(({ name }) => name),
    offer,
    paused: turn.facts.pause !== null,
    platforms: platformsFor(turn, topic),
  } as const;
  turn.post(message, { card: `progress:${id}`, about: { topic_id: id }, ...placing });
}

function announcePublications(turn: Turn, topic: Topic): void {
  const publications = turn.publicationsOf(topic.id);
  const moves = publications.map((now) => ({ now, was: turn.publications.before(now) }));
  const isNewlyReady = ({ now, was }: (typeof moves)[number]): boolean =>
    now.state === "ready" && (was?.state !== "ready" || was.version !== now.version);

  for (const { now, was } of moves) {
    if (was?.state === "ready" && now.state !== "ready" && now.text) {
      postPreview(turn, { ...was, state: now.state }, { mode: "refresh" });
    }
    const hasGotLink = was?.state === "success" && !was.url && now.url !== null;
    if ((now.state === "handed") !== (was?.state === "handed") || hasGotLink) postHandOver(turn, now);
    nameHalfThread(turn, now, was);
    if (!isDeepStrictEqual(now.problem, was?.problem ?? null)) postProblem(turn, now);
  }
  const shownAs = ({ state, version, text }: Publication): string =>
    [["pending", "ready", "dropped"].indexOf(state), version, text === null].join();
  refreshPreviews(
    turn,
    moves.flatMap(({ now, was }) => (was && shownAs(was) !== shownAs(now) ? was : [])),
  );
  const ready = moves.filter(isNewlyReady).map(({ now }) => now);
  showTexts(
    turn,
    ready.filter(({ platform }) => turn.platform(platform)),
    {},
  );

  const beingWritten = turn
    .unsettled({ topic_id: topic.id })
    .some((work) => isActive(work) && isWriting(work));
  const standing = ({
    state,
    presence,
    skipped,
    copies,
    held,
    due_at,
    waits_until,
    problem,
    url,
  }: Publication) => [state, url, presence, skipped, copies, held, due_at, waits_until, problem?.code];
  const blockedNow = turn.assignments
    .changed()
    .some((work) => work.task === "send" && work.subject.topic_id === topic.id && isStuck(work));
  const sending =
    blockedNow ||
    moves.some(
      ({ now, was }) =>
        was &&
        !isDeepStrictEqual(standing(was), standing(now)) &&
        now.state !== "pending" &&
        now.state !== "ready" &&
        // Skipping a text that was never approved shows on its preview.
        !(now.state === "dropped" && was.state === "ready"),
    );
  if (sending && topic.status !== "rejected") {
    postProgress(turn, topic, { mode: "update", silent: true }, !beingWritten);
  } else if (moves.some(({ now, was }) => now.state !== was?.state)) {
    // This card stands above the new previews, so it must not offer to publish them.
    postProgress(turn, topic, { mode: "refresh" }, false);
  }
}

/**
 * Runs at the end of every turn. It derives each touched topic's status and redraws its cards from the records, so
 * that no stage has to.
 */
export function keepCardsTrue(turn: Turn): void {
  const touched = new Set([
    ...turn.topics.changed().map(({ id }) => id),
    ...turn.publications.changed().map(({ topic_id }) => topic_id),
    ...turn.assignments.changed().map(({ subject }) => subject.topic_id),
  ]);
  const ids = [...touched].filter((id) => id !== undefined).sort((a, b) => a - b);
  turn.topics.lookUp(ids);
  for (let topic of ids.flatMap((id) => turn.topics.get(id) ?? [])) {
    const publications = turn.publicationsOf(topic.id);
    const follows = publications.length > 0 && (topic.status === "drafted" || publications.some(isWanted));
    const status = follows ? statusOfDrafted(publications) : topic.status;
    if (status !== topic.status) topic = turn.changeTopic(topic, { status });

    const was = turn.topics.before(topic);
    const lostSources = turn.out.erasing?.topic_ids.includes(topic.id);
    if (was && (was.status !== status || lostSources || (topic.returns_at && !was.returns_at))) {
      postTopicCard(turn, topic, { mode: "refresh" });
    }
    if (publications.length > 0) announcePublications(turn, topic);
  }
}
