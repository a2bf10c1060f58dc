import { parentPort } from "node:worker_threads";
import { Blocked } from "../domain/block.js";
import { type Parsed, type Parsing, parseInPlace } from "./parse.js";

const answer = (parsed: Parsed) => parentPort?.postMessage(parsed);

parentPort?.on("message", async (parsing: Parsing) => {
  try {
    answer({ collected: await parseInPlace(parsing) });
  } catch (error) {
    // An error loses its class on the way between threads, so a block travels as data.
    if (!(error instanceof Blocked)) throw error;
    answer({ block: error.block });
  }
});
