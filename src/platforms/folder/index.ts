import { connectLazily, type Platform } from "../platform.js";

export const folder: Platform = {
  name: "folder",
  profile(settings) {
    if (!settings.folder.enabled) return undefined;
    return {
      name: "folder",
      language: settings.folder.language ?? settings.language,
      suits: "A Markdown article for the owner's own blog or archive. Nearly every topic belongs here.",
      long_form: true,
      absence_is_proof: true,
      edits_in_place: true,
      interval_seconds: 0,
      photos: { most: 50, megabytes: 20 },
    };
  },
  faults: (text) => (text.title.trim() ? [] : [{ code: "no-title", values: {} }]),
  connect: (sending) => connectLazily(async () => (await import("./connection.js")).connect(sending)),
};
