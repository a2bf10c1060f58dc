import { type Assignment, isActive, isStuck } from "../../../src/domain/assignment.js";
import { lacksMaterial } from "../../../src/domain/block.js";
import { isTake } from "../../../src/domain/item.js";
import type { Materials, Task, TriagePick } from "../../../src/domain/jobs.js";
import type { Phrase } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import { type Candidate, openStatuses, type Reshaping, type Topic } from "../../../src/domain/topic.js";
import { confirmHandOver } from "../core/assignments.js";
import { postTopicCard } from "../core/cards.js";
import { itemsNamed, reshape, sourceTexts, voicesWith } from "../core/items.js";
import { resumeAssignment } from "../core/resuming.js";
import { openRuns } from "../core/runs.js";
import { topicIn } from "../core/topic-records.js";
import { withMoreSources } from "../drafts/core-draft.js";
import type { Stage, Turn } from "../turn.js";
import { canBeRewritten, startWriting } from "../writing/revising.js";
import { revisionsUnderWay } from "../writing/waiting.js";
import { openTopic } from "./candidates.js";
import { putAway, stakesOfPuttingAway } from "./deciding.js";

const CALLS_FOR_A_CARD = 3;

/** Work that will change a topic's material or angle. */
const reshapingTasks: Task[] = ["read-link", "propose", "divide", "word-queries", "research"];

/** Has the reviewer make a card of the picked sources of an existing topic. */
export function assignCard(
  turn: Turn,
  pick: TriagePick,
  topic: Topic,
  subject: Assignment["subject"],
  feedback: Pick<Materials["propose"], "again" | "doubts"> = {},
): Assignment {
  const sources = sourceTexts(turn, { ...topic, merged_source_ids: pick.item_ids });
  const { platforms } = turn.situation;
  const material = { pick, sources, platforms, use_model: true, max_calls: CALLS_FOR_A_CARD, ...feedback };
  return turn.assign("reviewer", "propose", material, { subject });
}

export function pickOf({ merged_source_ids, voices }: Topic, why: string): TriagePick {
  return { item_ids: merged_source_ids, voices, why };
}

/**
 * The topic, if it is open, has sources, and a model can be asked about it. Otherwise the owner is told why
 * not.
 */
function forReviewer(turn: Turn, topic_id: number): Topic | undefined {
  const topic = topicIn(turn, topic_id, openStatuses);
  if (!topic) return undefined;
  if (!turn.hasModel("reviewer")) turn.refuse("needs-model");
  else if (topic.merged_source_ids.length === 0)
    turn.refuse("topic-has-no-sources", { id: String(topic_id) });
  else return topic;
  return undefined;
}

export function changeAngle(turn: Turn, { topic_id, wish = "Another angle." }: RequestOf<"angle">): void {
  const topic = forReviewer(turn, topic_id);
  if (!topic) return;
  turn.cancel(turn.unsettled({ topic_id }).filter(({ subject }) => subject.reshaping?.did === "angle"));
  const again = { wish, last_angle: `${topic.title}: ${topic.recommended_angle}` };
  const subject = { topic_id, reshaping: { did: "angle", of: "" } } as const;
  confirmHandOver(turn, assignCard(turn, pickOf(topic, topic.thesis ?? ""), topic, subject, { again }));
}

/**
 * Takes each list's first id, then each one's second, and so on, since workers mostly read a topic's first
 * sources.
 */
function interleaved(lists: readonly string[][]): string[] {
  const ranked = lists.flatMap((list) => [...list.entries()]).sort(([a], [b]) => a - b);
  return [...new Set(ranked.map(([, id]) => id))];
}

export function merge(turn: Turn, { topic_id, others }: RequestOf<"merge">): void {
  const all = [topic_id, ...others]
    .map((id) => topicIn(turn, id, openStatuses))
    .filter((one) => one !== undefined);
  const [first, ...rest] = all;
  if (others.length === 0) turn.refuse("ask-merge");
  if (!first || rest.length === 0 || rest.length < others.length) return;
  const absorbed = rest.filter((other) => putAway(turn, other, { status: "shelved", replaced_by: topic_id }));
  if (absorbed.length === 0) return;
  const parts = [first, ...absorbed];
  const sourced = {
    merged_source_ids: interleaved(parts.map(({ merged_source_ids }) => merged_source_ids)),
    added: parts.flatMap(({ added = [] }) => added),
    pinned: parts.flatMap(({ pinned = [] }) => pinned),
    takes: Object.fromEntries(parts.flatMap(({ takes = {} }) => Object.entries(takes))),
  };
  const merged = reshape(
    turn,
    first,
    absorbed.map(({ id }) => ({ did: "merged", of: String(id) })),
    {
      ...sourced,
      voices: voicesWith(turn, first, sourced),
      thesis: parts.flatMap(({ thesis }) => thesis ?? []).join("\n") || undefined,
      photos: parts.flatMap(({ photos }) => photos),
    },
  );
  if (!turn.hasModel("reviewer") || merged.merged_source_ids.length === 0) return;
  const why = `The owner has merged these topics into one: ${parts.map(({ title }) => title).join("; ")}`;
  const subject = { topic_id, reshaping: { did: "merged", of: "" } } as const;
  confirmHandOver(turn, assignCard(turn, pickOf(merged, why), merged, subject));
}

export function stakesOfMerging(turn: Turn, { others }: RequestOf<"merge">): Phrase[] {
  return others.flatMap((topic_id) => stakesOfPuttingAway(turn, { topic_id }));
}

export function split(turn: Turn, { topic_id, wish = "" }: RequestOf<"split">): void {
  const topic = forReviewer(turn, topic_id);
  if (!topic) return;
  const material = { title: topic.title, wish, sources: sourceTexts(turn, topic) };
  confirmHandOver(turn, turn.assign("reviewer", "divide", material, { subject: { topic_id } }));
}

export const divideStage: Stage<"divide"> = {
  done(turn, { subject }, { parts: [first, second] }) {
    const topic = turn.topics.get(subject.topic_id);
    if (!topic || !openStatuses.includes(topic.status)) return;
    const split_off = second.item_ids.filter((id) => !first.item_ids.includes(id));
    assignCard(turn, first, topic, { topic_id: topic.id, reshaping: { did: "split", of: "" }, split_off });
    const inherits = shareOfSources(turn, topic, second.item_ids);
    assignCard(turn, second, topic, { reshaping: { did: "split", of: String(topic.id) }, inherits });
  },
};

/**
 * The marks and the thesis that go with these sources in a split. A line of the thesis follows the take that
 * states it.
 */
function shareOfSources(
  turn: Turn,
  topic: Topic,
  ids: string[],
): Pick<Topic, "added" | "pinned" | "takes" | "thesis"> {
  const isHeld = (id: string): boolean => ids.includes(id);
  const takes = itemsNamed(turn, ids).filter(isTake);
  const lines = topic.thesis?.split("\n").filter((line) => takes.some(({ text }) => text.includes(line)));
  return {
    added: topic.added?.filter(isHeld),
    pinned: topic.pinned?.filter(isHeld),
    takes: Object.fromEntries(Object.entries(topic.takes ?? {}).filter(([id]) => isHeld(id))),
    thesis: lines?.join("\n") || undefined,
  };
}

/**
 * Removes only what was split off. Sources that the reviewer never saw, such as those added meanwhile, stay.
 */
function withoutSplitOff(turn: Turn, topic: Topic, split_off: readonly string[]): Partial<Topic> {
  const merged_source_ids = topic.merged_source_ids.filter((id) => !split_off.includes(id));
  const dropped = [...(topic.dropped ?? []), ...split_off];
  return { merged_source_ids, dropped, ...shareOfSources(turn, topic, merged_source_ids) };
}

/** The reviewer's card for a topic that the owner has reshaped, or for the part that was split off one. */
export function takeReshapedCard(
  turn: Turn,
  { topic_id, split_off, inherits }: Assignment["subject"],
  card: Candidate,
  reshaping: Reshaping,
): void {
  const { merged_source_ids: _ids, platforms: _platforms, voices, ...judgement } = card;
  const topic = turn.topics.get(topic_id ?? Number(reshaping.of));
  if (!topic || !openStatuses.includes(topic.status)) return;
  if (topic_id === undefined) {
    openTopic(turn, { ...card, ...inherits }, { reviewed: true, silent: true });
    return;
  }
  const news = reshaping.did === "merged" ? [] : [reshaping];
  reshape(turn, topic, news, {
    ...judgement,
    reviewed: true,
    ...(split_off && { ...withoutSplitOff(turn, topic, split_off), voices }),
  });
}

/** Whether more changes are on their way, or a plan is about to have it written anyway. */
function isStillChanging(turn: Turn, { id: topic_id, is_recast }: Topic): boolean {
  // A change to the draft takes added material in as well.
  const writes = (request: Request | undefined): boolean =>
    request?.type === "write" || (request?.type === "revise" && request.platforms.length === 0 && !is_recast);
  const isPlanned = openRuns(turn).some(({ plan }) =>
    plan?.steps.some(
      (step) => step.topic_id === topic_id && step.state === "waiting" && writes(step.requests[0]),
    ),
  );
  return (
    isPlanned ||
    revisionsUnderWay(turn, topic_id).length > 0 ||
    turn.unsettled({ topic_id }).some((work) => isActive(work) && reshapingTasks.includes(work.task))
  );
}

/**
 * The owner is asked before a rewrite would undo their approval or edit, or replace a draft because of
 * research alone.
 */
function needsConsentToRewrite(turn: Turn, topic: Topic, isOwnersDoing: boolean): boolean {
  const hasActed = turn
    .publicationsOf(topic.id)
    .some(({ state, edited }) => edited || !["pending", "ready", "dropped"].includes(state));
  return hasActed || (!isOwnersDoing && topic.status === "drafted");
}

/** Once a topic's changes are all in, its card shows them together, and its draft follows. */
export function showReshaped(turn: Turn): void {
  for (const changed of turn.topics.all()) {
    const { id, reshapings = [] } = changed;
    if (reshapings.length === 0 || isStillChanging(turn, changed)) continue;
    const topic = turn.changeTopic(changed, { reshapings: [] });
    const isBehind = topic.outdated === true && canBeRewritten(turn, topic);
    const stuck = turn
      .unsettled({ topic_id: id, platform: undefined })
      .find((work) => isStuck(work) && lacksMaterial(work.block));
    // The card is edited in place rather than sent again if research has reported the change, or a plan has
    // gone on to write.
    const isOwnersDoing = reshapings.some(({ did }) => did !== "found");
    const isNews =
      isOwnersDoing && (isBehind || turn.unsettled({ topic_id: id }).every((work) => !work.part_of));
    const offers_rewrite = isBehind && !stuck && needsConsentToRewrite(turn, topic, isOwnersDoing);
    postTopicCard(turn, topic, isNews ? {} : { mode: "refresh" }, { reshapings, offers_rewrite });
    if (isBehind && stuck) resumeAssignment(turn, stuck, { material: withMoreSources(turn, stuck, topic) });
    else if (isBehind && !offers_rewrite && topic.preparation?.awaits !== "answers")
      startWriting(turn, topic, { mayAddTo: true });
  }
}
