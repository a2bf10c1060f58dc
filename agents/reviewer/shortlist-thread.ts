import { parentPort, workerData } from "node:worker_threads";
import type { InboxItem } from "../../src/domain/item.js";
import { type ShortlistInput, shortlist } from "../../src/text/shortlist/shortlist.js";

const input = workerData as ShortlistInput;

// The inbox comes a page at a time, and `null` ends it.
parentPort?.on("message", (page: InboxItem[] | null) => {
  if (page) input.items.push(...page);
  else parentPort?.postMessage(shortlist(input));
});
