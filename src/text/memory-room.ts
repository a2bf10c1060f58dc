import type { Memory, Settings } from "../domain/settings.js";
import { estimateTokens } from "./clip.js";
import { withoutLessonMarks } from "./memory-lines.js";
import { isRule, sectionsOfMemory } from "./shortlist/interests.js";

/** The share of the model's context that the owner's memory may take. */
const MEMORY_SHARE = 1 / 6;

type Line = { text: string; heading: Line | undefined; rank: number };

/** Prohibitions rank highest, then other rules and the focus, and what only describes the owner ranks lowest. */
function linesOf(file: string): Line[] {
  const roles = new Map(sectionsOfMemory(file).map(({ heading, role }) => [heading, role]));
  let heading: Line | undefined;
  let rank = 0;
  return withoutLessonMarks(file)
    .split(/\r\n?|\n/)
    .filter((text) => text.trim() !== "")
    .map((text) => {
      const role = roles.get(text.normalize("NFKC").trim());
      if (!role) return { text, heading, rank: isRule(text) ? 2 : rank };
      rank = { avoid: 2, craft: 1, focus: 1, background: 0, unknown: 0 }[role];
      heading = { text, heading: undefined, rank };
      return heading;
    });
}

/** USER.md and MEMORY.md as a prompt holds them. Where they do not fit, whole lines are left out, and named. */
export function fitMemory(memory: Memory, { model }: Settings): { text: string; leftOut: string[] } {
  const files = [memory.user, memory.memory].map((file) => withoutLessonMarks(file).trim());
  const whole = files
    .join("\n\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  let room = MEMORY_SHARE * model.context_tokens;
  if (estimateTokens(whole) <= room) return { text: whole, leftOut: [] };

  const lines = [memory.user, memory.memory].flatMap(linesOf);
  const kept = new Set<Line>();
  // Short lines first, so that one pasted page cannot push out a dozen rules.
  for (const line of lines.toReversed().sort((a, b) => b.rank - a.rank || a.text.length - b.text.length)) {
    const needed = [line.heading, line].filter((one) => one !== undefined).filter((one) => !kept.has(one));
    const size = needed.reduce((sum, { text }) => sum + estimateTokens(`${text}\n`), 0);
    if (size > room) continue;
    room -= size;
    for (const one of needed) kept.add(one);
  }
  return {
    text: lines
      .filter((line) => kept.has(line))
      .map(({ text }) => text)
      .join("\n"),
    leftOut: lines.filter((line) => !kept.has(line)).map(({ text }) => text),
  };
}
