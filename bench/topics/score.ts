import { groupedBy } from "../../src/text/grouping/lists.js";
import { mean } from "../random.js";

export type Score = { precision: number; recall: number; f1: number };

/** For each item, the share of its part in `parts` that is also with it in `others`, averaged over the items. */
function purity(parts: readonly unknown[], others: readonly unknown[]): number {
  let total = 0;
  for (const part of groupedBy([...parts.keys()], (at) => parts[at]).values()) {
    for (const { length } of groupedBy(part, (at) => others[at]).values()) total += length ** 2 / part.length;
  }
  return total / parts.length;
}

export function bCubed(labels: readonly unknown[], groups: readonly unknown[]): Score {
  const precision = purity(groups, labels);
  const recall = purity(labels, groups);
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

export function meanScore(scores: readonly Score[]): Score {
  return {
    precision: mean(scores.map(({ precision }) => precision)),
    recall: mean(scores.map(({ recall }) => recall)),
    f1: mean(scores.map(({ f1 }) => f1)),
  };
}
