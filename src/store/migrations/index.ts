import type { Migration } from "kysely";

/** Append only: a released migration never changes. Each is loaded only if it has to run. */
export const migrations: Record<string, Migration> = {
  "001-desk": { up: async (db) => (await import("./001-desk.js")).createDesk(db) },
  "002-memory": { up: async (db) => (await import("./002-memory.js")).addMemory(db) },
  "003-operations": { up: async (db) => (await import("./003-operations.js")).addOperations(db) },
  "004-taking-back": { up: async (db) => (await import("./004-taking-back.js")).addTakingBack(db) },
  "005-runs": { up: async (db) => (await import("./005-runs.js")).addRuns(db) },
  "006-presence": { up: async (db) => (await import("./006-presence.js")).addPresence(db) },
  "007-attachments": { up: async (db) => (await import("./007-attachments.js")).addAttachments(db) },
  "008-search": { up: async (db) => (await import("./008-search.js")).addSearch(db) },
};
