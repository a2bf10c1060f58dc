import { createHash } from "node:crypto";
import type { Labelled } from "../data.js";

/** Splits by story, not by item, so that no story of one half is seen in the other. */
export function halvesOf(rows: readonly Labelled[]): { tuning: Labelled[]; heldOut: Labelled[] } {
  const isHeldOut = ({ label }: Labelled): boolean =>
    createHash("sha256").update(String(label)).digest().readUInt8() % 2 === 1;
  return { tuning: rows.filter((row) => !isHeldOut(row)), heldOut: rows.filter(isHeldOut) };
}
