import type { Worker } from "../../src/dispatch/worker.js";
import { propose } from "./propose.js";
import { triage } from "./triage.js";

export const reviewer: Worker = { triage, propose };
