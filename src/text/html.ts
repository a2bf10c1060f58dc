import { decodeHTMLStrict } from "entities";
import { Parser } from "htmlparser2";
import { Blocked } from "../domain/block.js";

/** Real pages stay far below this; above it, parsers take quadratic time or run out of stack. */
const DEEPEST_NESTING = 256;

const names = (list: string) => new Set(list.split(" "));
const HIDDEN = names("script style template noscript title svg iframe");
const LINES = names("li tr dt dd");
const CELLS = names("td th");
const PARAGRAPHS = names(
  "p div h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table hr section article header footer aside figure figcaption",
);

type Listener = {
  open?(name: string, attributes: Record<string, string>): void;
  close?(name: string): void;
  text?(text: string): void;
};

/** Visits HTML in order, without building a tree. Absurd nesting blocks. */
export function walkHtml(html: string, listener: Listener = {}): void {
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        depth += 1;
        if (depth > DEEPEST_NESTING) throw new Blocked("markup-too-deep", { limit: String(DEEPEST_NESTING) });
        listener.open?.(name, attributes);
      },
      onclosetag(name) {
        depth -= 1;
        listener.close?.(name);
      },
      ontext: (text) => listener.text?.(text),
    },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
}

/** What a reader would see, with a blank line between paragraphs and code kept as it is laid out. */
export function htmlToText(html: string): string {
  const pieces: string[] = [];
  let hidden = 0;
  let preformatted = 0;
  let afterSpace = true;

  function write(text: string): void {
    if (hidden > 0 || text === "") return;
    pieces.push(text);
    afterSpace = /\s/.test(text.slice(-1));
  }

  walkHtml(html, {
    open(name) {
      if (HIDDEN.has(name)) hidden += 1;
      if (name === "pre") preformatted += 1;
      if (PARAGRAPHS.has(name)) write("\n\n");
      if (LINES.has(name) || name === "br") write("\n");
    },
    close(name) {
      if (HIDDEN.has(name)) hidden -= 1;
      if (name === "pre") preformatted -= 1;
      if (PARAGRAPHS.has(name)) write("\n\n");
      if (CELLS.has(name) && !afterSpace) write(" ");
    },
    text(text) {
      if (preformatted > 0) return write(text);
      const collapsed = text.replace(/\s+/g, " ");
      write(afterSpace ? collapsed.trimStart() : collapsed);
    },
  });
  return tidyText(pieces.join(""));
}

/** For fields that may or may not hold HTML. `Vec<T>` and `a < b` are text, and stay. */
export function markupToText(field: string): string {
  const isHtml = /<\/[a-z][a-z\d:]*>|<(br|hr|p|li)\s?\/?>|<[a-z]+\s+[a-z-]+=/i.test(field);
  return isHtml ? htmlToText(field) : tidyText(decodeHTMLStrict(field));
}

/** One kind of line end, no control characters, and at most one blank line in a row. */
export function tidyText(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/[^\P{Cc}\t]/gu, "").trimEnd());
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
