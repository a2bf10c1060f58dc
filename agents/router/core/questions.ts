import type { Choice, Phrase, Values } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import { requests } from "../../../src/domain/requests/index.js";
import { talkRequests } from "../../../src/domain/requests/talk.js";
import type { Asking, Offer, Question, RunStep } from "../../../src/domain/run.js";
import { aboutAsked, awaitingWords, isAsking } from "../../../src/domain/run.js";
import type { About } from "../../../src/domain/talk.js";
import { after, HOUR, MINUTE } from "../../../src/domain/time.js";
import type { Key, Label } from "../../../src/domain/words.js";
import type { Turn } from "../turn.js";
import { endRun, startRun } from "./runs.js";

/** For this long the owner's next plain message is the answer. After it, only a reply to the question is. */
const ANSWER_TIME = 15 * MINUTE;
const INTERVIEW_TIME = 2 * HOUR;
/** A longer text is easier to edit as a file. */
const LONGEST_COPY = 3500;
export const QUESTIONS_KEPT = 20;

export type Option = { label: Label; values?: Values; steps: RunStep[] };

export function openQuestions(turn: Turn): Asking[] {
  return turn.runs.all().filter(isAsking);
}

/** All that the open confirmations ask about, oldest first. */
export function openOffers(turn: Turn): Offer[] {
  return openQuestions(turn).flatMap(({ waits }) => waits.question.offers ?? []);
}

/** The questions that a plain message from whoever is speaking could answer, newest first. */
export function questionsAwaitingWords(turn: Turn): Asking[] {
  return awaitingWords(turn.runs.all(), turn.speaker, turn.now);
}

export function isAskingFor(turn: Turn, fits: (about: About) => boolean): boolean {
  return questionsAwaitingWords(turn).some((run) => fits(aboutAsked(run)));
}

/** Whether the desk has just asked for a confirmation, which words cannot give. */
export function hasJustAskedForTap(turn: Turn): boolean {
  return questionsJustAsked(turn).some(({ waits }) => waits.question.offers);
}

/** The questions with buttons that were asked a moment ago, newest first. */
export function questionsJustAsked(turn: Turn): Asking[] {
  const isRecent = ({ waits: { question } }: Asking): boolean =>
    question.asked_at !== undefined && after(question.asked_at, ANSWER_TIME) > turn.now;
  return openQuestions(turn).filter(isRecent).reverse();
}

/** Ends a question, and replaces its buttons with the line `ending`. */
export function closeQuestion(turn: Turn, run: Asking, ending: Key): void {
  const { id, lines } = run.waits.question;
  endRun(turn, run);
  turn.post(
    { kind: "notice", lines: [...lines, { key: ending }] },
    { card: `question:${id}`, mode: "refresh" },
  );
}

/** Stops a question from taking typed answers. Its buttons still work. */
export function endTypedAnswer(turn: Turn, run: Asking): void {
  const question = { ...run.waits.question, typed: undefined, unfinished: undefined };
  turn.runs.put({ ...run, waits: { for: "answer", question } });
}

function openQuestion(turn: Turn, question: Omit<Question, "id">, steps: RunStep[] = []): number {
  for (const older of openQuestions(turn)) {
    if (!older.waits.question.subjects.some((subject) => question.subjects.includes(subject))) continue;
    // A question that is asked again after a worker's report is still for whoever it was for.
    turn.speaker ??= older.speaker;
    if (older.waits.question.options.length > 0) {
      turn.partOf ??= older.part_of;
      closeQuestion(turn, older, "question-replaced");
    } else {
      endRun(turn, older);
    }
  }
  for (const oldest of openQuestions(turn).slice(0, -QUESTIONS_KEPT)) endRun(turn, oldest);
  const id = turn.nextId("question");
  startRun(turn, steps, { for: "answer", question: { ...question, id } });
  return id;
}

/** Whether any message at all would answer the question. A speaker can have only one such question open. */
function takesAnyWords({ expects, first_step }: About): boolean {
  return (
    expects === "text" ||
    expects === "voice" ||
    expects === "correction" ||
    expects === "post-link" ||
    first_step !== undefined
  );
}

/** Lets a plain message answer what the desk says next. `steps` follow once it has been answered. */
export function expectAnswer(turn: Turn, about: About, lines: Phrase[] = [], steps: RunStep[] = []): number {
  const subjects = [`words:${about.topic_id}:${about.platform}:${about.expects}`];
  if (takesAnyWords(about) && turn.run) {
    for (const older of questionsAwaitingWords(turn))
      if (takesAnyWords(aboutAsked(older))) closeQuestion(turn, older, "question-replaced");
  }
  const typed = { about, until: after(turn.now, about.expects === "answers" ? INTERVIEW_TIME : ANSWER_TIME) };
  return openQuestion(turn, { lines, options: [], subjects, typed }, steps);
}

function neverMind(question_id: number): Choice {
  return { label: "never-mind", request: { type: "answer", question_id } };
}

/** Asks for a text or a link. `copy` is offered for copying, to edit rather than retype, and `instead` are ways around it. */
export function askFor(
  turn: Turn,
  about: About,
  line: Key | Phrase,
  copy?: string,
  instead: Choice[] = [],
): void {
  const values = { id: String(about.topic_id), platform: about.platform ?? "" };
  const lines: Phrase[] = [typeof line === "string" ? { key: line, values } : line];
  const id = expectAnswer(turn, about, lines);
  const choices = [...instead, neverMind(id)];
  if (copy && copy.length > LONGEST_COPY && about.topic_id !== undefined) {
    const file = { name: `copydesk-${about.topic_id}-${about.platform}.md`, content: copy };
    turn.post({ kind: "file", ...file, caption: { key: "ask-text-file", values }, choices }, { about });
  } else {
    turn.post({ kind: "notice", lines, copy, choices }, { about, card: `question:${id}` });
  }
}

/** Asks a question with buttons. Only the first tap counts, even across a restart. */
export function askToChoose(
  turn: Turn,
  lines: Phrase[],
  options: Option[],
  more: Partial<Pick<Question, "lines" | "subjects" | "unfinished" | "offers" | "names">> = {},
): void {
  const typed = more.unfinished && { about: {}, until: after(turn.now, ANSWER_TIME) };
  const question_id = openQuestion(turn, {
    lines,
    options: options.map(({ steps }) => steps),
    subjects: [],
    typed,
    asked_at: turn.now,
    ...more,
  });
  const choices = options.map(
    ({ label, values }, option): Choice => ({
      label,
      values,
      request: { type: "answer", question_id, option },
    }),
  );
  turn.post(
    { kind: "notice", lines, choices: choices.length > 0 ? [...choices, neverMind(question_id)] : [] },
    { card: `question:${question_id}` },
  );
}

export function takeTappedAnswer(turn: Turn, { question_id, option }: RequestOf<"answer">): void {
  const run = openQuestions(turn).find(({ waits }) => waits.question.id === question_id);
  if (!run) {
    turn.answer("out-of-date");
    return;
  }
  const steps = run.waits.question.options[option ?? -1];
  const ending = run.waits.question.offers ? "question-confirmed" : "question-answered";
  closeQuestion(turn, run, steps ? ending : "given-up");
  if (steps) {
    turn.runs.put({ ...run, speaker: turn.speaker, steps: [...steps, ...run.steps], waits: null });
    return;
  }
  // A plan does not go on as if the step had been taken.
  turn.partOf = run.part_of;
  turn.refuse("given-up");
}

function isOvertaken(run: Asking, request: Request): boolean {
  const { topic_id, platform, first_step } = aboutAsked(run);
  if (first_step || (request.type === "cancel" && request.topic_id === undefined)) return true;
  if (topic_id === undefined) return run.goal === request.type;
  const isSamePlatform = !("platform" in request) || !platform || (request.platform ?? platform) === platform;
  return "topic_id" in request && request.topic_id === topic_id && isSamePlatform;
}

/** Ends the typed questions whose subject this request has dealt with. Other questions go on waiting. */
export function endQuestionsOvertaken(turn: Turn, request: Request): void {
  const onlyTalks = request.type in talkRequests || request.type === "ask" || request.type === "cannot";
  if (requests[request.type].effect === "look" || onlyTalks) return;
  for (const run of questionsAwaitingWords(turn)) {
    const isOlder = turn.runs.before(run) !== undefined;
    if (isOlder && run.waits.question.options.length === 0 && isOvertaken(run, request)) endRun(turn, run);
  }
}

/** The open confirmations for one topic, or for all topics. */
export function confirmationsOf(turn: Turn, topic_id: number | undefined): Asking[] {
  const isOfTopic = ({ request }: RunStep): boolean =>
    "topic_id" in request && (topic_id === undefined || request.topic_id === topic_id);
  return openQuestions(turn).filter(({ waits }) => waits.question.options.flat().some(isOfTopic));
}

/** Withdraws those confirmations. Returns how many there were. */
export function withdrawConfirmations(turn: Turn, topic_id: number | undefined): number {
  const open = confirmationsOf(turn, topic_id);
  for (const run of open) closeQuestion(turn, run, "given-up");
  return open.length;
}
