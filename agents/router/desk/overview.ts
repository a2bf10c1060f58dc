import { isActive, isStuck } from "../../../src/domain/assignment.js";
import { shareUsed } from "../../../src/domain/budget.js";
import { failures } from "../../../src/domain/check.js";
import type { MessageOf, Phrase, Stuck, TopicLine } from "../../../src/domain/message.js";
import { awaitsLink, type Publication } from "../../../src/domain/publication.js";
import { after, DAY } from "../../../src/domain/time.js";
import { isPiece, isUndecided, openStatuses, type Topic } from "../../../src/domain/topic.js";
import { timesOf } from "../calendar/bookings.js";
import { lanesAway } from "../core/absent-workers.js";
import { noteTalk } from "../core/talk.js";
import { awaitedOf, RECENT } from "../core/topic-records.js";
import { openPlans, showPlan } from "../plans/planning.js";
import { askAgainToSearch } from "../research/services.js";
import { activeSources, failingSources } from "../sources/collecting.js";
import type { Turn } from "../turn.js";
import { costOf } from "./cost.js";
import { WEEK_DAYS } from "./retrospective.js";
import { blockOfStall } from "./stalls.js";

function lineOf({ id, title, status, returns_at, kept, planned_at }: Topic): TopicLine {
  return { id, title, status, returns_at, kept, planned_at };
}

function waitingForOwner(turn: Turn): TopicLine[] {
  return turn.topics.all().flatMap((topic) => {
    const named = (test: (one: Publication) => boolean): string[] =>
      turn
        .publicationsOf(topic.id)
        .filter(test)
        .map(({ platform }) => platform);
    const awaiting = named(({ state, held }) => state === "ready" || (state === "queued" && held));
    const handed = named(({ state }) => state === "handed");
    const [planned] = Object.values(timesOf(turn, topic)).sort();
    const line = { ...lineOf(topic), missed: planned && planned < turn.now ? planned : undefined };
    const is_corrected = turn.facts.corrections.some(({ topic_id }) => topic_id === topic.id);
    if (awaiting.length + handed.length > 0) return [{ ...line, awaiting, handed, is_corrected }];
    const awaits = awaitedOf(turn, topic);
    if (awaits) return [{ ...line, awaits }];
    return isUndecided(topic) || (line.missed && topic.status === "candidate") ? [line] : [];
  });
}

export function stuckWork(turn: Turn): Stuck[] {
  const { review_block } = turn.facts;
  const assignments = turn.assignments
    .all()
    .filter(isStuck)
    .map(({ worker, subject, block }) => ({ worker, topic_id: subject.topic_id ?? null, block }));
  const drafts = turn.drafts.all().flatMap(({ topic_id, check }) => {
    const [row] = failures(check.rows);
    const waits =
      turn.topics.get(topic_id)?.status === "drafted" && turn.unsettled({ topic_id }).length === 0;
    return row && waits && !check.overridden ? [{ worker: row.checker, topic_id, block: row.finding }] : [];
  });
  const posts = turn.publications
    .all()
    .flatMap(({ platform, topic_id, problem }) =>
      problem ? [{ worker: `publisher-${platform}`, topic_id, block: problem }] : [],
    );
  return [
    ...(review_block ? [{ worker: "reviewer", topic_id: null, block: review_block }] : []),
    ...turn.facts.stalls.map((stall) => ({ worker: "router", topic_id: null, block: blockOfStall(stall) })),
    ...assignments,
    ...drafts,
    ...posts,
  ];
}

export function listTopics(turn: Turn): void {
  const open = turn.topics.all().filter(({ status }) => openStatuses.includes(status));
  noteTalk(turn, { kind: "listed", topic_ids: open.map(({ id }) => id) });
  turn.post({
    kind: "topics",
    topics: open.map((topic) => ({ ...lineOf(topic), awaits: awaitedOf(turn, topic) })),
  });
}

export function listAfterOutage(turn: Turn): void {
  const stuck = stuckWork(turn).flatMap(({ topic_id }) => turn.topics.get(topic_id) ?? []);
  const topics = [
    ...new Map([...waitingForOwner(turn), ...stuck.map(lineOf)].map((line) => [line.id, line])).values(),
  ];
  if (topics.length > 0) turn.post({ kind: "topics", topics, heading: "after-outage" }, { silent: true });
}

function workersElsewhere(turn: Turn): { worker: string; hosts: string[] }[] {
  const alive = turn.situation.runners.filter((runner) => runner.alive);
  return [...new Set([...lanesAway(turn), ...alive.flatMap(({ lanes }) => lanes)])].map((worker) => ({
    worker,
    hosts: alive.filter(({ lanes }) => lanes.includes(worker)).map(({ host }) => host),
  }));
}

function scheduledPosts(turn: Turn): Publication[] {
  return turn.publications
    .all()
    .filter(({ state, held }) => state === "queued" && !held)
    .filter((one) => awaitsLink(one) || (one.due_at && one.due_at > turn.now));
}

export function showStatus(turn: Turn): void {
  const working = turn.assignments.all().filter((work) => isActive(work) && work.task !== "understand");
  turn.post({
    kind: "status",
    working,
    waiting: waitingForOwner(turn),
    stuck: stuckWork(turn),
    elsewhere: workersElsewhere(turn),
    raw_items: turn.read("raw_items").count,
    unread: turn.facts.unread.flatMap(({ files }) => files).length,
    scheduled: scheduledPosts(turn),
    paused: turn.facts.pause !== null,
  });
  for (const { id, plan } of openPlans(turn)) showPlan(turn, id, plan.steps, true);
  askAgainToSearch(turn);
}

function gatherDigest(turn: Turn): MessageOf<"digest"> {
  const since = turn.facts.last_digest_at ?? after(turn.now, -DAY);
  turn.includeTopicsSince(after(turn.now, -RECENT));
  const pieces = turn.topics.all().filter(isPiece);
  const published = pieces.flatMap((topic) => {
    const publications = turn
      .publicationsOf(topic.id)
      .filter(({ state, updated_at }) => state === "success" && updated_at >= since);
    return publications.length > 0 ? [{ topic: lineOf(topic), publications }] : [];
  });
  const used = shareUsed(turn.read("ledger"), turn.settings, turn.now);
  return {
    kind: "digest",
    waiting: waitingForOwner(turn),
    published,
    scheduled: scheduledPosts(turn),
    stuck: stuckWork(turn),
    sources: { active: activeSources(turn).length, failing: failingSources(turn) },
    cost: costOf(turn, turn.read("spending", since)),
    ...(used > 0 && { budget_used: used }),
  };
}

/** A name for each line that may stand for days. The names are stored, so they hold none of the owner's words. */
function standingIn({ waiting, scheduled = [], stuck, sources }: MessageOf<"digest">): string[] {
  return [
    ...waiting.flatMap(({ id, awaits, awaiting, handed = [] }) =>
      awaiting
        ? [...awaiting.map((name) => `tap ${id} ${name}`), ...handed.map((name) => `post ${id} ${name}`)]
        : `decide ${id} ${awaits ?? "card"}`,
    ),
    ...waiting.flatMap(({ id, missed }) => (missed ? `missed ${id} ${missed}` : [])),
    ...scheduled.map(({ topic_id, platform, due_at }) => `scheduled ${topic_id} ${platform} ${due_at}`),
    ...stuck.map(({ worker, topic_id, block }) => `stuck ${topic_id} ${worker} ${block.code}`),
    ...sources.failing.map(({ id }) => `failing ${id}`),
  ];
}

export function sendDigest(turn: Turn): void {
  turn.post(gatherDigest(turn));
}

/** After this many digests in a row with no news, only one a week is sent. */
const MOST_QUIET_DIGESTS = 2;

/** A digest that has nothing new to say makes no sound, and soon stops coming every day. */
export function sendEveningDigest(turn: Turn): void {
  const digest = gatherDigest(turn);
  const standing = standingIn(digest);
  const { facts } = turn;
  const hasNews = digest.published.length > 0 || standing.some((line) => !facts.digest_lines.includes(line));
  facts.digest_lines = standing;
  facts.quiet.digests = hasNews ? 0 : facts.quiet.digests + 1;
  if (facts.quiet.digests <= MOST_QUIET_DIGESTS || facts.quiet.digests % WEEK_DAYS === 0)
    turn.post(digest, { silent: !hasNews });
}

export function showHelp(turn: Turn): void {
  const empty = turn.sources.all().length === 0;
  const lines: Phrase[] = [
    { key: "help" },
    ...(turn.situation.models.writer ? [] : [{ key: "no-model" } as const]),
  ];
  turn.post({
    kind: "notice",
    lines,
    choices: [
      ...(empty ? [{ label: "try-examples", request: { type: "try-examples" } } as const] : []),
      { label: "commands", request: { type: "commands" } },
    ],
  });
}
