import { parentPort, workerData } from "node:worker_threads";
import { Blocked } from "../domain/block.js";
import { type Parsed, parseInPlace } from "./parse.js";

const answer = (parsed: Parsed) => parentPort?.postMessage(parsed);

try {
  answer({ collected: await parseInPlace(workerData) });
} catch (error) {
  // An error loses its class on the way between threads, so a block travels as data.
  if (!(error instanceof Blocked)) throw error;
  answer({ block: error.block });
}
