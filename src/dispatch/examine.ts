import type { Job } from "./worker.js";

/** Every worker that has a connection to try does so alike. The doctor's code is loaded only then. */
export const examineJob: Job<"examine"> = async (
  { material: { parts, sources }, settings },
  { env, home, signal },
) => {
  const { examine } = await import("../doctor/index.js");
  const found = await Promise.all(
    parts.map((part) => examine(part, { settings, env, home, signal, sources })),
  );
  return { rows: found.flat() };
};
