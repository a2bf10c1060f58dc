import type { Block } from "../../domain/block.js";
import type { Edit, Row } from "../../domain/check.js";
import type { BlockCode } from "../../domain/words.js";
import { lineFinder } from "../../text/ranges.js";

/** One occurrence of a finding, at an offset in the article. */
export type Fault = { status: Row["status"]; start: number; finding: Block; edit?: Edit };

export function unchecked(start: number, code: BlockCode): Fault {
  return { status: "unchecked", start, finding: { code, values: {} } };
}

/** One row for each fault, however often it occurs. What was not checked is one row for each cause. */
export function rowsOf(text: string, faults: readonly Fault[]): Row[] {
  const lineAt = lineFinder(text);
  const rows = new Map<string, Row & { lines: number[]; edits: Edit[] }>();
  for (const { status, start, finding, edit } of faults.toSorted((one, other) => one.start - other.start)) {
    const key = JSON.stringify(status === "fail" ? finding : [finding.code, finding.values.host]);
    const line = lineAt(start);
    const row = rows.get(key) ?? { checker: "checker-links", status, line, finding, lines: [], edits: [] };
    row.lines.push(line);
    if (edit) row.edits.push(edit);
    rows.set(key, row);
  }
  return [...rows.values()].map(({ lines, edits, ...row }) => ({
    ...row,
    ...(lines.length > 1 && { lines }),
    ...(edits.length > 0 && { edits }),
  }));
}
