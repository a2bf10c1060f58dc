import type { Block } from "../../domain/block.js";
import type { Checked, Doubt, Edit, Findings, Row } from "../../domain/check.js";
import { after, DAY } from "../../domain/time.js";
import { readDate } from "../../text/dates.js";
import { FIELD_KEYS, type FrontMatter, findFrontMatter, readFrontMatter } from "../../text/front-matter.js";
import { parseMarkdown } from "../../text/markdown.js";
import { DATE_KEYS } from "../../text/post-fields.js";
import { lineFinder } from "../../text/ranges.js";
import { proseOf, spellingsOf, termKey, termPattern, type Vocabulary } from "./terms.js";

const CHECKER = "checker-taxonomy";
const MOST_DOUBTS = 3;
const MOST_SUGGESTIONS = 5;
/** An article with this many tags needs no more. */
const ENOUGH_TAGS = 5;
/** One mention does not make a subject. */
const LEAST_MENTIONS = 3;

/** Judges an article's front matter, and holds its categories and tags against the owner's own. */
export function checkTaxonomy(article: Checked, vocabulary: Vocabulary): Findings {
  const { text, origin } = article;
  const only = (row: Row): Findings => ({ rows: [row], doubts: [], incomplete: false });
  if (origin === "page") return only(row("unchecked", null, { code: "taxonomy-page", values: {} }));
  const matter = findFrontMatter(text);
  if (matter?.fault) return only(unparsedRow(text, matter.end, matter.fault));

  const head = text.slice(0, matter?.end ?? 0);
  const tags = matter?.fields.tags ?? [];
  const prose = proseOf(text, parseMarkdown(text));
  const rows = [
    ...slugRows(head, matter?.fields.slug ?? ""),
    ...unreadableDateRows(head, matter?.others ?? {}),
    ...futureDateRows(head, matter?.others ?? {}, article.for_blog ? "fail" : "warn"),
    ...termRows(head, "category", matter?.categories ?? [], vocabulary.categories),
    ...termRows(head, "tags", tags, vocabulary.tags),
  ];
  if (origin !== "draft" && !article.was_document) {
    rows.unshift(...missingRows(article, matter, vocabulary));
    rows.push(...suggestionRows(head, prose, tags, vocabulary.tags));
  }
  return { rows, doubts: spellingDoubts(text, prose, vocabulary), incomplete: false };
}

function row(status: Row["status"], line: number | null, finding: Block, edits: Edit[] = []): Row {
  return { checker: CHECKER, status, line, finding, ...(edits.length > 0 && { edits }) };
}

function lineAt(head: string, offset: number): number {
  return head.slice(0, offset).split("\n").length;
}

/** Where a field's value starts, or the top of the file. */
function offsetOf(head: string, field: keyof typeof FIELD_KEYS): number {
  return offsetOfKey(head, FIELD_KEYS[field]);
}

function offsetOfKey(head: string, keys: readonly string[]): number {
  const key = new RegExp(`(?:^[ \\t]*["']?|[{,] ?")(?:${keys.join("|")})["']?[ \\t]*[:=]`, "im").exec(head);
  return key ? key.index + key[0].length : 0;
}

function unparsedRow(text: string, end: number, { line, cause }: { line: number; cause: string }): Row {
  if (end === 0) return row("fail", line, { code: "taxonomy-unclosed", values: {} });
  const finding: Block = { code: "taxonomy-unparsed", values: { cause } };
  const lines = text.split("\n", line);
  // The usual cause is a colon in a title that has no quotation marks.
  const [, key, value] = /^(\w+: +)([^\s"'[{|>].*: .*)$/.exec(lines.pop() ?? "") ?? [];
  if (!key || !value) return row("fail", line, finding);
  const start = [...lines, key].join("\n").length;
  const edit = { start, end: start + value.length, text: JSON.stringify(value.trim()) };
  return row("fail", line, finding, [edit]);
}

function missingRows({ text, for_desk }: Checked, matter: FrontMatter | undefined, known: Vocabulary): Row[] {
  if (!matter) return for_desk ? [] : [row("warn", 1, { code: "taxonomy-none", values: {} })];
  const { title, ...optional } = readFrontMatter(text).fields;
  // The desk makes a summary and a slug by itself, and nobody misses a category or tags on a site that has none.
  const usual = [known.categories.length > 0 && "category", known.tags.length > 0 && "tags"];
  const missing = Object.entries(optional)
    .flatMap(([name, value]) => (value.length === 0 ? [name] : []))
    .filter((name) => !for_desk || usual.includes(name));
  const rows: Row[] = [];
  if (title === "") {
    const offset = offsetOf(text.slice(0, matter.end), "title");
    // Without the key, Obsidian and Jekyll take the title from the file's name.
    const status = offset > 0 ? "fail" : "warn";
    rows.push(row(status, lineAt(text, offset), { code: "taxonomy-no-title", values: {} }));
  }
  if (missing.length > 0) {
    rows.push(row("warn", 1, { code: "taxonomy-missing", values: { fields: missing.join(", ") } }));
  }
  return rows;
}

/** A slug has no edit, since a change would move a post that is already published. */
function slugRows(head: string, slug: string): Row[] {
  if (!/[\s?#%&\\<>"|]/.test(slug)) return [];
  const better = (slug.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  const line = lineAt(head, offsetOf(head, "slug"));
  return [row("warn", line, { code: "taxonomy-slug", values: { slug, better } })];
}

/** Hugo's build stops at a date that it cannot read. */
function unreadableDateRows(head: string, others: Record<string, unknown>): Row[] {
  return Object.entries(others).flatMap(([key, value]) => {
    // To YAML, the `{{date}}` of a note's template is a map.
    const isSound = !value || (typeof value !== "object" && readDate(String(value), "UTC"));
    if (!DATE_KEYS.includes(key.toLowerCase()) || isSound) return [];
    return row("fail", lineAt(head, offsetOfKey(head, [key])), {
      code: "taxonomy-date",
      values: { field: key },
    });
  });
}

/** Hugo makes no page of a post until its date has come. A day's leeway covers every time zone. */
function futureDateRows(head: string, others: Record<string, unknown>, status: Row["status"]): Row[] {
  const tomorrow = after(new Date().toISOString(), DAY);
  return Object.entries(others)
    .filter(
      ([key, value]) =>
        /^(publish|pub)?date$/i.test(key) && (readDate(String(value), "UTC") ?? "") > tomorrow,
    )
    .map(([field]) =>
      row(status, lineAt(head, offsetOfKey(head, [field])), {
        code: "taxonomy-date-ahead",
        values: { field },
      }),
    );
}

function termRows(head: string, field: "category" | "tags", terms: string[], known: string[]): Row[] {
  const owners = spellingsOf(known);
  const seen = new Map<string, string>();
  const fieldStart = offsetOf(head, field);
  const rows: Row[] = [];
  const unknown: string[] = [];
  let cursor = fieldStart;
  for (const term of terms) {
    const start = head.indexOf(term, cursor);
    const end = start + term.length;
    if (start >= 0) cursor = end;
    const line = () => lineAt(head, start < 0 ? fieldStart : start);
    const key = termKey(term);
    const [earlier, usual] = [seen.get(key), owners.get(key)];
    seen.set(key, earlier ?? term);

    if (earlier !== undefined) {
      // A category may come twice, as the parent of two others.
      if (field === "category" && earlier === term) continue;
      const finding: Block = { code: "taxonomy-twice", values: { term, earlier } };
      rows.push(row("fail", line(), finding, start < 0 ? [] : removal(head, start, end)));
    } else if (usual === undefined) {
      unknown.push(term);
    } else if (usual !== term) {
      const edits =
        start >= 0 && !/["',:[\]{}\\]|^[#@&*!%]| #/.test(usual) ? [{ start, end, text: usual }] : [];
      // A spelling that the owner has also used splits nothing that was not split already.
      const status = known.includes(term) ? "warn" : "fail";
      rows.push(row(status, line(), { code: "taxonomy-respell", values: { term, usual } }, edits));
    }
  }
  if (known.length > 0 && unknown.length > 0) {
    const values = { terms: unknown.join(", ") };
    const finding: Block =
      field === "tags" ? { code: "taxonomy-new-tags", values } : { code: "taxonomy-new-category", values };
    rows.push(row("warn", lineAt(head, fieldStart), finding));
  }
  return rows;
}

/** Takes a later member out of a list, with the comma or the dash before it. */
function removal(head: string, start: number, end: number): Edit[] {
  const before = head.slice(Math.max(0, start - 40), start);
  const [lead, quote] = /(?:[,，、]\s*|\n[ \t]*- +)(["']?)$/.exec(before) ?? [];
  if (lead === undefined || quote === undefined) return [];
  const isWhole = head.startsWith(quote, end) && /[\s,，、\]"']/.test(head.charAt(end + quote.length));
  return isWhole ? [{ start: start - lead.length, end: end + quote.length, text: "" }] : [];
}

function suggestionRows(head: string, prose: string, tags: string[], known: string[]): Row[] {
  if (tags.length >= ENOUGH_TAGS) return [];
  const used = new Set(tags.map(termKey));
  const fitting = [...spellingsOf(known)]
    .filter(([key, tag]) => !used.has(key) && tag.length > 1)
    .map(([, tag]) => {
      const mentions = prose.match(termPattern(tag)) ?? [];
      // In lower case, "Go" and "IT" are ordinary words.
      return { tag, count: mentions.filter((mention) => tag.length > 2 || mention === tag).length };
    })
    .filter(({ count }) => count >= LEAST_MENTIONS)
    .sort((one, other) => other.count - one.count)
    .slice(0, MOST_SUGGESTIONS);
  if (fitting.length === 0) return [];
  const values = { tags: fitting.map(({ tag }) => tag).join(", ") };
  return [row("warn", lineAt(head, offsetOf(head, "tags")), { code: "taxonomy-suggested", values })];
}

/**
 * Finds tags and categories that the body spells in another letter case. Only a name with a capital inside it, like
 * JavaScript, is judged, since it has one right spelling in every sentence.
 */
function spellingDoubts(text: string, prose: string, { categories, tags }: Vocabulary): Doubt[] {
  const known = [...tags, ...categories];
  const doubts: Doubt[] = [];
  for (const usual of spellingsOf(known).values()) {
    if (doubts.length === MOST_DOUBTS) break;
    if (!/[a-z][A-Z]|[A-Z]{2}[a-z]{2}/.test(usual)) continue;
    const other = [...prose.matchAll(termPattern(usual))].find(([quote]) => quote !== usual);
    if (!other) continue;
    doubts.push({
      checker: "checker-text",
      line: lineFinder(text)(other.index),
      quote: other[0],
      finding: { code: "taxonomy-body-spelling", values: { term: other[0], usual } },
    });
  }
  return doubts;
}
