import { parentPort, workerData } from "node:worker_threads";
import { type ShortlistInput, shortlist } from "../../src/text/shortlist/shortlist.js";

parentPort?.postMessage(shortlist(workerData as ShortlistInput));
