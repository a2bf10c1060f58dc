import { bareWords } from "./passage.js";
import { overlap, wordsOf } from "./words.js";

type Text = { title: string; text: string };

const SAME_TITLE = 0.5;
const MOSTLY = 0.7;
/**
 * A summary in other words still takes this share of its words from the page. A remark under a borrowed title seldom
 * does.
 */
const PARTLY = 1 / 3;
const OPENING = 2000;

/**
 * Whether a feed's entry is the page's own text or a teaser of it. A link blog's entry leads to the page too, but is
 * another voice.
 */
export function isEntryOfPage(entry: Text & { teaser: boolean }, page: Text): boolean {
  const said = wordsOf(entry.text.slice(0, OPENING));
  const onPage = new Set(wordsOf(`${page.title}\n${page.text}`));
  const shared = said.filter((word) => onPage.has(word)).length;
  if (shared >= MOSTLY * said.length) return true;
  const hasItsTitle = overlap(new Set(wordsOf(entry.title)), new Set(wordsOf(page.title))) >= SAME_TITLE;
  return entry.teaser && hasItsTitle && shared >= PARTLY * said.length;
}

/** What feeds and aggregators add to every entry. */
const FURNITURE =
  /^\P{L}*(?:read (?:more|on|the (?:full|rest))|continue reading|(?:阅读|閱讀|查看)(?:全文|更多)|comments\P{L}*$|(?:article|comments) url:|points: \d|comments: \d|submitted by )|appeared first on/iu;

/** Whether an entry has a sentence that the page which it leads to lacks, as a link blog's remark has. */
export function saysMoreThan(entry: string, page: Text): boolean {
  const onPage = bareWords(`${page.title}\n${page.text}`);
  return entry
    .split(/\n|(?<=[.!?])\s|[。！？…]/)
    .some((sentence) => !FURNITURE.test(sentence) && !onPage.includes(bareWords(sentence)));
}
