import type { About, IntentOf } from "../../../src/domain/intent.js";
import type { Choice, MessageOf } from "../../../src/domain/message.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { Key } from "../../../src/domain/words.js";
import type { Turn } from "../turn.js";

/** For this long the owner's next plain message is the answer. After it, only a reply to the question is. */
const ANSWER_TIME = 15 * MINUTE;

export function expectAnswer(turn: Turn, about: About): void {
  turn.facts.asked = { about, until: after(turn.now, ANSWER_TIME) };
}

/** Asks for a text or a link. `copy` is offered for copying, to edit rather than retype. */
export function askFor(turn: Turn, about: About, key: Key, copy?: string): void {
  expectAnswer(turn, about);
  const values = { id: String(about.topic_id), platform: about.platform ?? "" };
  turn.post(
    {
      kind: "notice",
      lines: [{ key, values }],
      copy,
      choices: [{ label: "never-mind", intent: { type: "never-mind" } }],
    },
    { about, card: "question" },
  );
}

/** What the owner was last asked, if a message now would still be its answer. */
export function openQuestion(turn: Turn): About | undefined {
  const { asked } = turn.read("facts");
  return asked && asked.until > turn.now ? asked.about : undefined;
}

const QUESTIONS_KEPT = 20;

/** False if it was closed already. `ending` is the line that takes its buttons' place. */
export function closeQuestion(turn: Turn, id: number, ending: Key): boolean {
  const question = turn.facts.questions.find((open) => open.id === id);
  if (!question) return false;
  turn.facts.questions = turn.facts.questions.filter((other) => other !== question);
  if (turn.facts.unfinished?.question_id === id) turn.facts.unfinished = null;
  turn.post(
    { kind: "notice", lines: [...question.lines, { key: ending }] },
    { card: `question:${id}`, mode: "refresh" },
  );
  return true;
}

/** A question of which one button counts, once, even after a restart. A newer one on the same subject replaces it. */
export function once(
  turn: Turn,
  { lines, choices = [] }: Omit<MessageOf<"notice">, "kind">,
  subject?: string,
): number {
  for (const older of turn.facts.questions)
    if (subject && older.subject === subject) closeQuestion(turn, older.id, "question-replaced");
  const id = turn.nextId("question");
  turn.facts.questions = [...turn.facts.questions, { id, lines, subject }].slice(-QUESTIONS_KEPT);
  const answers = choices.map(
    (choice): Choice => ({ ...choice, intent: { type: "answer", question_id: id, intent: choice.intent } }),
  );
  const neverMind: Choice = { label: "never-mind", intent: { type: "answer", question_id: id } };
  turn.post(
    { kind: "notice", lines, choices: answers.length > 0 ? [...answers, neverMind] : [] },
    { card: `question:${id}` },
  );
  return id;
}

export function takeTappedAnswer(turn: Turn, { question_id, intent }: IntentOf<"answer">): void {
  if (!closeQuestion(turn, question_id, intent ? "question-answered" : "given-up")) {
    turn.answer("out-of-date");
  } else if (intent) {
    turn.facts.agenda.push(intent);
  } else {
    turn.answer("given-up");
  }
}
