import { z } from "zod";
import type { SourceText } from "../domain/item.js";
import type { Point } from "../domain/topic.js";
import { containsPassage } from "../text/passage.js";

/** A point as a model writes it: it names its source by number, which is cheaper and harder to mistype. */
export const citedPointSchema = z.object({
  text: z.string().min(1),
  source: z.int().min(1),
  passage: z.string().min(1),
});
export type CitedPoint = z.infer<typeof citedPointSchema>;

export function toPoint({ text, source, passage }: CitedPoint, sources: readonly SourceText[]): Point {
  return { text, source_id: sources[source - 1]?.id ?? "", passage };
}

export function toCitedPoint(
  { text, source_id, passage }: Point,
  sources: readonly SourceText[],
): CitedPoint {
  return { text, source: sources.findIndex(({ id }) => id === source_id) + 1, passage };
}

export function citationErrors(points: readonly CitedPoint[], sources: readonly SourceText[]): string[] {
  return points.flatMap(({ source, passage }) => {
    const cited = sources[source - 1];
    if (!cited) return [`There is no source ${source}.`];
    if (containsPassage(cited, passage)) return [];
    return [
      `Source ${source} does not contain ${JSON.stringify(passage)}. Copy its words exactly, untranslated.`,
    ];
  });
}
