import { bytesOf, MAX_BLOCK_BYTES, MAX_ITEMS, MAX_TEXT, MAX_URL } from "./limits.js";

export const marks = ["bold", "italic", "strikethrough", "code"] as const;
export type Marks = Partial<Record<(typeof marks)[number], boolean>>;
export type Style = { marks?: Marks; link?: string };

/** The part of Notion's rich text that we write. What Notion sends back has the same shape. */
export type Piece =
  | { type: "text"; text: { content: string; link?: { url: string } | null }; annotations?: Marks }
  | { type: "equation"; equation: { expression: string }; annotations?: Marks };

/** The text in pieces that Notion accepts, never cut inside a surrogate pair. */
export function piecesOf(text: string, { marks, link }: Style = {}): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length; ) {
    const endsInPair = (text.codePointAt(start + MAX_TEXT - 1) ?? 0) > 0xffff;
    const content = text.slice(start, start + MAX_TEXT - (endsInPair ? 1 : 0));
    pieces.push({ type: "text", text: { content, link: link ? { url: link } : null }, annotations: marks });
    start += content.length;
  }
  return pieces;
}

/** The pieces in groups that each fit one block. There is always at least one group. */
export function inBlockSizes(pieces: readonly Piece[]): Piece[][] {
  let group: Piece[] = [];
  let bytes = 0;
  const groups = [group];
  for (const piece of pieces) {
    const size = bytesOf(piece);
    if (group.length === MAX_ITEMS || bytes + size > MAX_BLOCK_BYTES) {
      group = [];
      bytes = 0;
      groups.push(group);
    }
    group.push(piece);
    bytes += size;
  }
  return groups;
}

/** The address as Notion accepts it, if it does: one bad link fails a whole request. */
export function acceptedUrl(address: string, scheme = /^(https?:\/\/|mailto:.)/i): string | undefined {
  if (!scheme.test(address) || !URL.canParse(address)) return undefined;
  const { href } = new URL(address);
  return href.length <= MAX_URL ? href : undefined;
}
