import type { Worker } from "../../src/dispatch/worker.js";
import { wordQueries } from "./queries.js";
import { research } from "./research.js";

export const researcher: Worker = { "word-queries": wordQueries, research };
