import { isTake } from "../../../src/domain/item.js";
import { type Choice, type Phrase, reasonChoices } from "../../../src/domain/message.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { after, DAY } from "../../../src/domain/time.js";
import { openStatuses, rejectKindIn, type Topic, type TopicStatus } from "../../../src/domain/topic.js";
import { addTake, itemsOf } from "../core/items.js";
import { expectAnswer } from "../core/questions.js";
import { thenDo } from "../core/runs.js";
import { awaitedOf, mayGoTo, mergeItems, topicIn } from "../core/topic-records.js";
import { withAim } from "../drafts/brief.js";
import { takesNewText } from "../drafts/core-draft.js";
import { hasTextsAtStake, setTargets } from "../drafts/targets.js";
import { planTime } from "../posts/offering.js";
import type { Turn } from "../turn.js";
import { canBeRewritten, rewriteWithTake, startWriting } from "../writing/revising.js";
import { restore } from "../writing/versions.js";

/** A topic in any of these states can still be approved. */
const undrafted: readonly TopicStatus[] = ["candidate", "rejected", "expired", "shelved"];

function askForTake(turn: Turn, { id, question }: Topic): void {
  const about = { topic_id: id, expects: "take" } as const;
  expectAnswer(turn, about);
  const lines: Phrase[] = [
    { key: "ask-take", values: { id: String(id), question } },
    ...(question ? [] : [{ key: "default-question" } as const]),
  ];
  const choices: Choice[] = [
    { label: "write-without", request: { type: "write", topic_id: id, without_take: true } } as const,
  ];
  turn.post({ kind: "notice", lines, choices }, { card: `take:${id}`, mode: "update", about });
}

function approve(
  turn: Turn,
  { topic_id, take, without_take, length, is_long, wish }: RequestOf<"write">,
): void {
  const written = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const hasArticle = draft?.article !== undefined;
  if (written && hasArticle && (length || wish) && canBeRewritten(turn, written)) {
    if (take) addTake(turn, written, take);
    thenDo(turn, {
      type: "revise",
      topic_id,
      platforms: [],
      instruction: take ?? wish ?? `${length}`,
      length,
    });
    return;
  }
  if (take && written && rewriteWithTake(turn, written, take)) return;
  if (written && canBeRewritten(turn, written)) {
    if (written.outdated || length || wish || (is_long && !hasArticle && !written.preparation)) {
      startWriting(turn, written, { mayAddTo: !length && !wish });
      return;
    }
    if (awaitedOf(turn, written) && !turn.tapped && !turn.partOf) {
      thenDo(turn, { type: "proceed", topic_id });
      return;
    }
  }
  // A plan's step to write a topic has nothing to do if that topic is approved or drafted already.
  if (turn.partOf && (written?.status === "approved" || written?.status === "drafted")) return;
  // A tap on a stale card must not revive a topic that was put away since. A typed command may.
  const topic = topicIn(turn, topic_id, turn.tapped && !without_take ? ["candidate"] : undrafted);
  if (!topic || !takesNewText(turn, topic)) return;
  const hasTake = take !== undefined || itemsOf(turn, topic).some(isTake);
  if (turn.settings.review.wait_for_take && !hasTake && !without_take) {
    askForTake(turn, topic);
    return;
  }
  mergeItems(turn, topic);
  if (draft && hasArticle && !take && !topic.outdated) {
    // A long piece that was put away comes back as it was.
    restore(turn, topic, { ...draft, awaits_owner: true });
    return;
  }
  const withTake = take ? addTake(turn, topic, take, topic.question) : topic;
  startWriting(turn, turn.changeTopic(withTake, { status: "approved", returns_at: null }));
}

export function reject(turn: Turn, { topic_id, reason }: RequestOf<"reject">): void {
  const topic = topicIn(turn, topic_id, turn.tapped ? ["candidate"] : ["candidate", "approved", "drafted"]);
  const rejection = { reject_reason: reason ?? null, reject_kind: rejectKindIn(reason ?? "") };
  if (!topic || !putAway(turn, topic, { status: "rejected", ...rejection })) return;
  // After a tap the card itself offers the reasons.
  if (turn.tapped || reason) {
    turn.answer("rejected", { id: String(topic_id) });
  } else {
    turn.post({
      kind: "notice",
      lines: [{ key: "rejected", values: { id: String(topic_id) } }, { key: "ask-reason" }],
      choices: reasonChoices(topic_id),
    });
  }
}

export function shelve(turn: Turn, { topic_id }: RequestOf<"shelve">): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted"]);
  if (topic && putAway(turn, topic, { status: "shelved" })) turn.answer("shelved", { id: String(topic_id) });
}

/** Stops all work on a topic, unless a post of it exists or may exist. */
export function putAway(turn: Turn, topic: Topic, change: Partial<Topic>): boolean {
  const wanted = turn.publicationsOf(topic.id).filter(isWanted);
  if (!wanted.every(isUnsent)) {
    turn.refuse("already-out", { id: String(topic.id) });
    return false;
  }
  turn.cancel(turn.unsettled({ topic_id: topic.id }));
  for (const publication of wanted) turn.move(publication, "drop");
  mergeItems(turn, topic);
  turn.changeTopic(topic, { ...change, returns_at: null });
  return true;
}

export function later(turn: Turn, { topic_id }: RequestOf<"later">): void {
  const topic = topicIn(turn, topic_id, ["candidate"]);
  if (!topic) return;
  if (topic.put_off) {
    turn.answer(topic.returns_at ? "put-off" : "put-off-before", { id: String(topic_id) });
    return;
  }
  const returns_at = after(turn.now, DAY);
  turn.changeTopic(topic, {
    put_off: true,
    returns_at,
    expires_at: after(returns_at, turn.settings.review.candidate_days * DAY),
  });
  turn.answer("put-off", { id: String(topic_id) });
}

/** Writes a topic, for the platforms and the time that came with the request. */
export function write(turn: Turn, request: RequestOf<"write">): void {
  const { topic_id, platforms, at } = request;
  const named = topicIn(turn, topic_id);
  if (!named) return;
  // A button under a card that has been decided since must not change its brief.
  const isStale = turn.tapped && named.status !== "candidate" && !canBeRewritten(turn, named);
  const found = isStale ? named : withAim(turn, named, request);
  if (platforms?.some((platform) => !mayGoTo(turn, found, platform))) {
    turn.answer("examples-stay-home", { id: String(topic_id) });
    return;
  }
  const unwritten = turn.publicationsOf(topic_id).length === 0;
  if (platforms && unwritten) turn.changeTopic(found, { distribution_targets: platforms });
  else if (platforms) setTargets(turn, { topic_id, platforms });
  if (at) planTime(turn, turn.topics.get(topic_id) ?? found, at);

  const topic = turn.topics.get(topic_id) ?? found;
  approve(turn, request);
  if ((platforms || at) && !turn.partOf) {
    const lines: Phrase[] = [
      {
        key: "planned-for",
        values: { id: String(topic_id), platforms: topic.distribution_targets.join(",") },
      },
    ];
    if (at) lines.push({ key: "time-remembered", values: { id: String(topic_id), time: at } });
    turn.post({ kind: "notice", lines }, { silent: true });
  }
}

export function writeFromAngle(
  turn: Turn,
  { angle, suggested: _suggested, ...aim }: RequestOf<"write-from-angle">,
): void {
  const topic = topicIn(turn, aim.topic_id, openStatuses);
  if (!topic) return;
  turn.changeTopic(topic, { recommended_angle: angle, outdated: true, is_recast: true });
  write(turn, { ...aim, type: "write" });
}

export function stakesOfPuttingAway(turn: Turn, { topic_id }: { topic_id: number }): Phrase[] {
  const values = { id: String(topic_id), title: turn.topics.get(topic_id)?.title ?? "" };
  return hasTextsAtStake(turn, topic_id) ? [{ key: "confirm-put-away", values }] : [];
}
