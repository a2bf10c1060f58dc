import { type Fault, fail } from "./fault.js";

const ACTIVE =
  /<(?:script|iframe|object|embed|form|meta)\b[^<>\n]{0,200}>?|<[a-z][^<>\n]{0,200}\son[a-z]{3,20}\s?=/gi;

/** HTML that does something in a reader's browser. `text` has its code blanked, where a piece may speak of it. */
export function markupFaults(text: string): Fault[] {
  return Array.from(text.matchAll(ACTIVE), ({ 0: words, index }) => fail("script-in-text", index, { words }));
}
