/** The first `length` UTF-16 units, without cutting a surrogate pair in two. */
export function head(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
}

/** One line of at most `length` characters, for titles and lists. */
export function clip(text: string, length: number): string {
  const line = head(text.trimStart(), length * 4)
    .replace(/\s+/g, " ")
    .trim();
  if (line.length <= length) return line;
  // A word that would be cut is left out whole, unless that loses much of the line.
  const cut = head(line, length - 1);
  const whole = /^[a-z]/i.test(line.slice(cut.length)) ? cut.replace(/(?<=.{20}) [a-z]{1,12}$/i, "") : cut;
  return `${whole.trimEnd()}…`;
}

/** Sentences and lines, each with its closing punctuation and space, so that they join back into the text. */
export function sentences(text: string): string[] {
  return text.split(/(?<=[。！？\n]|[.!?] )(?![。！？”』」\n])/);
}

/** Like `clip`, but it ends with a sentence, or else with a word. In Chinese it looks for a clause's end instead. */
export function clipAtSentence(text: string, length: number): string {
  const line = clip(text, 2 * length);
  if (line.length <= length) return line;
  let whole = "";
  for (const sentence of sentences(line)) {
    if ((whole + sentence).trimEnd().length > length) break;
    whole += sentence;
  }
  // A greeting alone would sum nothing up.
  if (whole.length >= length / 4) return whole.trimEnd();
  const end = Math.max(...[..." ，、；："].map((gap) => line.lastIndexOf(gap, length - 1)));
  return end < length / 2 ? clip(line, length) : `${line.slice(0, end).replace(/[,;:]$/, "")}…`;
}

/** A rough count of a model's tokens: one for each Han character, and one for every four other characters. */
export function estimateTokens(text: string): number {
  const han = text.length - text.replace(/\p{Script=Han}/gu, "").length;
  return Math.ceil(han + (text.length - han) / 4);
}

/** As much of the opening as fits, ending at a sentence where there is one. */
export function withinTokens(text: string, allowance: number): string {
  let kept = "";
  let left = allowance;
  for (const sentence of sentences(head(text, allowance * 4))) {
    left -= estimateTokens(sentence);
    if (left < 0) return kept === "" ? head(sentence, allowance) : kept.trimEnd();
    kept += sentence;
  }
  return kept;
}

/** The sentences of `text` that `other` does not have. */
export function sentencesBeyond(text: string, other: string): string[] {
  const trimmed = (words: string): string[] => sentences(words).map((sentence) => sentence.trim());
  const known = new Set(trimmed(other));
  return trimmed(text).filter((sentence) => sentence !== "" && !known.has(sentence));
}

/**
 * Divides a list, in order, into portions of at most so many tokens. A member that is larger than that gets a portion
 * of its own.
 */
export function inPortions<T>(all: readonly T[], tokens: number, textOf: (one: T) => string): T[][] {
  const portions: T[][] = [];
  let left = 0;
  for (const one of all) {
    const size = estimateTokens(textOf(one));
    if (size > left || portions.length === 0) {
      portions.push([]);
      left = tokens;
    }
    portions.at(-1)?.push(one);
    left -= size;
  }
  return portions;
}

/** A letter or digit of a script that puts spaces between its words. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]`;
const WORD = new RegExp(`(?:${LETTER})+(?:['’](?:${LETTER})+)*`, "gu");
const LONGEST_WORD = 24;

/** A slice that takes in the rest of a word cut at either end, unless that word is as long as a hash. */
export function sliceAtWords(text: string, start: number, end: number): string {
  const wordAround = (cut: number) => {
    const from = Math.max(0, cut - LONGEST_WORD - 1);
    return Array.from(text.slice(from, cut + LONGEST_WORD + 1).matchAll(WORD), ({ 0: word, index }) => ({
      start: from + index,
      end: from + index + word.length,
    })).find((word) => word.start < cut && cut < word.end && word.end - word.start <= LONGEST_WORD);
  };
  return text.slice(wordAround(start)?.start ?? start, wordAround(end)?.end ?? end);
}
