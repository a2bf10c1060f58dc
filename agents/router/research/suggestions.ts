import type { Answer } from "../../../src/domain/answer.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import type { Aim, TalkEntryOf } from "../../../src/domain/talk.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import { hasJustAskedForTap } from "../core/questions.js";
import { thenDo } from "../core/runs.js";
import { answersSoFar, lastMentioned, recentTalk } from "../core/talk.js";
import { awaitedOf } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { canBeRewritten } from "../writing/revising.js";
import { servicesJustAskedAbout } from "./services.js";

type Step = Answer["next"][number];
type Answered = Pick<TalkEntryOf<"answered">, "question" | "topic_id" | "view" | "answer">;

/** The views that the owner has stated since the conversation was last about a topic. */
function viewsUpTo(turn: Turn, { view }: Answered): string | undefined {
  const answers = answersSoFar(turn);
  const since = answers.slice(answers.findLastIndex(({ topic_id }) => topic_id !== undefined) + 1);
  return [...new Set([...since.map((one) => one.view), view])].filter(Boolean).join("\n") || undefined;
}

/**
 * The button that starts a piece from a conversation with no open topic. If a card holds a cited source
 * already, the button writes that card.
 */
function newPiece(turn: Turn, answered: Answered): Choice | undefined {
  const { citations } = answered.answer;
  const item_ids = citations.filter(({ kind }) => kind === "item" || kind === "own").map(({ id }) => id);
  const take = viewsUpTo(turn, answered);
  const isItsOwn = ({ id, merged_source_ids }: Topic, cited: string): boolean =>
    cited === `card:${id}` || merged_source_ids.includes(cited);
  const cards = turn.topics.all().filter(({ status }) => status === "candidate");
  const [card] = citations.flatMap(({ id }) => cards.filter((topic) => isItsOwn(topic, id)));
  if (card) {
    const request = { type: "write", topic_id: card.id, take } as const;
    return { label: "write-topic", values: { id: String(card.id) }, request };
  }
  if (item_ids.length > 0)
    return { label: "write-about", request: { type: "write-about", links: [], item_ids, take } };
  return take ? { label: "open-idea", request: { type: "idea", words: take, thesis: take } } : undefined;
}

/** The button for one of the editor's suggestions, if that can be done as things stand. */
export function choiceFor(turn: Turn, step: Step, answered: Answered): Choice | undefined {
  const { question } = answered;
  const topic = turn.topics.get(answered.topic_id);
  const topic_id = topic && openStatuses.includes(topic.status) ? topic.id : undefined;
  const canWrite = topic && topic_id && (topic.status === "candidate" || canBeRewritten(turn, topic));
  switch (step.do) {
    case "write":
      if (topic?.status === "candidate")
        return { label: "write", request: { type: "write", topic_id: topic.id } };
      return topic_id ? undefined : newPiece(turn, answered);
    case "angle":
      if (!canWrite || !step.text) return undefined;
      return {
        label: "write-from-angle",
        request: { type: "write-from-angle", topic_id, angle: step.text, suggested: true },
      };
    case "revise":
      if (!canWrite || topic.status !== "drafted" || !step.text) return undefined;
      return {
        label: "revise-so",
        request: { type: "revise", topic_id, platforms: [], instruction: step.text, suggested: true },
      };
    case "research":
      return { label: "find-material", request: { type: "research", topic_id, request: question } };
    case "objections":
      return {
        label: "find-objections",
        request: { type: "research", topic_id, request: question, objections: true },
      };
    case "show":
      return topic && { label: "show-texts", request: { type: "show", topic_id: topic.id } };
    case "doctor":
      return { label: "doctor", request: { type: "doctor" } };
    case "review":
      if (turn.sources.all().length > 0) return { label: "review", request: { type: "review" } };
      return { label: "get-started", request: { type: "start" } };
  }
}

/** The editor's own suggestions that can be done, or else the usual ones, so that no answer is a dead end. */
export function stepsToOffer(turn: Turn, answered: Answered, cannot = false): Step[] {
  const canBeDone = (step: Step): boolean => choiceFor(turn, step, answered) !== undefined;
  // A thought of the owner's that has no topic yet can always become one.
  const own = [...(answered.view ? [{ do: "write", text: "" } as const] : []), ...answered.answer.next]
    .filter((step, at, all) => canBeDone(step) && all.findIndex((other) => other.do === step.do) === at)
    .map((step) => (step.do === "angle" || step.do === "revise" ? step : { ...step, text: "" }));
  if (own.length > 0) return own;
  const onTopic = cannot ? "show" : "objections";
  const usual = ["write", answered.topic_id === undefined ? "review" : onTopic] as const;
  return usual.map((name) => ({ do: name, text: "" })).filter(canBeDone);
}

/** The last answer, unless the desk has gone on to something else since. */
export function answerInSight(turn: Turn): Answered | undefined {
  const last = recentTalk(turn, "told").findLast(({ message }) => message !== "citation");
  return last?.message === "answer" ? answersSoFar(turn).at(-1) : undefined;
}

function withWordsAdded(request: Request, more: string | undefined): Request {
  if (!more) return request;
  switch (request.type) {
    case "revise":
      return { ...request, instruction: `${request.instruction}\n${more}` };
    case "research":
      return { ...request, request: `${request.request}\n${more}` };
    case "write":
    case "write-about":
    case "write-from-angle":
      return { ...request, take: [request.take, more].filter(Boolean).join("\n") };
    default:
      return request;
  }
}

/** What a request says of how a topic is to be written, if that is all that it asks. */
function aimIn(request: Request): (Aim & { topic_id: number }) | undefined {
  if (request.type === "write") {
    const { type: _type, ...aim } = request;
    return aim;
  }
  if (request.type !== "revise" || request.platforms.length > 0 || request.quote) return undefined;
  const { topic_id, length, instruction: wish } = request;
  if (typeof length === "number") return { topic_id, length, wish };
  return length === "long" ? { topic_id, is_long: true, wish } : undefined;
}

/**
 * "Good. Make it long" is read as two wishes. The second is taken into the first, or a short draft would be begun only
 * to be thrown away.
 */
function withBriefThatFollows(turn: Turn, request: Request): Request {
  const next = turn.run?.steps[0]?.request;
  const startsWriting = request.type === "write" || request.type === "write-from-angle";
  const aim = next && aimIn(next);
  if (!startsWriting || aim?.topic_id !== request.topic_id) return request;
  turn.run?.steps.shift();
  return { ...request, ...aim, take: request.take ?? aim.take };
}

/**
 * Accepts a suggestion in words. This can do only what a button under the answer does, and none of those
 * needs consent.
 */
export function acceptSuggestion(turn: Turn, { step, more }: RequestOf<"accept">): void {
  const answered = answersSoFar(turn).at(-1);
  if (answered?.topic_id) turn.topics.lookUp([answered.topic_id]);
  const steps = answered?.answer.next ?? [];
  const meant = steps.find((one) => one.do === step) ?? steps[0];
  const choice = answered && meant && choiceFor(turn, meant, answered);
  const topic = turn.topics.get(lastMentioned(turn));
  const needsTap = hasJustAskedForTap(turn) || servicesJustAskedAbout(turn) !== undefined;
  if (needsTap && !answerInSight(turn)) turn.answer("tap-to-confirm");
  else if (topic && awaitedOf(turn, topic) && !answerInSight(turn))
    thenDo(turn, { type: "proceed", topic_id: topic.id });
  else if (choice) thenDo(turn, withBriefThatFollows(turn, withWordsAdded(choice.request, more)));
  else turn.refuse("ask-meaning");
}
