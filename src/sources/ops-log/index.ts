import type { SourceKind } from "../reader.js";

/** The owner's notes, logs and commits. */
export const opsLog: SourceKind = {
  kind: "ops-log",
  own: true,
  find: async (...call) => (await import("./source.js")).findOpsLog(...call),
  read: async (...call) => (await import("./read.js")).readOpsLog(...call),
  examine: async ({ address }, access) => (await import("./source.js")).tryOpsLog(address, access),
};
