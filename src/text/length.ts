import type { Language } from "../domain/settings.js";
import { withoutLinks } from "./words.js";

/** As a writer counts: Han characters in Chinese, and words in English. */
export function lengthOf(markdown: string, language: Language): number {
  const units = language === "zh" ? /\p{sc=Han}/gu : /[\p{L}\p{N}]\S*/gu;
  return withoutLinks(markdown).match(units)?.length ?? 0;
}
