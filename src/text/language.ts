import type { Language } from "../domain/settings.js";

/**
 * Chinese prose is full of English product names, so a little Han is enough to make a text Chinese:
 * one character for every two Latin words.
 */
export function languageOf(text: string): Language {
  const han = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  const latinWords = text.match(/[A-Za-z]+/g)?.length ?? 0;
  return han > 0 && han * 2 >= latinWords ? "zh" : "en";
}

export function isInLanguage(text: string, language: Language): boolean {
  return languageOf(text) === language;
}
