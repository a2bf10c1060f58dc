import { pathToFileURL } from "node:url";
import { parentPort } from "node:worker_threads";
import { Blocked } from "../domain/block.js";
import { packagePath } from "../home/package-path.js";
import type { Answer, Call } from "./in-thread.js";

const answer = (message: Answer): void => parentPort?.postMessage(message);

parentPort?.on("message", async ({ file, name, args }: Call) => {
  try {
    const module = await import(pathToFileURL(packagePath(`dist/threads/${file}.js`)).href);
    answer({ value: await module[name](...args) });
  } catch (error) {
    // An error loses its class on the way between threads, so a block travels as data.
    if (!(error instanceof Blocked)) throw error;
    answer({ block: error.block });
  }
});
