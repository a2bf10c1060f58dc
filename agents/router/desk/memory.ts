import { digestOf } from "../../../src/domain/notes.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { screenMemory } from "../../../src/privacy/screen.js";
import { clip } from "../../../src/text/clip.js";
import { fitMemory } from "../../../src/text/memory-room.js";
import type { Turn } from "../turn.js";

export function showMemory(turn: Turn): void {
  const { memory } = turn.situation;
  turn.post({ kind: "memory", memory, left_out: fitMemory(memory, turn.settings).leftOut });
}

/** Says so whenever the owner's memory, or the model's context, changes in a way that leaves other lines out of prompts. */
export function watchMemory(turn: Turn): void {
  const { memory, models } = turn.situation;
  const seen = digestOf(
    `${turn.settings.model.context_tokens} ${models.writer} ${memory.user} ${memory.memory}`,
  );
  if (turn.facts.memory_fit?.seen === seen) return;
  const leftOut = models.writer ? fitMemory(memory, turn.settings).leftOut : [];
  const hasPrivate = [memory.user, memory.memory].some(
    (file) => screenMemory(file) !== file.replace(/\r\n?/g, "\n"),
  );
  if (hasPrivate && !turn.facts.memory_fit?.has_private) turn.say("memory-private");
  const told = digestOf(leftOut.join("\n"));
  if (leftOut[0] && turn.facts.memory_fit?.told !== told) {
    turn.say("memory-left-out", { count: leftOut.length, line: clip(leftOut[0], 60) }, [
      { label: "memory", request: { type: "memory" } },
    ]);
  }
  turn.facts.memory_fit = { seen, told, has_private: hasPrivate };
}

const LONGEST_LINE = 200;

export function offerToRemember(_turn: Turn, request: RequestOf<"remember">): Offer {
  const { line, section, last_day } = request;
  const values = { line: clip(line, LONGEST_LINE), section, day: last_day ?? "" };
  return { lines: [{ key: last_day ? "confirm-remember-until" : "confirm-remember", values }], request };
}

export function remember(turn: Turn, { line, section, last_day, first_step }: RequestOf<"remember">): void {
  const subject = { quiet: turn.answering === "with-run", introduces: first_step };
  turn.assign("keeper", "amend", { remember: clip(line, LONGEST_LINE), section, last_day }, { subject });
}
