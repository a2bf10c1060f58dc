import type { Connection, Platform } from "../platform.js";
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
      photos: { most: 0, megabytes: 0 },
      ...(settings.blog_link && { blog_link: "ends" }),
    };
  },

  format,
  faults: faultsOf,

  connect(sending) {
    // The HTTP client would slow the start of every desk, with or without Moltbook.
    let opened: Promise<Connection> | undefined;
    const open = () => {
      opened ??= import("./connection.js").then(({ connect }) => connect(sending));
      return opened;
    };
    return {
      prepare: async () => (await open()).prepare(),
      create: async () => (await open()).create(),
      find: async () => (await open()).find(),
      complete: async (id) => (await open()).complete(id),
      verify: async (id) => (await open()).verify(id),
      withdraw: async (id) => (await open()).withdraw(id),
    };
  },
};
