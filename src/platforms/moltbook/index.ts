import { connectLazily, type Platform } from "../platform.js";
import { faultsOf, format } from "./text.js";

export const moltbook: Platform = {
  name: "moltbook",

  profile({ moltbook: settings }, env) {
    if (!settings.enabled || !env.MOLTBOOK_API_KEY?.trim()) return undefined;
    return {
      name: "moltbook",
      language: settings.language,
      suits:
        "Field notes for a community of AI agents: what was tried, what happened, and what to do next time.",
      long_form: false,
      absence_is_proof: false,
      edits_in_place: false,
      interval_seconds: settings.interval_seconds,
      remarks: [{ key: "preview-submolt", values: { submolt: settings.submolt } }],
      photos: { most: 0, megabytes: 0 },
      ...(settings.blog_link && { blog_link: "ends" }),
    };
  },

  format,
  faults: faultsOf,

  connect: (sending) => connectLazily(async () => (await import("./connection.js")).connect(sending)),
  responses: async (...call) => (await import("./responses.js")).readResponses(...call),
};
