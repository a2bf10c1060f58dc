import { overlap, wordsOf } from "./words.js";

/** A reply that shares this much with a transcript is that transcript, typed out again. */
const RETYPED = 0.5;
const LONGEST_INSTRUCTION = 120;

/** How people say that one word should be another. */
const REPLACEMENTS = [
  /^不是(?<wrong>.+?)[\s,，]*(?:而?是|应该是)(?<right>.+)$/,
  /^(?:应该)?是?(?<right>.+?)[\s,，]*而?不是(?<wrong>.+)$/,
  /^把?(?<wrong>.+?)[\s,，]*(?:改成|改为|换成|应该是|应为|→|->|=>)(?<right>.+)$/,
  /^not (?<wrong>.+?)(?:,? but |, )(?<right>.+)$/i,
  /^(?:it's |it is |i said )?(?<right>.+?),? not (?<wrong>.+)$/i,
  /^(?:change |replace )(?<wrong>.+?) (?:to|with) (?<right>.+)$/i,
  /^(?<wrong>.+?) should be (?<right>.+)$/i,
];

function bare(words = ""): string {
  return words.replace(/^[\s"“'‘「]+|[\s"”'’」。.!！]+$/g, "");
}

/** "30" is not the 30 in 300. Chinese has no such edges. */
function asWholeWords(words: string): RegExp {
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(literal.replace(/^(?=\w)|(?<=\w)$/g, "\\b"), "gi");
}

function replaced(transcript: string, instruction: string): string | undefined {
  if (instruction.length > LONGEST_INSTRUCTION) return undefined;
  for (const form of REPLACEMENTS) {
    const { wrong, right } = form.exec(instruction.trim())?.groups ?? {};
    if (!bare(wrong)) continue;
    const whole = asWholeWords(bare(wrong));
    if (whole.test(transcript)) return transcript.replace(whole, () => bare(right));
  }
  return undefined;
}

/** A transcript as a reply would have it, or undefined if the reply does not say. `selected` is what it quotes of it. */
export function corrected(transcript: string, reply: string, selected?: string): string | undefined {
  if (
    overlap(new Set(wordsOf(transcript)), new Set(wordsOf(reply))) >= RETYPED &&
    !replaced(transcript, reply)
  ) {
    return reply;
  }
  const [first = "", ...rest] = reply.split(/[\n;；]/).filter((line) => line.trim() !== "");
  const edited = rest.reduce((text, line) => text && replaced(text, line), replaced(transcript, first));
  if (edited || !selected || !transcript.includes(selected)) return edited;
  return transcript.replace(selected, () => reply);
}
