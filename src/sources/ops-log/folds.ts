import { basename } from "node:path";
import type { WorkFile } from "./files.js";
import { type Finding, MOST_ITEMS } from "./finding.js";
import { type LogEntry, readStamp } from "./log-lines.js";

const MOST_HELD = 4 * MOST_ITEMS;
const VARYING =
  /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z_]*\d\w*(?:[.,:]\d\w*)*|[a-f]{6,}\b)(?: ?m?s\b)?/gi;

/** Where a reading of one file began. */
export type Origin = { file: WorkFile; start: number };
type Sighting = { entry: LogEntry; origin: Origin; position: number };
type Fold = { shape: string; count: number; first: Sighting; last: Sighting };

/** Counts the entries that differ only in times, ids and numbers. When it is full, old rare ones make room. */
export function createFolds() {
  let folds = new Map<string, Fold>();
  let position = 0;
  let passed = 0;

  function keep(most: number): Fold[] {
    const newest = [...folds.values()].sort((a, b) => b.last.position - a.last.position);
    const repeated = newest.filter(({ count }) => count > 1).sort((a, b) => b.count - a.count);
    const kept = [...new Set([...repeated.slice(0, most / 5), ...newest])].slice(0, most);
    passed += folds.size - kept.length;
    folds = new Map(kept.map((fold) => [fold.shape, fold]));
    return kept;
  }

  return {
    add(entry: LogEntry, origin: Origin): void {
      const shape = withoutStamp(entry).replace(VARYING, "#");
      const sighting = { entry, origin, position: position++ };
      const fold = folds.get(shape);
      if (fold) {
        fold.count += 1;
        fold.last = sighting;
        return;
      }
      if (folds.size >= MOST_HELD) keep(MOST_HELD / 2);
      folds.set(shape, { shape, count: 1, first: sighting, last: sighting });
    },
    finish(): { kept: Fold[]; passed: number } {
      const kept = keep(MOST_ITEMS);
      return { kept, passed };
    },
  };
}

export function findingOf({ count, first, last }: Fold, timezone: string): Finding {
  const timeOf = ({ entry, origin }: Sighting) => readStamp(entry.stamp, origin.file.modified, timezone);
  const [from, to] = [timeOf(first), timeOf(last)];
  const wording = withoutStamp(first.entry);

  const paragraphs = [first.entry.text];
  if (count > 1) {
    const [since, until] = [from ?? first.entry.stamp, to ?? last.entry.stamp];
    // The count comes first, because triage reads only an item's opening.
    paragraphs.unshift(
      `Logged ${count} times${since && until ? `, first at ${since} and last at ${until}` : ""}.`,
    );
    if (withoutStamp(last.entry) !== wording) paragraphs.push(`The last one:\n${last.entry.text}`);
  }
  return {
    // With no date, only its place tells a line from the same line in an earlier reading.
    names: [`entry ${from ? first.entry.stamp : first.origin.start} ${first.entry.text}`],
    source: basename(last.origin.file.name),
    title: wording.replace(/^(?:\[\]|[\s:|,-])+/, "").split("\n", 1)[0] ?? "",
    text: paragraphs.join("\n\n"),
    author: null,
    published_at: to ?? from ?? new Date(last.origin.file.modified).toISOString(),
  };
}

function withoutStamp({ text, stamp }: LogEntry): string {
  return stamp ? text.replace(stamp, "") : text;
}
