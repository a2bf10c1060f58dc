import type { BlockObjectResponse, Client } from "@notionhq/client";
import { batchesOf } from "./batches.js";
import type { BodyBlock } from "./body-block.js";
import { isAlike } from "./likeness.js";
import { withUpload } from "./photos.js";
import { childrenOf } from "./read-blocks.js";

/** `after` is "start", "end", or the id of the block to follow. */
export type Place = { parent: string; after: string };

/** Whether the page holds this text and nothing else, and whether exactly these photos stand in their places. */
export async function compareBody(
  client: Client,
  page: string,
  wanted: BodyBlock[],
): Promise<{ body: boolean; photos: boolean }> {
  const stored = await childrenOf(client, page);
  const text = wanted.filter(({ photo }) => !photo);
  const isUpload = (block: BlockObjectResponse) => block.type === "image" && block.image.type === "file";
  const words = text.length < wanted.length ? stored.filter((block) => !isUpload(block)) : stored;
  return {
    body: await areAlike(client, words, text),
    photos:
      stored.length - words.length === wanted.length - text.length &&
      wanted.every((block, at) => !block.photo || isAlike(stored[at], block)),
  };
}

/** In order and at every depth. */
async function areAlike(
  client: Client,
  stored: BlockObjectResponse[],
  wanted: BodyBlock[],
): Promise<boolean> {
  if (stored.length !== wanted.length) return false;
  for (const [index, block] of stored.entries()) {
    const children = wanted[index]?.children ?? [];
    if (!isAlike(block, wanted[index]) || block.has_children !== children.length > 0) return false;
    if (block.has_children && !(await areAlike(client, await childrenOf(client, block.id), children))) {
      return false;
    }
  }
  return true;
}

/**
 * Makes `parent` hold these blocks. It keeps what is right at the start and at the end, and replaces
 * what lies between. No write is ever repeated blindly: after any error, the next call reads again.
 */
export async function writeBody(client: Client, parent: string, wanted: BodyBlock[]): Promise<void> {
  const stored = await childrenOf(client, parent);
  const shorter = Math.min(stored.length, wanted.length);
  let head = 0;
  while (head < shorter && isAlike(stored[head], wanted[head])) head++;
  let tail = 0;
  while (head + tail < shorter && isAlike(stored.at(-1 - tail), wanted.at(-1 - tail))) tail++;

  // The new blocks come before the old ones go, so that a failure leaves too much and never too little.
  const after = head < stored.length ? (stored[head - 1]?.id ?? "start") : "end";
  await insert(client, { parent, after }, wanted.slice(head, wanted.length - tail));
  for (const { id } of stored.slice(head, stored.length - tail)) await client.blocks.delete({ block_id: id });

  for (const [index, block] of stored.entries()) {
    if (index >= head && index < stored.length - tail) continue;
    const children = wanted.at(index < head ? index : index - stored.length)?.children ?? [];
    if (block.has_children) await writeBody(client, block.id, children);
    else await insert(client, { parent: block.id, after: "end" }, children);
  }
}

export async function insert(client: Client, { parent, after }: Place, blocks: BodyBlock[]): Promise<void> {
  const ready: BodyBlock[] = [];
  for (const block of blocks) ready.push(await withUpload(client, block));

  let next = after;
  for (const batch of batchesOf(ready)) {
    const { results } = await client.blocks.children.append({
      block_id: parent,
      children: batch.map(({ request }) => request),
      position:
        next === "start" || next === "end"
          ? { type: next }
          : { type: "after_block", after_block: { id: next } },
    });
    for (const [index, { later }] of batch.entries()) {
      const id = results[index]?.id;
      if (!id) throw new Error("Notion's answer lacks a block that was added");
      await insert(client, { parent: id, after: "end" }, later);
      if (next !== "end") next = id;
    }
  }
}
