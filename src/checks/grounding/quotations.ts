import { diffArrays } from "diff";
import { OWN_TEXT, OWN_WISHES } from "../../domain/check.js";
import { languageOf } from "../../text/language.js";
import { bareWords, holdsInOrder } from "../../text/passage.js";
import { type Range, rangeOf } from "../../text/ranges.js";
import { type Evidence, type Fault, fail, OWNER_NOTES, warn } from "./fault.js";
import { unitsOf, WORD, weightOf } from "./units.js";

export type Quotation = Range & {
  words: string;
  weight: number;
  /** Its sentence gives it as what somebody said, which a label or an imagined remark is not. */
  reported: boolean;
  credited: boolean;
};

const MARKED =
  /“[^“”\n]{1,2000}”|「[^「」\n]{1,2000}」|『[^『』\n]{1,2000}』|(?<!\d)"[^"\n]{1,2000}"|(?<!\w)['‘](?=\w)(?:[^'‘’\n]|['’](?=\w)){1,600}['’](?!\w)|^>.+(?:\n>.+)*/gm;
const SPEECH =
  /\b(?:sa(?:id|ys?)|wr(?:ote|ites?)|told|tells|puts? it|(?:add|argue|claim|note|warn|admit|insist|explain|state|conclude|observe|declare|report|remark|comment|quote|call|describe)(?:s|d|ed|ted)|replied|according to|words|reads)\b|(?<![是来者如])说(?![明白对错到得])|写道|写下|写的|表示|称|指出|认为|强调|坦言|直言|回应|原话|原文|承认|提到|声明|告诉|总结|断言|警告/i;
const IMAGINED =
  /\b(?:if|imagine|suppose|might|would|could|whether|you)\b|如果|假如|比如|与其|不如|要是|好比|等于|像是/i;
const CREDIT = /[:：]\s*$|\b(?:author|post|article|source)\b|作者|帖子|文中|来源/i;
const SIGNED = /^\s*(?:—|--)/;
const CONTEXT = 80;

/** Below these lengths, words in quotation marks are a term or a scare quote. */
const SHORTEST_REPORTED = 4 * WORD;
const SHORTEST_UNREPORTED = 6 * WORD;
/** A whole statement in quotation marks reads as somebody's words, even with no speaker. */
const SENTENCE = 10 * WORD;
/** A correction takes out and puts in at most this share of a quotation's old and new words, and at most so many. */
const SHARE_EDITED = 0.2;
const MOST_EDITS = 60;

export function quotationsIn(text: string): Quotation[] {
  return Array.from(text.matchAll(MARKED), (match) => {
    const { start, end } = rangeOf(match);
    const isBlock = match[0].startsWith(">");
    const words = isBlock ? match[0].replace(/^>\s*|(?:\n>\s*—|——).*$/gm, "") : match[0].slice(1, -1);
    const before = text.slice(Math.max(0, start - CONTEXT), start);
    const after = text.slice(end, end + CONTEXT / 2);
    const sentence = `${before.split(/[.!?]\s|[。！？]/).at(-1)} ${after.split(/[.!?。！？\n]/)[0]}`;
    const reported = isBlock || SIGNED.test(after) || (SPEECH.test(sentence) && !IMAGINED.test(sentence));
    const credited =
      SPEECH.test(before + after) || CREDIT.test(before) || SIGNED.test(after) || /\n>\s*—/.test(match[0]);
    return { start, end, words, weight: weightOf(unitsOf(words)), reported, credited };
  });
}

/** The quotations and boxes in the owner's own text, once they have asked for that text to be changed. */
function openToCorrection(evidence: readonly Evidence[]): Quotation[] {
  const textOf = (id: string): string => evidence.find((one) => one.id === id)?.whole ?? "";
  return textOf(OWN_WISHES) ? quotationsIn(textOf(OWN_TEXT)) : [];
}

/** Whether two quotations have the same words in the same order, but for a few. */
function isReworded(words: string, original: string): boolean {
  const [after = [], before = []] = [words, original].map((text) => unitsOf(text).map((unit) => unit.text));
  const maxEditLength = Math.min(MOST_EDITS, Math.ceil(SHARE_EDITED * (after.length + before.length)));
  return diffArrays(before, after, { maxEditLength }) !== undefined;
}

export function quotationFaults(
  text: string,
  quotations: readonly Quotation[],
  evidence: readonly Evidence[],
): Fault[] {
  const claimed = quotations.filter(
    ({ weight, reported }) => weight >= (reported ? SHORTEST_REPORTED : SHORTEST_UNREPORTED),
  );
  if (claimed.length === 0) return [];
  const wholes = evidence.map(({ whole }) => bareWords(whole));
  const languages = evidence.filter(({ own }) => !own).map(({ whole }) => languageOf(whole));
  const written = languageOf(text);
  const mayQuoteNotes = evidence.some(
    ({ id, own, whole }) => own && id !== OWNER_NOTES && languageOf(whole) !== written && SPEECH.test(whole),
  );
  const originals = openToCorrection(evidence);
  return claimed.flatMap(({ start, words, weight, reported, credited }) => {
    // An ellipsis stands for words left out, and square brackets for words put in.
    const parts = words.split(/…+|\.{3,}|\[[^\]]{0,40}\]/).map(bareWords);
    if (wholes.some((whole) => holdsInOrder(whole, parts))) return [];
    const values = { quotation: words };
    // The owner may correct their own text. Only where it names a speaker are they told that the words have changed.
    if (originals.some((original) => isReworded(words, original.words)))
      return credited ? warn("quotation-not-found", start, values) : [];
    const isStatement = weight >= SENTENCE && !/[?？]$/.test(words);
    const language = languageOf(words);
    const foreign = languages.filter((other) => other !== language).length;
    const mayBeTranslated =
      (foreign > 0 && foreign * 2 >= languages.length) || (mayQuoteNotes && language === written);
    if (mayBeTranslated) return warn("quotation-translated", start, values);
    return (reported || isStatement ? fail : warn)("quotation-not-found", start, values);
  });
}
