/** In bytes of UTF-8, so that Chinese, which says more in a character, counts for more. */
const SHORTEST_ARTICLE = 600;
const LONGEST_EXCERPT = 2000;

const CUT_OFF =
  /(…|\.\.\.)[\])】」]?$|read (more|on|the (full|rest))|continue reading|appeared first on|(阅读|閱讀|查看)(全文|更多)/i;

/**
 * Whether `text` is evidently less than what its link holds. `declaredWhole` says that it came in a field
 * meant for the whole text, where being short proves nothing.
 */
export function isTeaser(url: string | null, text: string, declaredWhole: boolean): boolean {
  if (url === null) return false;
  const size = Buffer.byteLength(text);
  if (size === 0 || (size < SHORTEST_ARTICLE && !declaredWhole)) return true;
  return size < LONGEST_EXCERPT && CUT_OFF.test(text.slice(-120));
}
