import type { IntentOf } from "../../../src/domain/intent.js";
import type { Item } from "../../../src/domain/item.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { FoundItem } from "../../../src/domain/records.js";
import { titleFrom } from "../../../src/text/article.js";
import { clip } from "../../../src/text/clip.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { bareWords } from "../../../src/text/passage.js";
import { once } from "../core/questions.js";
import { storedNotes, takeBack, wholeLoss } from "../sources/taking-back.js";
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
      intent: { type: "confirm", intent: { type: "amend", amendment: { forget } } },
    }));
}

function noteChoice({ id, title, text }: FoundItem): Choice {
  const values = { line: clip(title || titleFrom(text), LABEL_LENGTH) };
  return { label: "note", values, intent: { type: "forget-note", item_id: id } };
}

/** A line of the owner's memory, or one of their notes. */
export function offerForget(turn: Turn, { words }: IntentOf<"offer-forget">): void {
  const choices: Choice[] = [
    ...memoryLinesWith(turn, words),
    ...turn.read("found_items", [words], { notesOnly: true }).map(noteChoice),
  ];
  const [only] = choices;
  if (!only) turn.say("nothing-to-forget");
  else if (choices.length === 1) turn.facts.agenda.unshift(only.intent);
  else once(turn, { lines: [{ key: "ask-line" }], choices });
}

/** The item, and the other sections of its file. */
function sectionsBeside(turn: Turn, item: Item): Item[] {
  if (!item.note || item.source_id === null) return [item];
  return storedNotes(turn, item.source_id, ({ note }) => note === item.note);
}

export function forgetNote(turn: Turn, { item_id, confirmed }: IntentOf<"forget-note">): void {
  const item = turn.items.get(item_id);
  const sections = item ? sectionsBeside(turn, item) : [];
  if (!item) {
    turn.answer("out-of-date");
  } else if (confirmed) {
    const losses = (confirmed === "file" ? sections : [item]).map(({ id }) => wholeLoss(id));
    // The talk so far may repeat its words.
    Object.assign(turn.facts, { exchanges: [], unfinished: null });
    // In the question's place, so that its quotation leaves the chat too.
    const done: Phrase = { key: item.source_id === null ? "note-forgotten" : "note-forgotten-file-stays" };
    turn.post({ kind: "notice", lines: [done] }, { card: "question", mode: "update" });
    takeBack(turn, losses, null, { forGood: true });
  } else {
    const forget = (confirmed: "section" | "file") => ({ type: "forget-note", item_id, confirmed }) as const;
    const whole: Choice = {
      label: "forget-file",
      values: { name: clip(item.source, LABEL_LENGTH) },
      intent: forget("file"),
    };
    const choices: Choice[] = [
      { label: "confirm", intent: forget("section") },
      ...(sections.length > 1 ? [whole] : []),
      { label: "never-mind", intent: { type: "never-mind" } },
    ];
    const lines: Phrase[] = [
      { key: "confirm-forget-note", values: { opening: clip(item.text, OPENING_SHOWN) } },
    ];
    turn.post({ kind: "notice", lines, choices }, { card: "question" });
  }
}
