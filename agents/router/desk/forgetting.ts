import type { Article } from "../../../src/domain/article.js";
import type { Item } from "../../../src/domain/item.js";
import type { Choice } from "../../../src/domain/message.js";
import type { FoundItem } from "../../../src/domain/records.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { titleFrom } from "../../../src/text/article.js";
import { clip, sentences } from "../../../src/text/clip.js";
import { simplified } from "../../../src/text/dictionary/simplified.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { bareWords } from "../../../src/text/passage.js";
import { addSources, addTake, admit, itemOfMessage, keyOfMessage } from "../core/items.js";
import { askToChoose, openQuestions } from "../core/questions.js";
import { endRun, thenDo } from "../core/runs.js";
import { sectionsBeside, takeBack, wholeLoss } from "../sources/taking-back.js";
import type { Turn } from "../turn.js";

const MOST_LINES_OFFERED = 5;
const LABEL_LENGTH = 40;
const OPENING_SHOWN = 160;

function memoryLinesWith(turn: Turn, words: string): Choice[] {
  const { user, memory } = turn.situation.memory;
  return `${memory}\n${user}`
    .split("\n")
    .map((line) => line.trim())
    .filter(
      (line) => !/^(#|<!--|$)/.test(line) && bareWords(withoutLessonMarks(line)).includes(bareWords(words)),
    )
    .slice(0, MOST_LINES_OFFERED)
    .map((forget) => ({
      label: "line",
      values: { line: clip(withoutLessonMarks(forget), LABEL_LENGTH) },
      request: { type: "forget-line", line: forget },
    }));
}

/** Words that only name a file fit all its sections. One is enough, since its question offers the whole file. */
function notesWith(turn: Turn, words: string): FoundItem[] {
  const found = turn.read("found_items", [words], { among: "notes-and-sent" });
  const has = (text: string): boolean => bareWords(text).includes(bareWords(words));
  const fileOf = ({ id }: FoundItem) => turn.items.get(id)?.note ?? id;
  turn.items.lookUp(found.map(({ id }) => id));
  return found.filter((item) => {
    const isOnlyNamed = has(item.source) && !has(`${item.title}\n${item.text}`);
    return !isOnlyNamed || item === found.find((other) => fileOf(other) === fileOf(item));
  });
}

function noteChoice(turn: Turn, { id, title, text }: FoundItem, words: string): Choice {
  const values = { line: clip(title || titleFrom(text), LABEL_LENGTH) };
  const place = sentences(turn.items.get(id)?.text ?? "").findIndex((one) =>
    bareWords(one).includes(bareWords(words)),
  );
  const sentence = place === -1 ? undefined : place;
  return { label: "note", values, request: { type: "forget-note", item_id: id, sentence } };
}

function termChoices(turn: Turn, words: string): Choice[] {
  const term = simplified(words.trim());
  const isLearnt = turn.facts.learnt_terms.some(([chinese]) => chinese === term);
  return isLearnt ? [{ label: "learnt-term", values: { term }, request: { type: "forget-term", term } }] : [];
}

function uploadChoice({ id, name }: Article): Choice {
  const values = { line: clip(name, LABEL_LENGTH) };
  return { label: "note", values, request: { type: "forget-upload", article_id: id } };
}

/** A line of the owner's memory, one of their notes, or a post or a file that they sent. */
export function findWhatToForget(turn: Turn, { words }: RequestOf<"forget">): void {
  const choices: Choice[] = [
    ...memoryLinesWith(turn, words),
    ...notesWith(turn, words).map((note) => noteChoice(turn, note, words)),
    ...turn.read("found_uploads", words).map(uploadChoice),
    ...termChoices(turn, words),
  ];
  const [only] = choices;
  if (!only) turn.say("nothing-to-forget");
  else if (choices.length === 1) thenDo(turn, only.request);
  else
    askToChoose(
      turn,
      [{ key: "ask-line" }],
      choices.map(({ request, ...button }) => ({ ...button, steps: [{ request, by: "tap" }] })),
    );
}

export function offerToForgetLine(_turn: Turn, request: RequestOf<"forget-line">): Offer {
  return { lines: [{ key: "confirm-forget", values: { line: withoutLessonMarks(request.line) } }], request };
}

export function forgetLine(turn: Turn, { line }: RequestOf<"forget-line">): void {
  turn.assign("keeper", "amend", { forget: line }, { subject: { quiet: true } });
}

/** What is left of something that the owner said in the chat, without one sentence. A file's note is changed in its file. */
function restOf({ own, source_id, text }: Item, sentence: number | undefined): string {
  if (!own || source_id !== null || sentence === undefined) return "";
  return sentences(text).toSpliced(sentence, 1).join("").trim();
}

/** The rest of a note is a new one, so that all which was made of the old one can be erased as usual. */
function keepRest(turn: Turn, item: Item, rest: string): void {
  const holders = turn.read("topics_holding", [item.id]).flatMap((id) => turn.topics.get(id) ?? []);
  const saidOf = holders.filter(({ takes }) => takes?.[item.id] !== undefined);
  for (const topic of saidOf) addTake(turn, topic, rest);
  if (saidOf.length > 0) return;
  const ids = admit(turn, [itemOfMessage(rest, keyOfMessage(rest))], {
    source_id: null,
    own: true,
    handed_over: true,
    dated: false,
  }).map(({ id }) => id);
  for (const topic of holders) addSources(turn, topic, ids);
}

export function offerToForgetNote(turn: Turn, request: RequestOf<"forget-note">): Offer | undefined {
  const item = turn.items.get(request.item_id);
  if (!item) {
    turn.answer("out-of-date");
    return undefined;
  }
  const oneSentence: Choice = {
    label: "forget-sentence",
    values: { sentence: clip(sentences(item.text)[request.sentence ?? 0] ?? "", LABEL_LENGTH) },
    request: { ...request, only_sentence: true },
  };
  const wholeFile: Choice = {
    label: "forget-file",
    values: { name: clip(item.source, LABEL_LENGTH) },
    request: { ...request, whole_file: true },
  };
  return {
    lines: [{ key: "confirm-forget-note", values: { opening: clip(item.text, OPENING_SHOWN) } }],
    quotes: true,
    request,
    others: [
      ...(restOf(item, request.sentence) ? [oneSentence] : []),
      ...(sectionsBeside(turn, item).length > 1 ? [wholeFile] : []),
    ],
  };
}

export function forgetNote(turn: Turn, request: RequestOf<"forget-note">): void {
  const { item_id, whole_file, sentence, only_sentence } = request;
  const item = turn.items.get(item_id);
  if (!item) {
    turn.answer("out-of-date");
    return;
  }
  // A question about an earlier message holds that message's words.
  for (const run of openQuestions(turn)) if (run.goal === "wishes") endRun(turn, run);
  const rest = only_sentence ? restOf(item, sentence) : "";
  if (rest) keepRest(turn, item, rest);
  const losses = (whole_file ? sectionsBeside(turn, item) : [item]).map(({ id }) => wholeLoss(id));
  takeBack(
    turn,
    losses,
    { key: item.source_id === null ? "note-forgotten" : "note-forgotten-file-stays" },
    { forGood: true },
  );
}

export function offerToForgetUpload(turn: Turn, request: RequestOf<"forget-upload">): Offer | undefined {
  const upload = turn.articles.get(request.article_id);
  if (!upload) turn.answer("out-of-date");
  return upload && { lines: [{ key: "confirm-forget-upload", values: { name: upload.name } }], request };
}

export function forgetUpload(turn: Turn, { article_id }: RequestOf<"forget-upload">): void {
  turn.cancel(turn.unsettled({ article_id }));
  turn.out.erasing = { item_ids: [], topic_ids: [], article_id, for_good: true, keep_out: [] };
  turn.say("note-forgotten");
}
