// Speech has no paragraphs, and nor has a hurried message. A private aside in one must not cost all the rest.
import { sentences } from "../text/clip.js";
import { hasOrder, saysPrivate } from "./marks.js";

const LABEL = /^([^:：,，]{1,20})([:：,，])/;
const POINTS_BACK = /以上|[前上]面|刚才|这些|都[别不]|\b(?:above|before|earlier|all of|any of|none of)\b/i;

/** Before a comma, "Privacy" or 隐私 may be the sentence's subject, so it marks an aside only beside an order. */
function opensAside(sentence: string, line: string): boolean {
  const [, label = "", separator = ""] = LABEL.exec(sentence) ?? [];
  return (
    saysPrivate(label) &&
    !hasOrder(label) &&
    (/[:：]/.test(separator) || /^私事/.test(label) || hasOrder(line))
  );
}

function withAsideApart(line: string): string {
  const all = sentences(line);
  const start = all.findIndex((sentence) => opensAside(sentence, line));
  if (start === -1) return line;
  const [before, aside] = [all.slice(0, start).join(""), all.slice(start).join("")];
  const marked = aside.replace(LABEL, "$1:");
  if (start === 0) return marked;
  return POINTS_BACK.test(aside) ? `🔒 ${line}` : `${before.trimEnd()}\n\n${marked}`;
}

/**
 * Makes a private paragraph of a sentence that opens with "Private:" or 私事, and of all that follows it on its line. If
 * the aside speaks of what came before it, the whole line is marked.
 */
export function withAsidesApart(words: string): string {
  return words.split("\n").map(withAsideApart).join("\n");
}
