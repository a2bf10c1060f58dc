import type { Request } from "../../src/domain/requests/index.js";
import { clip } from "../../src/text/clip.js";
import { withoutCommands } from "../../src/text/inert.js";

export type Style = "bold" | "italic" | "quoted" | "folded" | "copyable";

/** A run of text. Nothing in `text` is ever read as markup, by us or by Telegram. */
export type Span = { text: string; styles?: Style[]; url?: string };

export type Line = string | Span | (string | Span)[];

export type Button = { label: string; request: Request };

/** A message in words, for any chat. */
export type View = {
  spans: Span[];
  buttons: Button[][];
  /** `printable` marks a file that is saved nowhere else, so that a terminal must print it. */
  file?: { name: string; content: string; printable?: boolean };
  /** A login code is the message itself; any other picture goes ahead of the words. */
  picture?: { base64: string; isCode: boolean; caption?: string };
  /** Covers and cards, with the words as their caption. `asFiles` keeps them from being recompressed. */
  album?: { pictures: { name: string; png: Uint8Array }[]; asFiles: boolean };
};

export const bold = (text: string): Span => ({ text, styles: ["bold"] });

/** Text that Telegram copies when it is tapped. */
export const copyable = (text: string): Span => ({ text, styles: ["copyable"] });

/** A link, or plain text if the address is doubtful, since Telegram refuses a whole message for one bad link. */
export function link(text: string, url: string | null): Span {
  const usable =
    url !== null && url.length <= 1000 && /^https?:\/\/[^/\s]+\.[^/\s]/i.test(url) && URL.canParse(url);
  return usable ? { text, url } : { text };
}

/**
 * Cuts a title to `length` characters. It may be a stranger's, so nothing in it is left as a command that could be
 * tapped.
 */
export function titled(title: string, length: number): string {
  return withoutCommands(clip(title, length));
}

/** Shows the spans as a quotation, apart from the desk's own words. */
export function quoted(spans: readonly Span[]): Span[] {
  return spans.map((span) => ({ ...span, styles: ["quoted", ...(span.styles ?? [])] }));
}

/** Shows the spans as a quotation that stays collapsed until it is tapped. */
export function folded(spans: readonly Span[]): Span[] {
  return spans.map((span) => ({ ...span, styles: ["folded", ...(span.styles ?? [])] }));
}

/** Lines that are `false` are left out, so that a view can list its optional lines in place. */
export function view(lines: readonly (Line | false)[], buttons: Button[][] = []): View {
  const kept = lines.filter((line) => line !== false);
  const spans = kept.flatMap((line, index) => [...(index > 0 ? ["\n"] : []), ...[line].flat()]);
  return {
    spans: spans
      .map((span) => (typeof span === "string" ? { text: span } : span))
      .filter(({ text }) => text !== ""),
    buttons: buttons.filter((row) => row.length > 0),
  };
}

export function inRows<T>(buttons: readonly T[], perRow: number): T[][] {
  return Array.from({ length: Math.ceil(buttons.length / perRow) }, (_, row) =>
    buttons.slice(row * perRow, (row + 1) * perRow),
  );
}

/** A label that words follow on its line. A full-width colon brings its own space. */
export function labelled(label: string): (Span | string)[] {
  return label.endsWith("：") ? [bold(label)] : [bold(label), " "];
}
