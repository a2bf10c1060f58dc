import { type Answer, CALLS_FOR_A_QUESTION, type Exhibit } from "../../../src/domain/answer.js";
import { dayOf } from "../../../src/domain/budget.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { addTake, itemsNamed } from "../core/items.js";
import { thenDo } from "../core/runs.js";
import { answersSoFar, noteTalk, recentTalk, topicsListed } from "../core/talk.js";
import { topicIn } from "../core/topic-records.js";
import { linksBeingRead, materialAtHand, waitsForFiles } from "../sources/at-hand.js";
import { readLinks } from "../sources/handed-over.js";
import { useUploadsAtHand } from "../sources/uploads.js";
import type { Stage, Turn } from "../turn.js";
import {
  cardOf,
  exhibitsAgain,
  exhibitsOn,
  itemExhibit,
  postsAndNews,
  postsByResponse,
  quotedExhibit,
  sourcesOf,
  unusedNotes,
  writingOf,
} from "./exhibits.js";
import { choiceFor, stepsToOffer } from "./suggestions.js";

const ANSWERS_RECALLED = 4;
const SOURCES_COMPARED = 3;
const LONGEST_RECALLED = 900;
const CARDS_GIVEN = 6;

const ASKS_FOR_UNUSED =
  /unused|(?:n['’]t|not|never)(?: \w+)? (?:used|written)|worth writing|[没未]有?(?:用|写)[过到上的]|还没[用写]|值得写|可以写/i;

const ASKS_IF_OUTDATED =
  /out.of.date|outdated|still (?:true|right|hold)|any(?:thing)? new|过时|还成立|新进展|新消息/i;

type Asked = RequestOf<"ask" | "cannot">;

function wordsOf({ parts, next }: Answer): string {
  const said = parts.map(({ text, numbers }) => text + numbers.map((number) => `[${number}]`).join(""));
  return clip([...said, ...next.map(({ text }) => text)].join(" ").trim(), LONGEST_RECALLED);
}

/** What "these" can mean where no topic is named: the cards that the owner saw last. */
function cardsInSight(turn: Turn): Exhibit[] {
  const open = turn.topics.all().filter(({ status }) => openStatuses.includes(status));
  const listed = open.filter(({ id }) => topicsListed(turn).includes(id));
  return (listed.length > 0 ? listed : open).slice(-CARDS_GIVEN).map(cardOf);
}

/** The links in the question, or else what the owner has just sent. */
function justSent(turn: Turn): Exhibit[] {
  const ownLinks = recentTalk(turn, "brought").filter(({ run_id }) => run_id && run_id === turn.run?.id);
  // The links stay at hand, in case the owner asks for a piece on them next.
  for (const entry of ownLinks) turn.talk.put({ ...entry, run_id: undefined });
  const ids = (ownLinks.length > 0 ? ownLinks : materialAtHand(turn)).flatMap(({ item_id }) => item_id ?? []);
  return itemsNamed(turn, [...new Set(ids)]).map(itemExhibit);
}

function materialFor(turn: Turn, request: Asked, topic: Topic | undefined, sent: Exhibit[]) {
  const { terms = [], about, links, compared = [] } = request;
  const isOnTopics = topic !== undefined || compared.length > 0;
  const earlier = answersSoFar(turn).slice(-ANSWERS_RECALLED);
  const last = earlier.at(-1);
  const onCard = topic ? sourcesOf(turn, topic) : [];
  const goesOn =
    last !== undefined && last.topic_id === topic?.id && !links?.length && !about && !request.item_ids;
  const cited = (goesOn ? last.answer.citations : []).filter(({ number }) => number > onCard.length);
  const all = [
    ...onCard,
    ...exhibitsAgain(
      turn,
      cited.map(({ id }) => id),
    ),
    ...sent,
    ...(request.quoted ? [quotedExhibit(request.quoted)] : []),
    ...(topic ? [cardOf(topic), ...writingOf(turn, topic.id)] : []),
    ...(topic?.follows?.topic_id ? writingOf(turn, topic.follows.topic_id).slice(0, 1) : []),
    ...compared
      .flatMap((id) => turn.topics.get(id) ?? [])
      .flatMap((one) => [cardOf(one), ...sourcesOf(turn, one).slice(0, SOURCES_COMPARED)]),
    ...(about === "results" ? postsByResponse(turn) : []),
    ...(!isOnTopics && ASKS_FOR_UNUSED.test(request.question) ? unusedNotes(turn) : []),
    ...(ASKS_IF_OUTDATED.test(request.question) ? postsAndNews(turn) : []),
    ...(about === "desk" ? [] : exhibitsOn(turn, terms)),
    ...(isOnTopics || about || sent.length > 0 ? [] : cardsInSight(turn)),
  ];
  const known = [...cited.map(({ id, number }) => [id, number]), ...onCard.map(({ id }, at) => [id, at + 1])];
  const isOnTheDesk =
    about === "desk" || request.type === "cannot" || cited.some(({ kind }) => kind === "manual");
  return {
    sources: all.filter(({ id }, at) => all.findIndex((other) => other.id === id) === at),
    numbers: Object.fromEntries(known) as Record<string, number>,
    earlier: earlier.map(({ question, answer }) => ({ question, answer: wordsOf(answer) })),
    with_manual: isOnTheDesk || (!isOnTopics && !about && !goesOn && sent.length === 0),
  };
}

/** Gives the editor the question, with all that the desk holds on it. Links in it are read first. */
export function askEditor(turn: Turn, request: Asked): void {
  const { question, topic_id, compared = [], take, links = [], terms = [], calls = 0 } = request;
  turn.topics.lookUp(compared);
  const topic = topic_id === undefined ? undefined : topicIn(turn, topic_id);
  if (topic_id !== undefined && !topic) return;
  if (!turn.hasModel("writer")) {
    turn.refuse(request.type === "cannot" ? "cannot" : "needs-model");
    return;
  }
  if (calls >= CALLS_FOR_A_QUESTION) {
    turn.say("question-out-of-calls", {}, [{ label: "answer-anyway", request: { ...request, calls: 0 } }]);
    return;
  }
  if (waitsForFiles(turn, request)) return;
  // A question makes the uploads at hand its material. One about a topic does so only until the desk has
  // asked what they are for.
  const isOnWhatIsAtHand = request.type === "ask" && !request.about && !request.item_ids;
  if (isOnWhatIsAtHand && (!topic || turn.facts.undecided_articles.length > 0)) useUploadsAtHand(turn);
  const { run } = turn;
  const hasReadLinks = recentTalk(turn, "brought").some(({ link, run_id }) => link && run_id === run?.id);
  if (run && links.length > 0 && request.type === "ask" && !hasReadLinks) {
    run.id ||= turn.nextId("run");
    readLinks(turn, links, { run_id: run.id });
    const assignment_ids = linksBeingRead(turn, run.id).map(({ id }) => id);
    thenDo(turn, request, { for: "work", assignment_ids, until: turn.now });
    return;
  }
  const sent = request.item_ids ? itemsNamed(turn, request.item_ids).map(itemExhibit) : justSent(turn);
  // A link that could not be read has said why, and an answer without it would be a guess.
  if (hasReadLinks && !sent.some(({ url }) => url)) return;
  const material = {
    question,
    terms,
    cannot: request.type === "cannot",
    topic: topic ? { id: topic.id, title: topic.title, status: topic.status } : null,
    ...materialFor(turn, request, topic, sent),
    desk: {
      platforms: turn.situation.platforms.map(({ name }) => name),
      today: dayOf(turn.now, turn.settings),
    },
    max_calls: CALLS_FOR_A_QUESTION - calls,
  };
  turn.assign("editor", "answer", material, {
    subject: { asked: { question, topic_id, take, cannot: material.cannot, speaker: turn.speaker } },
  });
}

export const answerStage: Stage<"answer"> = {
  done(turn, { subject: { asked } }, output) {
    if (!asked) return;
    const { question, topic_id, take, cannot, speaker } = asked;
    turn.speaker = speaker;
    const topic = turn.topics.get(topic_id);
    const keeps = take && topic && openStatuses.includes(topic.status);
    if (keeps) addTake(turn, topic, question);
    const said = { question: clip(question, 300), topic_id, ...(take && !topic && { view: question }) };
    const next = stepsToOffer(turn, { ...said, answer: output }, cannot);
    const answered = { ...said, answer: { ...output, next } };
    const { id: answer_id } = noteTalk(turn, { kind: "answered", ...answered });
    const choices = next.flatMap((step) => choiceFor(turn, step, answered) ?? []);
    turn.post(
      { kind: "answer", answer_id, answer: answered.answer, choices, ...(keeps && { kept_for: topic_id }) },
      { about: { topic_id, answer_id } },
    );
  },
};

export function showCitation(turn: Turn, { answer_id, number }: RequestOf<"citation">): void {
  const entry = recentTalk(turn, "answered").find(({ id }) => id === answer_id);
  const citation = entry?.answer.citations.find((one) => one.number === number);
  if (citation)
    turn.post(
      { kind: "citation", citation },
      { silent: true, about: { topic_id: entry?.topic_id, answer_id } },
    );
  else turn.answer("out-of-date");
}
