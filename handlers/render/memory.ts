import type { MessageOf } from "../../src/domain/message.js";
import { clip } from "../../src/text/clip.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { withLastDaysShown, withoutLessonMarks } from "../../src/text/memory-lines.js";
import { type Role, sectionsOfMemory } from "../../src/text/shortlist/interests.js";
import { MOST_LINES } from "./lists.js";
import { bold, folded, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const LINE_LENGTH = 80;
const BULLET = /^[-*+]\s+/;
const RULED = /^[-=*_]{3,}$|^[-*+]$/;

type Part = { heading: string; role?: Role; lines: string[] };

const unmarked = (line: string): string => line.replace(/^#+\s*|\*\*/g, "").trim();

/** A file's lines under their headings. Those before any heading stand under an empty one. */
function partsOf(file: string, words: Wording): Part[] {
  const written = withoutLessonMarks(withLastDaysShown(file, (day) => words.say("memory-until", { day })));
  const roles = new Map(sectionsOfMemory(written).map(({ heading, role }) => [heading, role]));
  const parts: Part[] = [{ heading: "", lines: [] }];
  for (const line of written.split("\n").map((one) => one.trim())) {
    const role = roles.get(line.normalize("NFKC"));
    if (role) {
      // A heading may hold its own subjects, as "## Focus: backups" does.
      const [, heading = "", rest] =
        /^([^:：]*)[:：]?\s*(.*)$/.exec(unmarked(line.replace(BULLET, ""))) ?? [];
      parts.push({ heading, role, lines: rest ? [rest] : [] });
    } else if (line !== "" && !RULED.test(line)) {
      parts.at(-1)?.lines.push(unmarked(line.replace(BULLET, "")));
    }
  }
  return parts.filter(({ lines }) => lines.length > 0);
}

function linesUnder(heading: string, parts: readonly Part[], words: Wording): Line[] {
  const lines = parts.flatMap((part) => part.lines.map((line) => `· ${line}`));
  return [
    ...(heading ? [bold(clip(heading, LINE_LENGTH))] : []),
    ...(lines.length > MOST_LINES ? [folded(view(lines).spans)] : lines),
    ...(parts.some(({ role }) => role === "unknown") ? [words.say("memory-heading-unknown")] : []),
    "",
  ];
}

/** Which of the two files holds a line is nothing to the owner, so a heading that both have stands once. */
export function memoryView({ memory, left_out = [] }: MessageOf<"memory">, words: Wording): View {
  const parts = [memory.user, memory.memory].flatMap((file) => partsOf(file, words));
  if (parts.length === 0) return view([words.say("memory-empty")]);
  const leftOut = [
    words.say("memory-left-out-list", { count: left_out.length }),
    folded([{ text: left_out.map((line) => clip(line, LINE_LENGTH)).join("\n") }]),
    "",
  ];
  return view([
    ...[...groupedBy(parts, ({ heading }) => heading)].flatMap(([heading, same]) =>
      linesUnder(heading, same, words),
    ),
    ...(left_out.length > 0 ? leftOut : []),
    words.say("memory-hint"),
  ]);
}
