import type { RichTextItemResponse } from "@notionhq/client";
import { parseMarkdown } from "../../text/markdown.js";
import { inlinesOf, withoutPictures } from "./inline.js";
import { absolute, plainText, type RichText } from "./stored.js";

type Layer = { of(piece: RichTextItemResponse): string; wrap(inner: string, value: string): string };

const BARE_LINK_OR_SYNTAX =
  /https?:\/\/[\w\-.~:/?#@!&+,;=%]+|[\\`*[\]~|]|<(?=\S)|&(?=#?\w+;)|\$(?=\$)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

const LINK: Layer = {
  of: ({ href }) => href ?? "",
  wrap: (inner, href) => `[${inner}](${destination(absolute(href))})`,
};

function emphasis(mark: "bold" | "italic" | "strikethrough", sign: string): Layer {
  return {
    of: ({ annotations }) => (annotations[mark] ? sign : ""),
    // Markdown allows no space just inside the signs.
    wrap: (inner) => inner.replace(/\S(.*\S)?/s, (words) => sign + words + sign),
  };
}

const EMPHASES = [emphasis("bold", "**"), emphasis("italic", "*"), emphasis("strikethrough", "~~")];

export function destination(url: string): string {
  return url.replace(/[\s<>|\\]/g, encodeURIComponent).replace(/[()]/g, "\\$&");
}

export function escaped(text: string): string {
  return text.replace(BARE_LINK_OR_SYNTAX, (found) => (found.length > 1 ? found : `\\${found}`));
}

/** Backticks enough to enclose this code. */
export function fenceFor(code: string, shortest: number): string {
  return "`".repeat(
    (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), shortest),
  );
}

/** Rich text as one line of Markdown. Emphasis that would show as stray signs is left out. */
export function inlineMarkdown(pieces: RichText = []): string {
  const plain = oneLine(layered(pieces, [LINK]));
  const marked = oneLine(layered(pieces, [LINK, ...EMPHASES]));
  return marked === plain || wordsOf(marked) === wordsOf(plain) ? marked : plain;
}

function oneLine(markdown: string): string {
  return markdown
    .trim()
    .replace(/\r\n?|\n/g, "<br>")
    .replace(/^(>|#+(?= |$)|[-+](?=[ -]|$))/, "\\$1")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function wordsOf(markdown: string): string {
  const [node] = parseMarkdown(markdown).children;
  const pieces = node?.type === "paragraph" ? withoutPictures(inlinesOf(node.children, new Map())) : [];
  return pieces
    .map((piece) => (piece.type === "text" ? piece.text.content : piece.equation.expression))
    .join("");
}

function layered(pieces: RichText, [layer, ...inner]: Layer[]): string {
  if (!layer) return runsBy(pieces, kindOf).map(leaf).join("");
  const parts = runsBy(pieces, layer.of).map(({ value, run }) =>
    value ? layer.wrap(layered(run, inner), value) : layered(run, inner),
  );
  // An exclamation mark would turn the link after it into an image.
  return parts
    .map((part, index) => (parts[index + 1]?.startsWith("[") ? part.replace(/!$/, "\\!") : part))
    .join("");
}

function kindOf({ type, annotations }: RichTextItemResponse): string {
  if (type === "equation") return "equation";
  return annotations.code ? "code" : "text";
}

function leaf({ value: kind, run }: Run): string {
  const text = plainText(run);
  if (kind === "text") return escaped(text);
  const line = text.replaceAll("\n", " ");
  if (kind === "equation") return `$$${line}$$`;
  const fence = fenceFor(line, 1);
  const padding = fence.length > 1 || /^ .*\S.* $/.test(line) ? " " : "";
  return fence + padding + line + padding + fence;
}

type Run = { value: string; run: RichText };

function runsBy(pieces: RichText, of: Layer["of"]): Run[] {
  const runs: Run[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last?.value === of(piece)) last.run.push(piece);
    else runs.push({ value: of(piece), run: [piece] });
  }
  return runs;
}
