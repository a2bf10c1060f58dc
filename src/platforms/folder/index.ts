import { resolve } from "node:path";
import { packagePath } from "../../home/package-path.js";
import type { Platform } from "../platform.js";
import { folderSettings, isBlogChosen } from "./settings.js";

export const folder: Platform = {
  name: "folder",
  names: { en: "Folder", zh: "本地文件" },
  aliases: ["文件夹", "本地"],
  words: packagePath("src/platforms/folder/words"),
  isLocal: true,
  settings: { schema: folderSettings, inChat: ["enabled"], paths: ["path"] },
  profile(settings) {
    if (!settings.folder.enabled) return undefined;
    return {
      language: settings.folder.language ?? settings.language,
      suits: "A Markdown article for the owner's own blog or archive. Nearly every topic belongs here.",
      long_form: true,
      keeps_front_matter: true,
      take_down: "folder-take-down",
      absence_is_proof: true,
      edits_in_place: true,
      interval_seconds: 0,
      photos: { most: 50, megabytes: 20 },
    };
  },
  faults: (text) => (text.title.trim() ? [] : [{ code: "no-title", values: {} }]),
  connect: async (sending) => (await import("./connection.js")).connect(sending),
  examine: async (reach) => (await import("./doctor.js")).examineFolder(reach),
  setUp: async (sitting) => (await import("./setup.js")).setUp(sitting),
  offer: (settings) =>
    isBlogChosen(settings)
      ? { key: "setup-blog-again", values: { path: settings.folder.path } }
      : { key: "setup-blog" },
  blog: async (...call) => (await (await import("./site.js")).siteOf(...call)).blog,
  vocabulary: async ({ home, settings }) =>
    (await import("./vocabulary.js")).vocabularyOfFolder(resolve(home, settings.folder.path)),
};
