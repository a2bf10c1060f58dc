import type { MessageOf } from "../../src/domain/message.js";
import { clip } from "../../src/text/clip.js";
import { withLastDaysShown, withoutLessonMarks } from "../../src/text/memory-lines.js";
import { sectionsOfMemory } from "../../src/text/shortlist/interests.js";
import { bold, folded, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const MOST_HEADINGS = 20;
const LINE_LENGTH = 80;

/** The file, and how each of its headings was read. */
function fileLines(name: string, file: string, words: Wording): Line[] {
  const written = withoutLessonMarks(withLastDaysShown(file, (day) => words.say("memory-until", { day })))
    .replace(/\s*\n\s*\n/g, "\n")
    .trim();
  const readings = sectionsOfMemory(file)
    .slice(0, MOST_HEADINGS)
    .map(({ heading, role }) =>
      words.say("memory-heading-read", {
        heading: clip(heading.replace(/^#+|\*\*/g, ""), LINE_LENGTH),
        as: role,
      }),
    );
  return [bold(name), written ? folded([{ text: written }]) : words.say("memory-empty"), ...readings, ""];
}

export function memoryView({ memory, left_out = [] }: MessageOf<"memory">, words: Wording): View {
  const leftOut = [
    words.say("memory-left-out-list", { count: left_out.length }),
    folded([{ text: left_out.map((line) => clip(line, LINE_LENGTH)).join("\n") }]),
    "",
  ];
  return view([
    ...fileLines("USER.md", memory.user, words),
    ...fileLines("MEMORY.md", memory.memory, words),
    ...(left_out.length > 0 ? leftOut : []),
    words.say("memory-hint"),
  ]);
}
