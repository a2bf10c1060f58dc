import type { Block } from "../../domain/block.js";
import type { Adaptation } from "../../domain/publication.js";
import { forReaders } from "../for-readers.js";

const MAX_LENGTH = 2000;
/** A text this long cannot fit with or without its marks, so no time is spent on removing them. */
const HOPELESS_LENGTH = 5 * MAX_LENGTH;
/** Each level costs a pass over the text, and no writer nests deeper. */
const DEEPEST_MARKS = 20;

/** Patterns and not a parser, because the owner's line breaks and numbering must stay as they were typed. */
const MARKS: [RegExp, string][] = [
  [/\r\n?/g, "\n"],
  [/^[ \t]*(?:`{3,}|~{3,})[\w+#-]*$/gm, ""],
  [/^[ \t]*(?:[-*_] ?){3,}$|^={3,}$/gm, ""],
  [/^\|(?: *:?-+:? *\|)+\n/gm, ""],
  [/^\| *(\S.*)\|$/gm, "$1"],
  [/^ {0,3}(?:#{1,6}[ \t]+)+/gm, ""],
  [/^ {0,3}>[> ]*\[![^[\]\s]+\][+-]?[ \t]*/gm, ""],
  [/^ {0,3}(?:>+(?:[ \t]|$|(?=\p{L})))+/gmu, ""],
  [/^([ \t]*)[-*+][ \t]+/gm, "$1• "],
  [/!?\[(https?:[^[\]\s]+)\]\(\1\)/g, "<$1>"],
  [/!?\[([^[\]\n]*)\]\((https?:(?:[^()\s]|\([^()\s]*\))+)(?: "[^"\n]*")?\)/g, "$1 <$2>"],
  [/!?\[([^[\]\n]*)\]\([./#][^()\s]*\)/g, "$1"],
  // Without a space after an address, Weibo may take the next word for part of it.
  [/<(https?:[^<>\s]+)>(?=\S)/g, "$1 "],
  [/<(https?:[^<>\s]+)>/g, "$1"],
  [/(?<!`)`+([^`\n]+)`+/g, "$1"],
  [/(?<![A-Za-z0-9])(\*\*|~~)(\S(?:[^\n]{0,500}?\S)??)\1/g, "$2"],
  [/(\*\*|~~)(\P{ASCII}[^*~\n]*)\1/gu, "$2"],
  [/(?<![\w*/\\])\*([^\s*](?:[^*\n]*[^\s*\\])?)\*(?![\w*])/g, "$1"],
  // `__init__` is a name, not emphasis.
  [/(?<![!-~])(?!__\w+__)(__?)([^\s_](?:[^_\n]*[^\s_])?)\1(?!\w)/g, "$2"],
  [/(?<![ \t])[ \t]+$/gm, ""],
  [/\n{3,}/g, "\n\n"],
];

function withoutMarks(text: string): string {
  if (text.length > HOPELESS_LENGTH) return text;
  let plain = text;
  let before = "";
  // Marks nest, and removing one can uncover another.
  for (let depth = 0; depth < DEEPEST_MARKS && plain !== before; depth++) {
    before = plain;
    plain = MARKS.reduce((rest, [mark, kept]) => rest.replace(mark, kept), plain).trim();
  }
  return plain;
}

export function format(written: Adaptation): Adaptation {
  const text = forReaders(written);
  const title = withoutMarks(text.title).replace(/^【([^【】]*)】$/, "$1");
  const body = withoutMarks(text.body);
  const hasTitle = body.startsWith(title.replace(/…$/, "")) || body.startsWith(`【${title}】`);
  const whole = hasTitle ? body : withoutMarks(`【${title}】${body}`);
  return { ...text, body: whole, title: "", summary: "", slug: "", category: "", tags: [] };
}

export function faultsOf({ body }: Adaptation): Block[] {
  if (normalised(body) === "") return [{ code: "weibo-empty", values: {} }];
  const { length } = [...body];
  if (length <= MAX_LENGTH) return [];
  return [{ code: "weibo-too-long", values: { length: String(length), limit: String(MAX_LENGTH) } }];
}

/** What survives posting: Weibo shortens links, appends U+200B and moves spaces about. */
export function normalised(text: string): string {
  return text.replace(/https?:\/\/[!-~]+/gi, "🔗").replace(/[\s\u200b]+/g, "");
}
