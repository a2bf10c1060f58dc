import type { BlockObjectRequest } from "@notionhq/client";
import type { BodyBlock } from "./body-block.js";
import { bytesOf, MAX_ITEMS, MAX_LEVELS, MAX_REQUEST_BLOCKS, MAX_REQUEST_BYTES } from "./limits.js";

/** A block in a request. `later` are the children that must wait until it has an id. */
export type Entry = { request: BlockObjectRequest; later: BodyBlock[] };

/** The blocks in order, in as few requests as Notion's limits allow. */
export function batchesOf(blocks: readonly BodyBlock[]): Entry[][] {
  const batches: Entry[][] = [];
  let batch: Entry[] = [];
  let count = 0;
  let bytes = 0;
  for (const block of blocks) {
    // A table cannot be made without a row.
    const sent = fitsWhole(block) ? block.children.length : Number(block.type === "table");
    const part = { ...block, children: block.children.slice(0, sent) };
    const request = requestOf(part);
    const size = bytesOf(request);
    const isFull =
      batch.length === MAX_ITEMS ||
      count + countOf(part) > MAX_REQUEST_BLOCKS ||
      bytes + size > MAX_REQUEST_BYTES;
    if (isFull) {
      batches.push(batch);
      batch = [];
      count = 0;
      bytes = 0;
    }
    batch.push({ request, later: block.children.slice(sent) });
    count += countOf(part);
    bytes += size;
  }
  return batch.length > 0 ? [...batches, batch] : batches;
}

function fitsWhole(block: BodyBlock): boolean {
  return (
    nestsWithin(MAX_LEVELS, block) &&
    countOf(block) <= MAX_REQUEST_BLOCKS &&
    bytesOf(requestOf(block)) <= MAX_REQUEST_BYTES
  );
}

function nestsWithin(levels: number, { children }: BodyBlock): boolean {
  return (
    levels > 0 && children.length <= MAX_ITEMS && children.every((child) => nestsWithin(levels - 1, child))
  );
}

function countOf({ children }: BodyBlock): number {
  return children.reduce((count, child) => count + countOf(child), 1);
}

function requestOf({ type, content, children }: BodyBlock): BlockObjectRequest {
  const nested = children.length > 0 ? { children: children.map(requestOf) } : {};
  // The SDK's types spell out each kind of block at each level, which a recursive function cannot meet.
  return { type, [type]: { ...content, ...nested } } as unknown as BlockObjectRequest;
}
