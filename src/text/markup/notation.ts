import { isTag, type ParentNode } from "domhandler";
import { spellCode } from "./code.js";
import { spellFormula } from "./formulas.js";
import { spellHeight, spellNoteMark } from "./raised.js";

/**
 * Rewrites formulas, code, exponents and note marks, whose meaning is in their layout, so that they keep it as
 * text. Doing so twice changes nothing more.
 */
export function spellNotation(parent: ParentNode): void {
  for (const element of parent.children.filter(isTag)) {
    if (spellFormula(element) || spellCode(element) || spellNoteMark(element)) continue;
    spellNotation(element);
    spellHeight(element);
  }
}
