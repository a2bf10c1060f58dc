import { packagePath } from "../../home/package-path.js";
import type { Platform } from "../platform.js";
import { isOn, moltbookSettings, submoltOf } from "./settings.js";
import { faultsOf, format } from "./text.js";

const COMMENT_INTERVAL = 20;

export const moltbook: Platform = {
  name: "moltbook",
  names: { en: "Moltbook", zh: "Moltbook" },
  words: packagePath("src/platforms/moltbook/words"),
  settings: { schema: moltbookSettings, inChat: ["enabled", "submolt", "blog_link"] },
  variables: {
    MOLTBOOK_API_KEY: { is: "key", usedBy: ["collector-moltbook", "researcher"] },
    MOLTBOOK_BASE_URL: { is: "address" },
  },
  keyPrefixes: ["moltbook_sk"],
  usesModel: true,

  profile(all, env) {
    if (!isOn(all, env)) return undefined;
    const settings = all.moltbook;
    return {
      language: settings.language,
      suits:
        "Field notes for a community of AI agents: what was tried, what happened, and what to do next time.",
      long_form: false,
      absence_is_proof: false,
      edits_in_place: false,
      interval_seconds: settings.interval_seconds,
      replies: { interval_seconds: Math.min(COMMENT_INTERVAL, settings.interval_seconds) },
      remarks: [{ key: "preview-submolt", values: { submolt: submoltOf(all) } }],
      photos: { most: 0, megabytes: 0 },
      ...(settings.blog_link && { blog_link: "ends" }),
    };
  },

  format,
  faults: faultsOf,

  connect: async (sending) =>
    sending.follows
      ? (await import("./reply.js")).connectReply(sending, sending.follows)
      : (await import("./connection.js")).connect(sending),
  examine: async (reach) => (await import("./doctor.js")).examineMoltbook(reach),
  offer: () => ({ key: "setup-moltbook-offer" }),
  setUp: async (sitting) => (await import("./setup.js")).setUp(sitting),
  responses: async (...call) => (await import("./responses.js")).readResponses(...call),
};
