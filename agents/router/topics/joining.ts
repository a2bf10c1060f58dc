import type { Output } from "../../../src/domain/jobs.js";
import type { Phrase } from "../../../src/domain/message.js";
import { isStandIn } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { inert } from "../../../src/text/inert.js";
import { speakerOf } from "../../../src/text/shortlist/candidates.js";
import { postTopicCard } from "../core/cards.js";
import { itemsOf, leadingItems, titleOf } from "../core/items.js";
import { mergeItems, restsOnExamples } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { choiceToShow } from "./showing.js";

const SOURCES_KEPT_IN_FRONT = 5;

/** Adds new items on a story to its card, if that is still open. Gives whether any were added. */
export function joinTopic(
  turn: Turn,
  { topic_id, item_ids, voices }: Output<"triage">["joins"][number],
): boolean {
  const topic = turn.topics.get(topic_id);
  const added = item_ids.filter(
    (id) => !topic?.merged_source_ids.includes(id) && !topic?.dropped?.includes(id),
  );
  if (topic?.status !== "candidate" || added.length === 0) return false;
  if (restsOnExamples(turn, added) !== restsOnExamples(turn, topic.merged_source_ids)) return false;
  // The writer reads only the first few sources, so the front holds those that the card cites and two of the
  // new ones.
  const cited = [...topic.consensus, ...topic.differences, ...(topic.whats_new ? [topic.whats_new] : [])];
  const staying = topic.merged_source_ids.filter(
    (id, at) => at < SOURCES_KEPT_IN_FRONT || cited.some(({ source_id }) => source_id === id),
  );
  const heard = new Set(itemsOf(turn, topic).map(speakerOf));
  const heardAgain = new Set(
    leadingItems(turn, added)
      .map(speakerOf)
      .filter((speaker) => heard.has(speaker)),
  );
  const joined = turn.changeTopic(topic, {
    merged_source_ids: [...new Set([...staying, ...added.slice(0, 2), ...topic.merged_source_ids, ...added])],
    voices: topic.voices + Math.max(0, voices - heardAgain.size),
  });
  if (!isStandIn(topic) || !turn.situation.models.reviewer) mergeItems(turn, joined);
  postTopicCard(turn, joined, { mode: "refresh" });
  const [title = ""] = leadingItems(turn, added).map((item) => inert(clip(titleOf(item), 80)));
  const lines: Phrase[] = [
    { key: "items-joined", values: { id: String(topic_id), count: added.length, title } },
  ];
  turn.post({ kind: "notice", lines, choices: [choiceToShow(topic_id)] }, { silent: true });
  return true;
}
