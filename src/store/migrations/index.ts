import type { Migration } from "kysely";
import { createDesk } from "./001-desk.js";
import { addMemory } from "./002-memory.js";
import { addOperations } from "./003-operations.js";
import { addTakingBack } from "./004-taking-back.js";
import { addRuns } from "./005-runs.js";
import { addPresence } from "./006-presence.js";

/** Append only: a released migration never changes. */
export const migrations: Record<string, Migration> = {
  "001-desk": { up: createDesk },
  "002-memory": { up: addMemory },
  "003-operations": { up: addOperations },
  "004-taking-back": { up: addTakingBack },
  "005-runs": { up: addRuns },
  "006-presence": { up: addPresence },
};
