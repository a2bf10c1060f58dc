import { type Assignment, isActive } from "../../../src/domain/assignment.js";
import { type Item, isTake } from "../../../src/domain/item.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { type Inquiry, RESEARCH_LIMITS } from "../../../src/domain/research.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { confirmHandOver } from "../core/assignments.js";
import { asSourceText, itemsNamed, itemsOf, titleOf, trustedOriginsOf } from "../core/items.js";
import { topicIn } from "../core/topic-records.js";
import { materialAtHand } from "../sources/at-hand.js";
import { learnFromList, termsKnown } from "../sources/terms.js";
import type { Stage, Turn } from "../turn.js";
import { askBeforeSearching, hasServicesToAskAbout, type Searches } from "./services.js";

const STORED_WEIGHED = 6;
const TITLES_TOLD = 8;
const LONGEST_REQUEST = 600;

const DEFAULT_REQUEST =
  "Evidence for this topic, the paper or report behind its sources, and the strongest objection.";
const OBJECTIONS_REQUEST = "The strongest objections, and evidence against it.";

/** A topic's sources, or else what the owner has just sent. */
function materialOn(turn: Turn, topic: Topic | undefined): Item[] {
  if (topic) return itemsOf(turn, topic);
  return itemsNamed(
    turn,
    materialAtHand(turn).map(({ item_id }) => item_id),
  );
}

/**
 * What the researcher is told. Of the owner's own material it gets only the thesis, since its queries leave
 * the machine.
 */
function inquiryOn(turn: Turn, topic: Topic | undefined, request: string): Inquiry {
  const items = materialOn(turn, topic);
  const source_titles = items
    .filter(({ own }) => !own)
    .slice(0, TITLES_TOLD)
    .map((item) => clip(titleOf(item), 120));
  // An unreviewed card bears the title of its first source, which may be a note.
  const isNotesTitle = topic && !topic.reviewed && !topic.thesis && items.find((item) => !isTake(item))?.own;
  const about = {
    title: isNotesTitle ? "" : (topic?.title ?? ""),
    angle: topic?.thesis ?? topic?.recommended_angle ?? "",
  };
  return {
    request: clip(request, LONGEST_REQUEST),
    topic: topic || source_titles.length > 0 ? { ...about, source_titles } : null,
  };
}

export function startResearch(
  turn: Turn,
  { topic_id, request, objections, calls = 1 }: RequestOf<"research">,
): void {
  const named = topic_id === undefined ? undefined : topicIn(turn, topic_id);
  if (topic_id !== undefined && !named) return;
  const wanted = [objections && OBJECTIONS_REQUEST, request].filter(Boolean).join(" ") || DEFAULT_REQUEST;
  const inquiry = inquiryOn(turn, named, wanted);
  const isUnderWay = ({ task, subject }: Assignment): boolean =>
    (task === "word-queries" || task === "research") && subject.inquiry?.request === inquiry.request;
  // What is found for a topic that is closed starts a new piece.
  const subject = {
    topic_id: named && openStatuses.includes(named.status) ? topic_id : undefined,
    inquiry,
    speaker: turn.speaker,
    extra_calls: Math.max(0, calls - 1),
  };
  if (!turn.hasModel("reviewer")) turn.refuse("needs-model");
  else if (turn.unsettled({ topic_id: subject.topic_id }).filter(isActive).some(isUnderWay))
    turn.answer("research-under-way");
  else confirmHandOver(turn, turn.assign("researcher", "word-queries", inquiry, { subject }));
}

/**
 * Starts research for a blocked writer. The owner is not asked, so it uses only services that they have
 * agreed to before.
 */
export function researchForWriter(turn: Turn, topic: Topic): void {
  // What the writer says that it needs may quote a note, so it stays out of the queries.
  const inquiry = inquiryOn(turn, topic, DEFAULT_REQUEST);
  turn.assign("researcher", "word-queries", inquiry, {
    subject: { topic_id: topic.id, inquiry, for_writer: true },
  });
}

function assignSearches(
  turn: Turn,
  { topic_id, inquiry, worded, calls }: Searches,
  for_writer?: boolean,
): void {
  const topic = turn.topics.get(topic_id);
  const known = topic ? [...itemsOf(turn, topic), ...itemsNamed(turn, topic.dropped ?? [])] : [];
  learnFromList(turn, worded.terms);
  const stored = turn
    .read("found_items", worded.terms, { learnt: termsKnown(turn), most: STORED_WEIGHED + known.length })
    .filter(({ id }) => !known.some((item) => item.id === id));
  const outside = (topic ? known : materialOn(turn, undefined)).filter(({ own }) => !own);
  const material = {
    ...inquiry,
    queries: worded.queries,
    withheld: worded.withheld,
    services: turn.situation.searches.map(({ name }) => name).filter((name) => turn.facts.may_search[name]),
    sources: itemsNamed(
      turn,
      stored.slice(0, STORED_WEIGHED).map(({ id }) => id),
    ).map(asSourceText),
    held: outside.flatMap((item) => (item.url ? [{ title: titleOf(item), url: item.url }] : [])),
    trusted_origins: [...new Set(outside.flatMap((item) => trustedOriginsOf(turn, item)))],
    max_calls: RESEARCH_LIMITS.calls - calls,
  };
  turn.assign("researcher", "research", material, {
    subject: { topic_id, inquiry, for_writer, speaker: turn.speaker },
  });
}

export function runSearches(turn: Turn, searches: RequestOf<"run-searches">): void {
  if (searches.topic_id === undefined || topicIn(turn, searches.topic_id, openStatuses))
    assignSearches(turn, searches);
}

export const queriesStage: Stage<"word-queries"> = {
  done(turn, { subject, usage, calls_before }, worded) {
    const { topic_id, inquiry, for_writer, speaker = null, extra_calls = 0 } = subject;
    if (!inquiry) return;
    turn.speaker = speaker;
    const searches = {
      topic_id,
      inquiry,
      worded,
      calls: extra_calls + Math.max(1, usage.calls - calls_before),
    };
    if (hasServicesToAskAbout(turn) && worded.queries.length > 0 && !for_writer)
      askBeforeSearching(turn, searches);
    else assignSearches(turn, searches, for_writer);
  },
  // Failed research for a writer is not reported, since the writer's own block says what is needed.
  stopped: (_turn, { subject }) => subject.for_writer === true,
};
