// A long piece before its first draft: the interview, then the outline. Each waits for the owner.
import type { Assignment } from "../../../src/domain/assignment.js";
import type { Phrase, Placing } from "../../../src/domain/message.js";
import { briefOf, type Preparation, subjectOf } from "../../../src/domain/piece.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { aboutAsked } from "../../../src/domain/run.js";
import type { Topic } from "../../../src/domain/topic.js";
import { nearest } from "../../../src/text/words.js";
import {
  addSources,
  addTake,
  asDatedSource,
  itemsNamed,
  itemsOf,
  sourceLines,
  titleOf,
} from "../core/items.js";
import { expectAnswer, openQuestions } from "../core/questions.js";
import { endRun, waitsFor } from "../core/runs.js";
import { awaitedOf, topicIn } from "../core/topic-records.js";
import { changeBrief, languageOfPiece, pieceOf } from "../drafts/brief.js";
import { assignWriter, stopWriting } from "../drafts/core-draft.js";
import { postsNamed } from "../drafts/voice.js";
import type { Stage, Turn } from "../turn.js";
import { revisionsUnderWay } from "./waiting.js";

const NOTES_OFFERED = 24;

function prepare(turn: Turn, { id }: Topic, change: Partial<Preparation>): Topic {
  const topic = turn.topics.get(id);
  if (!topic) throw new Error(`There is no topic ${id}`);
  const { questions = [], outline = null, step = 0, awaits = null } = topic.preparation ?? {};
  return turn.changeTopic(topic, { preparation: { questions, outline, step, awaits, ...change } });
}

/** Shows what waits for the owner, or with `closed`, puts that line in its buttons' place. */
export function showPreparation(
  turn: Turn,
  topic: Topic,
  mode: Placing["mode"] = "new",
  closed?: Phrase,
): void {
  const { id: topic_id, preparation } = topic;
  if (!preparation?.awaits) return;
  const { step, questions, outline, awaits } = preparation;
  const language = languageOfPiece(turn, topic);
  const placing: Placing = {
    card: `${awaits}:${topic_id}`,
    mode,
    about: { topic_id },
  };
  if (awaits === "outline" && outline) {
    const sources = [
      ...sourceLines(turn, topic).map((line) => ({ ...line, is_take: topic.takes?.[line.id] !== undefined })),
      ...postsNamed(turn, topic.post_ids ?? []).map(({ text: _text, ...post }) => post),
    ];
    turn.post({ kind: "outline", topic_id, step, outline, sources, language, closed }, placing);
    return;
  }
  const about = { topic_id, expects: "answers" } as const;
  const notes = itemsOf(turn, topic)
    .filter(({ id, own }) => own && topic.takes?.[id] === undefined)
    .map(titleOf);
  const size = { length: briefOf(topic).length ?? 0, language };
  if (!closed) expectAnswer(turn, about);
  turn.post({ kind: "interview", topic_id, step, questions, notes, size, closed }, { ...placing, about });
}

/**
 * Closes the interview or outline that waited for the owner. Its message is edited to say who has the work, so a new
 * message is needed only if nothing was waiting.
 */
function goOnTo(turn: Turn, topic: Topic, { worker, task, deadline }: Assignment): void {
  const line: Phrase = {
    key: "handed-over",
    values: { worker, task, topic: ` #${topic.id}`, time: deadline },
  };
  showPreparation(turn, topic, "refresh", line);
  for (const run of openQuestions(turn)) {
    const { topic_id, expects } = aboutAsked(run);
    if (topic_id === topic.id && expects === "answers") endRun(turn, run);
  }
  if (turn.tapped || (turn.run && !turn.partOf && !topic.preparation?.awaits))
    turn.answer(line.key, line.values);
  prepare(turn, topic, { awaits: null });
}

export function assignInterview(turn: Turn, topic: Topic): Assignment {
  const known = [...topic.merged_source_ids, ...(topic.dropped ?? [])];
  const others = turn.read("own_openings", false).filter(({ id }) => !known.includes(id));
  const ids = nearest(others, subjectOf(topic), NOTES_OFFERED).map(({ id }) => id);
  const notes = itemsNamed(turn, ids).map((item) => asDatedSource(turn, item));
  const material = {
    ...pieceOf(turn, turn.changeTopic(turn.topics.get(topic.id) ?? topic, { notes_read: ids })),
    notes: notes.sort((a, b) => (a.day ?? "").localeCompare(b.day ?? "")),
  };
  return turn.assign("writer-core", "interview", material, { subject: { topic_id: topic.id } });
}

/** Has the outline written. With `instruction`, the last outline is changed as the owner says. */
export function outlineAgain(turn: Turn, topic: Topic, instruction?: string): void {
  stopWriting(turn, topic.id);
  const material = { ...pieceOf(turn, topic), last: topic.preparation?.outline ?? null, instruction };
  goOnTo(
    turn,
    topic,
    turn.assign("writer-core", "outline", material, { subject: { topic_id: topic.id, instruction } }),
  );
}

export const interviewStage: Stage<"interview"> = {
  done(turn, { subject }, { questions, note_ids, length }) {
    const found = turn.topics.get(subject.topic_id);
    if (!found) return;
    const withNotes = addSources(turn, found, note_ids, "found");
    turn.changeTopic(withNotes, { outdated: false, reshapings: found.reshapings });
    const briefed = changeBrief(turn, found, { length: briefOf(found).length ?? length });
    const step = (found.preparation?.step ?? 0) + 1;
    const topic = prepare(turn, briefed, {
      questions,
      step,
      awaits: questions.length > 0 ? "answers" : null,
    });
    if (questions.length > 0) showPreparation(turn, topic);
    else outlineAgain(turn, topic);
  },
};

export const outlineStage: Stage<"outline"> = {
  done(turn, { subject }, outline) {
    const topic = turn.topics.get(subject.topic_id);
    if (!topic) return;
    const step = (topic.preparation?.step ?? 0) + 1;
    // An owner who has asked for a change to the outline wants to see it after all.
    if (briefOf(topic).skips_outline && !subject.instruction)
      assignWriter(turn, prepare(turn, topic, { outline, step, awaits: null }), { outline });
    else showPreparation(turn, prepare(turn, topic, { outline, step, awaits: "outline" }));
  },
};

/** The answers are the owner's material, and every writer gets them with their questions. */
export function withAnswers(turn: Turn, topic: Topic, answers: string): Topic {
  const asked = topic.preparation?.questions.map((question, at) => `${at + 1}. ${question}`).join("\n");
  return addTake(turn, topic, answers, asked);
}

export function retitleOutline(turn: Turn, topic: Topic, title: string): void {
  const outline = topic.preparation?.outline;
  if (outline) showPreparation(turn, prepare(turn, topic, { outline: { ...outline, title } }), "refresh");
}

/** Goes on from the interview, the outline or the draft that waits, as it is. */
export function proceed(turn: Turn, request: RequestOf<"proceed">): void {
  const { topic_id, step, version } = request;
  const topic = topicIn(turn, topic_id);
  // "Change this, and then go on" goes on from the changed outline or draft.
  if (!topic || (!turn.tapped && waitsFor(turn, revisionsUnderWay(turn, topic_id), request))) return;
  const awaited = awaitedOf(turn, topic);
  const draft = turn.drafts.get(topic_id);
  const { outline, step: shown } = topic.preparation ?? {};
  const isNamed =
    awaited === "draft"
      ? step === undefined && (version ?? draft?.version) === draft?.version
      : version === undefined && (step ?? shown) === shown;
  if (!awaited || !isNamed) {
    turn.refuse(turn.tapped ? "out-of-date" : "nothing-awaited", { id: String(topic_id) });
  } else if (awaited === "answers") {
    outlineAgain(turn, topic);
  } else if (awaited === "outline" && outline) {
    goOnTo(turn, topic, assignWriter(turn, topic, { outline }));
  } else if (draft) {
    turn.drafts.put({ ...draft, awaits_owner: false });
    turn.answer("adapting", { id: String(topic_id) });
  }
}
