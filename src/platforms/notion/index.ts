import { forReaders } from "../for-readers.js";
import { connectLazily, type Platform } from "../platform.js";
import { faultsOf } from "./faults.js";
import { MAX_FILE_MEGABYTES, MAX_ITEMS } from "./limits.js";
import { accessOf, languageOf } from "./setup.js";

export const notion: Platform = {
  name: "notion",

  profile(settings, env) {
    if (!settings.notion.enabled || !accessOf(settings, env)) return undefined;
    return {
      name: "notion",
      language: languageOf(settings),
      suits: "A complete, structured article that is worth keeping: the owner's blog and archive.",
      long_form: true,
      absence_is_proof: false,
      edits_in_place: true,
      interval_seconds: 0,
      photos: { most: MAX_ITEMS, megabytes: MAX_FILE_MEGABYTES },
      ...(settings.notion.blog_url && { blog_link: "gives" }),
    };
  },

  format: forReaders,
  faults: faultsOf,

  connect: (sending) => connectLazily(async () => (await import("./connection.js")).connect(sending)),
};
