import type { Block } from "../../../src/domain/block.js";
import type { Stall } from "../../../src/domain/facts.js";
import type { Turn } from "../turn.js";

const MOST_SHOWN = 3;

export function blockOfStall({ step, detail }: Stall): Block {
  return { code: "step-stalled", values: { step, detail } };
}

/** The owner hears once that a part of the desk's routine keeps failing, and sees in the same message when it works again. */
export function noteStalls(turn: Turn, stalls: readonly Stall[]): void {
  const known = turn.facts.stalls;
  const news = stalls.filter(({ step }) => !known.some((stall) => stall.step === step));
  turn.facts.stalls = [...stalls];
  if (news.length > 0) {
    const blocks = news.slice(0, MOST_SHOWN).map(blockOfStall);
    turn.post({ kind: "notice", lines: [{ key: "stalled" }], blocks }, { card: "stalled" });
  } else if (stalls.length === 0 && known.length > 0) {
    turn.post({ kind: "notice", lines: [{ key: "stall-over" }] }, { card: "stalled", mode: "refresh" });
  }
}
