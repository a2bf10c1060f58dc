import type { Nodes } from "mdast";

/** Where two terms are near-duplicates, the earlier one is the owner's spelling. */
export type Vocabulary = { categories: string[]; tags: string[] };

/** Words whose final "s" makes another subject, not a plural. */
const NOT_PLURAL = /^(news|windows|https|rails|canvas)$|(ss|us|is|os|js|ics)$/;

/** What near-duplicates share. Case, separators and plurals go; the signs of C++, C# and .NET stay. */
export function termKey(term: string): string {
  const words = term
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s_·-]+|(?<=\p{L})\.(?=\p{L})/u);
  return words.map(singular).join("");
}

function singular(word: string): string {
  if (word === "apis") return "api";
  if (!/[a-z]{3}$/.test(word) || word.length < 4 || NOT_PLURAL.test(word)) return word;
  return word.replace(/ies$|ie$/, "y").replace(/s$/, "");
}

/** Each term's first spelling, by its key. */
export function spellingsOf(terms: readonly string[]): Map<string, string> {
  return new Map(terms.toReversed().map((term) => [termKey(term), term]));
}

/** Finds a term as a whole word, in any letter case. */
export function termPattern(term: string): RegExp {
  const escaped = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const before = /^\w/.test(term) ? "(?<![\\w./@#-])" : "";
  const after = /[\w+#]$/.test(term) ? "(?![\\w+#/-]|\\.\\w)" : "";
  return new RegExp(before + escaped + after, "gi");
}

/** The text with all but its prose blanked, so that offsets still hold. */
export function proseOf(text: string, tree: Nodes): string {
  let prose = "";
  function visit(node: Nodes): void {
    if ("children" in node) node.children.forEach(visit);
    const { start, end } = node.position ?? {};
    if (node.type !== "text" || start?.offset === undefined) return;
    prose += " ".repeat(Math.max(0, start.offset - prose.length)) + text.slice(start.offset, end?.offset);
  }
  visit(tree);
  return prose;
}
