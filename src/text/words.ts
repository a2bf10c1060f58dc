import { simplified } from "./dictionary/simplified.js";

/** Without these, all the German or French in an English inbox would look like one story. */
const NEIGHBOURING_STOP_WORDS = `aber als auch auf aus bei das dass dem den der des die ein eine einem einen einer es für
  haben ich ihr im ist mit nach nicht noch oder sich sie sind über um und uns vom von warum wie wir wird zu zum zur
  au aux avec ce dans de du en est et la le les pas pour que qui sur un une con del el las para por una
  ao da em mais mas na não se uma
  бы вот все да для если еще же за из как меня мне мы на не нет но ну он она они от по так там то ты уже что это`;

const STOP_WORDS = new Set(
  `a about above after again against all almost already also although always am among an and another any anyone
  anything are around as at be became because become been before being below between both but by can cannot could
  did do does doing done down during each either else enough etc even ever every everyone everything few for from
  further get gets getting got had has have having he her here hers herself him himself his how however i if in
  instead into is it its itself just least less let like made make makes many may me might more most much must my
  myself neither never no nor not nothing now of off often on once one only onto or other others our ours out over
  own per rather really said same say says she should since so some someone something still such than that the
  their theirs them themselves then there these they thing things this those though through thus to too toward
  under until up upon us very via vs was we well were what when where whether which while who whom whose why will
  with within without would yet you your yours yourself ${NEIGHBOURING_STOP_WORDS}`.split(/\s+/),
);

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const RUN = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+(?:\\+\\+|#)?`, "gu");
const ASCII_RUN = /[a-z0-9]+(?:\+\+|#)?/g;
/** Curly quotes, dashes and the like are no part of any word. */
const BEYOND_ASCII = /[^\s -~\u2010-\u205e]/;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const LINK = /(?:https?:\/\/|www\.)[!-~]+/gi;
const APOSTROPHE = /['’]/;
const CONTRACTION = /\b[a-z]{1,6}n['’]t\b|['’](?:s|re|ve|ll|d|m)\b/g;
/** The letters that `stem` looks for last. Half of all words end otherwise, and are spared its tests. */
const LAST_OF_ENDINGS = "sgnde";

export function withoutLinks(text: string): string {
  return text.replace(LINK, " ");
}

/** Whether a word is in a script that is written without spaces, as Chinese is. */
export function isUnspaced(word: string): boolean {
  const first = word.charCodeAt(0);
  const isCommonHan = first >= 0x4e00 && first <= 0x9fff;
  return isCommonHan || (first > 0x7f && STARTS_UNSPACED.test(word));
}

/** As `wordsOf`, but with each run of Chinese characters left whole. */
export function runsOf(text: string): string[] {
  const lowered = withoutLinks(text).normalize("NFKC").toLowerCase();
  const folded = APOSTROPHE.test(lowered) ? lowered.replace(CONTRACTION, " ") : lowered;
  // Unicode classes are several times slower, and most English needs none.
  const all = BEYOND_ASCII.test(folded) ? simplified(folded).match(RUN) : folded.match(ASCII_RUN);
  const runs: string[] = [];
  for (const run of all ?? []) {
    if (isUnspaced(run)) runs.push(run);
    else if (run.length > 1 && !STOP_WORDS.has(run)) runs.push(stem(run));
  }
  return runs;
}

/**
 * The words that carry a text's meaning, in order, folded so that spellings of one word compare equal.
 * Chinese gives every pair of neighbouring characters. Unlike `Intl.Segmenter`, that needs no dictionary,
 * keeps new words and names matchable, and takes linear time on every version of Node.
 */
export function wordsOf(text: string): string[] {
  const runs = runsOf(text);
  if (!runs.some(isUnspaced)) return runs;
  const words: string[] = [];
  for (const run of runs) {
    if (isUnspaced(run)) addPairs([...run], words);
    else words.push(run);
  }
  return words;
}

/** The words that one of `runsOf`'s runs gives. */
export function pairsOf(run: string): string[] {
  const words: string[] = [];
  if (isUnspaced(run)) addPairs([...run], words);
  else words.push(run);
  return words;
}

function addPairs(characters: string[], words: string[]): void {
  if (characters.length === 1) words.push(...characters);
  for (let at = 1; at < characters.length; at++) words.push(`${characters[at - 1]}${characters[at]}`);
}

/** Takes off the commonest English endings. The result is for comparing, not for showing. */
function stem(word: string): string {
  if (word.length < 4 || !LAST_OF_ENDINGS.includes(word.charAt(word.length - 1)) || word === "news")
    return word;
  let root = word;
  if (root.endsWith("ies") && root.length > 4) root = `${root.slice(0, -3)}y`;
  else if (root.endsWith("s") && !root.endsWith("ss") && !root.endsWith("us")) root = root.slice(0, -1);
  if (root.endsWith("ing") && root.length > 6) return root.slice(0, -3);
  if (root.endsWith("tion") && root.length > 7) return root.slice(0, -3);
  if (root.endsWith("ed") && root.length > 5) return root.slice(0, -2);
  return root.endsWith("e") && root.length > 4 ? root.slice(0, -1) : root;
}

/** The share of words that two sets have in common, from 0 to 1 (the cosine of the sets). */
export function overlap<Word>(a: ReadonlySet<Word>, b: ReadonlySet<Word>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : shared / Math.sqrt(a.size * b.size);
}

/** The `count` that share most words with a subject. Among equals, the earlier ones come first. */
export function nearest<T extends { title: string; text: string }>(
  all: readonly T[],
  subject: string,
  count: number,
): T[] {
  const sought = new Set(wordsOf(subject));
  return all
    .map((one) => ({ one, shared: overlap(sought, new Set(wordsOf(`${one.title}\n${one.text}`))) }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, count)
    .map(({ one }) => one);
}

/** Splits at spaces, but not at those inside double quotes. */
export function spacedParts(text: string): string[] {
  return text.match(/(?:"[^"]*"|\S)+/g) ?? [];
}
