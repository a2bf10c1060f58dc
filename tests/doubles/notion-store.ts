import { batchesOf } from "../../src/platforms/notion/batches.js";
import type { BodyBlock } from "../../src/platforms/notion/body-block.js";
import { readBlocks, type StoredBlock } from "./notion-blocks.js";

/** The blocks as Notion would store them; it throws where Notion would refuse a request. */
export function store(blocks: BodyBlock[], width?: number): StoredBlock[] {
  return batchesOf(blocks).flatMap((batch) => {
    const requests = JSON.parse(JSON.stringify(batch.map(({ request }) => request)));
    return readBlocks(requests, width).map((block, index) => {
      const later = store(batch[index]?.later ?? [], block.content.table_width);
      return { ...block, children: [...block.children, ...later] };
    });
  });
}
