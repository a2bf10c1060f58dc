import type { SourceText } from "../../domain/item.js";
import type { Point } from "../../domain/topic.js";
import { containsPassage } from "../../text/passage.js";
import { voicesOf } from "../../text/voices.js";
import { type Fault, fail, nameOf } from "./fault.js";

export function pointFaults(points: readonly Point[], sources: readonly SourceText[]): Fault[] {
  const faults = points.flatMap(({ source_id, passage }, index) => {
    const source = sources.find(({ id }) => id === source_id);
    return source && containsPassage(source, passage)
      ? []
      : fail("passage-not-found", null, { passage, point: String(index + 1) });
  });
  const cited = sources.filter(({ id }) => points.some(({ source_id }) => source_id === id));
  const [first] = cited;
  const isRepost = first && !cited.some(({ own }) => own) && voicesOf(cited).length === 1;
  return isRepost ? [...faults, fail("repost", null, { source: nameOf(first) })] : faults;
}
