import { diffArrays } from "diff";
import { align } from "./align.js";
import type { BodyBlock } from "./body-block.js";
import { isBlank, shapeOf, wordsOn } from "./outline.js";

/** What becomes of one block between two versions of a text. One that is added has no `before`. */
export type Step = { before?: BodyBlock; after?: BodyBlock };

/** The blocks of both versions in one order. A reworded block is one step, so it can be changed where it stands. */
export function stepsBetween(before: BodyBlock[], after: BodyBlock[]): Step[] {
  const [old = [], wanted = []] = [before, after].map((blocks) => blocks.filter((block) => !isBlank(block)));
  const keys = (blocks: BodyBlock[]) => blocks.map((block) => JSON.stringify(block));
  const steps: Step[][] = [];
  let removed: BodyBlock[] = [];
  let added: BodyBlock[] = [];
  let read = 0;
  let written = 0;
  for (const change of diffArrays(keys(old), keys(wanted))) {
    const from = change.added ? [] : old.slice(read, read + change.count);
    const to = change.removed ? [] : wanted.slice(written, written + change.count);
    read += from.length;
    written += to.length;
    if (change.added || change.removed) {
      removed = removed.concat(from);
      added = added.concat(to);
    } else {
      steps.push(
        paired(removed, added),
        to.map((block) => ({ before: block, after: block })),
      );
      removed = [];
      added = [];
    }
  }
  return [...steps.flat(), ...paired(removed, added)];
}

function paired(removed: BodyBlock[], added: BodyBlock[]): Step[] {
  const described = (block: BodyBlock) => ({ block, shape: shapeOf(block), words: wordsOn(block) });
  return align(added.map(described), removed.map(described), (one, other) =>
    one.shape === other.shape ? 0.1 + resemblance(one.words, other.words) : 0,
  ).map(([after, before]) => ({ before: before?.block, after: after?.block }));
}

/** How much two texts share at their two ends, from 0 to 1. */
function resemblance(one: string, other: string): number {
  const shorter = Math.min(one.length, other.length);
  let head = 0;
  while (head < shorter && one[head] === other[head]) head++;
  let tail = 0;
  while (head + tail < shorter && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return (head + tail) / Math.max(one.length, other.length, 1);
}
