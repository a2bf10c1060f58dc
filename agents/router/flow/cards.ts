import { isDeepStrictEqual } from "node:util";
import { isActive, isStuck } from "../../../src/domain/assignment.js";
import { hasPassed } from "../../../src/domain/check.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { MessageOf, Placing } from "../../../src/domain/message.js";
import { isWanted, type Publication, statusOfDrafted } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { showBlock } from "./blocks.js";
import { putDraftToOwner } from "./checked.js";
import { platformsFor } from "./examples.js";
import { itemsAtHand, sourceLines, useOfTake } from "./items.js";
import { postProblem } from "./problems.js";
import { topicIn } from "./topic-records.js";

export function postTopicCard(turn: Turn, topic: Topic, placing: Placing = {}): void {
  const platforms = platformsFor(turn, topic);
  const message = {
    kind: "topic",
    topic,
    sources: sourceLines(turn, topic),
    platforms,
    needs_take: turn.settings.review.wait_for_take,
  } as const;
  turn.post(message, { card: `topic:${topic.id}`, about: { topic_id: topic.id }, ...placing });
}

/** The one line of evidence under a preview, and what the checks left for the owner to judge. */
function evidenceFor(
  turn: Turn,
  { topic_id, check, text, edited }: Publication,
): Pick<MessageOf<"preview">, "evidence" | "warnings"> {
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const isOwnersText = edited && !text?.by_model;
  // What was found in the draft says nothing about words that have replaced it.
  const rows = [...(isOwnersText ? [] : (draft?.check.rows ?? [])), ...check.rows];
  const toJudge = rows.filter(
    ({ checker, status }) => status === "fail" || (status !== "pass" && checker === "checker-grounding"),
  );
  const warnings = [...new Map(toJudge.map(({ finding }) => [JSON.stringify(finding), finding])).values()];
  if (topic?.restored_from) warnings.unshift({ code: "restored", values: {} });
  if (draft?.own_text && text?.by_model) return { evidence: { key: "adapted-from-yours" }, warnings };
  if (!topic || !draft || draft.own_text !== null || isOwnersText) {
    return { evidence: null, warnings };
  }

  const values = {
    points: draft.points.length,
    sourced:
      draft.points.length -
      draft.check.rows.filter(({ finding }) =>
        ["passage-not-found", "point-unsupported"].includes(finding.code),
      ).length,
    overlap: Number(
      check.rows.find(({ finding }) => finding.code === "overlap-measured")?.finding.values.percent ?? 0,
    ),
    take: useOfTake(turn, topic, draft),
  };
  return { evidence: { key: "evidence-line", values }, warnings };
}

/** The owner's notes and logs that a model had before it when it wrote the text. */
function notesBehind(turn: Turn, { topic_id, text }: Publication): string[] {
  const isWritten = text?.by_model || turn.drafts.get(topic_id)?.own_text === null;
  const sources = isWritten ? itemsAtHand(turn, turn.topics.get(topic_id)?.merged_source_ids ?? []) : [];
  return sources
    .filter(({ own, posted }) => own && !posted)
    .map(({ title, text, source }) =>
      [clip(title || text, 40), source && `(${clip(source, 40)})`].filter(Boolean).join(" "),
    );
}

export function postPreview(turn: Turn, publication: Publication, placing: Placing, buttons = true): void {
  const { topic_id, platform, version } = publication;
  const long_form = turn.platform(platform)?.long_form ?? true;
  const card = `preview:${topic_id}:${platform}:${version}`;
  turn.post(
    {
      kind: "preview",
      publication,
      long_form,
      buttons,
      notes: notesBehind(turn, publication),
      ...evidenceFor(turn, publication),
    },
    { card, about: { topic_id, platform }, ...placing },
  );
}

function hasFailedDraft(turn: Turn, topic_id: number): boolean {
  const check = turn.drafts.get(topic_id)?.check;
  return check !== undefined && check.awaited.length === 0 && !hasPassed(check);
}

function postProgress(turn: Turn, topic: Topic, placing: Placing, offer = true): void {
  const { id, title, status, returns_at } = topic;
  const work = turn.unsettled({ topic_id: id });
  const stuck = work.filter(isStuck).flatMap(({ subject }) => subject.platform ?? []);
  // Nobody works on a text whose draft has failed its check.
  for (const { platform, state } of turn.publicationsOf(id)) {
    const isUnattended = !work.some(({ subject }) => (subject.platform ?? platform) === platform);
    if (state === "pending" && isUnattended && hasFailedDraft(turn, id)) stuck.push(platform);
  }
  const message = {
    kind: "progress",
    topic: { id, title, status, returns_at },
    publications: turn.publicationsOf(id),
    stuck,
    offer,
    paused: turn.facts.pause !== null,
    platforms: platformsFor(turn, topic),
  } as const;
  turn.post(message, { card: `progress:${id}`, about: { topic_id: id }, ...placing });
}

/** Everything about a topic that can be acted on, sent afresh. */
export function showTopic(turn: Turn, { topic_id }: IntentOf<"show-topic">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  const publications = turn.publicationsOf(topic_id);
  if (publications.length === 0 || topic.status === "candidate") postTopicCard(turn, topic);
  const draft = turn.drafts.get(topic_id);
  if (
    draft &&
    hasFailedDraft(turn, topic_id) &&
    topic.status === "drafted" &&
    turn.unsettled({ topic_id, platform: undefined }).length === 0
  ) {
    putDraftToOwner(turn, topic, draft);
  }
  for (const publication of publications) {
    if (publication.state === "ready") postPreview(turn, publication, { silent: true });
    if (publication.problem) postProblem(turn, publication);
  }
  for (const assignment of turn.unsettled({ topic_id }).filter(isStuck)) {
    showBlock(turn, assignment);
  }
  if (publications.length > 0 && topic.status !== "candidate") postProgress(turn, topic, {});
}

export function showEvidence(turn: Turn, { topic_id }: IntentOf<"show-sources">): void {
  const topic = topicIn(turn, topic_id);
  const { points = [], check } = turn.drafts.get(topic_id) ?? {};
  const not_found = (check?.rows ?? [])
    .filter(({ finding }) => finding.code === "passage-not-found")
    .flatMap(({ finding }) => points[Number(finding.values.point) - 1] ?? []);
  if (topic) {
    turn.post(
      {
        kind: "evidence",
        topic,
        points,
        not_found,
        sources: sourceLines(turn, topic),
      },
      { about: { topic_id } },
    );
  }
}

function announcePublications(turn: Turn, topic: Topic): void {
  const publications = turn.publicationsOf(topic.id);
  const alone = publications.filter(({ state }) => state === "pending" || state === "ready").length === 1;
  const moves = publications.map((now) => ({ now, was: turn.publications.before(now) }));

  for (const { now, was } of moves) {
    // Of a topic's previews only one message rings: the progress card that follows them, or the only preview.
    if (now.state === "ready" && was?.state !== "ready") {
      postPreview(turn, now, { silent: !alone });
    } else if (was?.state === "ready" && now.state !== "ready" && now.text) {
      postPreview(turn, { ...was, state: now.state }, { mode: "refresh" });
    }
    if (!isDeepStrictEqual(now.problem, was?.problem ?? null)) postProblem(turn, now);
  }

  const beingWritten = turn
    .unsettled({ topic_id: topic.id })
    .some((work) => isActive(work) && ["adapt", "check", "proofread", "write"].includes(work.task));
  const wasBeingWritten = turn.assignments
    .changed()
    .some(
      ({ task, subject }) => subject.topic_id === topic.id && ["adapt", "check", "proofread"].includes(task),
    );
  const offered =
    !alone && wasBeingWritten && !beingWritten && publications.some(({ state }) => state === "ready");
  const standing = ({ state, held, due_at, waits_until, problem }: Publication) => [
    state,
    held,
    due_at,
    waits_until,
    problem?.code,
  ];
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
        now.state !== "ready",
    );
  if (offered) {
    postProgress(turn, topic, {});
  } else if (sending && topic.status !== "rejected") {
    postProgress(turn, topic, { mode: "update", silent: true }, !beingWritten);
  } else if (moves.some(({ now, was }) => now.state !== was?.state)) {
    // This card stands above the new previews, so it must not offer to publish them.
    postProgress(turn, topic, { mode: "refresh" }, false);
  }
}

/** Runs last in every turn. No stage sets a drafted topic's status or redraws a card: both follow from the records. */
export function keepCardsTrue(turn: Turn): void {
  const touched = new Set([
    ...turn.topics.changed().map(({ id }) => id),
    ...turn.publications.changed().map(({ topic_id }) => topic_id),
    ...turn.assignments.changed().map(({ subject }) => subject.topic_id),
  ]);
  for (let topic of turn.topics.all().filter(({ id }) => touched.has(id))) {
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
