import type { z } from "zod";
import { type Advice, adviceOn } from "../domain/advice.js";
import {
  approvalSettings,
  generalSettings,
  hourSettings,
  type PlatformSettings,
  type Settings,
  type SettingValue,
  settingValue,
  workerSettings,
} from "../domain/settings.js";
import { attachmentKinds } from "../domain/talk.js";
import { platforms } from "../platforms/registry.js";
import { sourceKinds } from "../sources/registry.js";
import { expandTilde, startsAtUserFolder } from "./paths.js";

/** The names under `workers`. `adapting` is the lane in which every publisher rewrites. */
export const laneNames = [
  "router",
  "keeper",
  "reviewer",
  "editor",
  "researcher",
  "writer-core",
  "adapting",
  "fixer",
  "retrospective",
  "checker-text",
  "checker-links",
  "checker-taxonomy",
  "checker-grounding",
  "checker-own",
  ...sourceKinds.map(({ kind }) => `collector-${kind}`),
  ...attachmentKinds.map((kind) => `transcriber-${kind}`),
  ...platforms.map(({ name }) => `publisher-${name}`),
];

export const settingsSchema = generalSettings.extend({
  approval: approvalSettings(platforms.map(({ name }) => name)),
  ...Object.fromEntries(platforms.map(({ name, settings }) => [name, settings.schema.prefault({})])),
  hours: hourSettings(platforms.map(({ name }) => name)),
  workers: workerSettings(laneNames),
}) as unknown as z.ZodType<Settings>;

function platformKeys(list: "inChat" | "paths"): string[] {
  return platforms.flatMap(({ name, settings }) => (settings[list] ?? []).map((key) => `${name}.${key}`));
}

/** The settings that can be changed from the chat. */
export const chatSettings = [
  "schedule.review",
  "schedule.digest",
  "schedule.collect",
  "schedule.retrospective",
  "quiet_hours",
  "language",
  "timezone",
  "review.cards",
  "review.briefing",
  "review.wait_for_take",
  "cover_style",
  ...platformKeys("inChat"),
  ...platforms.map(({ name }) => `hours.${name}`),
  "model.fallback",
  "model.price",
  "model.daily_tokens",
];

/** Why a setting cannot have this value, if it cannot. Null takes the setting out. */
export function faultOfSetting(key: string, value: SettingValue): Advice | undefined {
  const [section = "", name] = key.split(".");
  const written = { [section]: name ? { [name]: value ?? undefined } : (value ?? undefined) };
  const issue = settingsSchema.safeParse(written).error?.issues[0];
  return issue && adviceOn(issue);
}

/** Settings travel to other machines, where `~` is another folder, so they keep their paths as written too. */
export function withLocalPaths(settings: Settings): Settings {
  const paths = platformKeys("paths").map((key) => [key, String(settingValue(settings, key))] as const);
  const written =
    settings.paths_as_written ?? Object.fromEntries(paths.filter(([, path]) => startsAtUserFolder(path)));
  if (Object.keys(written).length === 0) return settings;
  const local = structuredClone({ ...settings, paths_as_written: written });
  for (const [key, path] of Object.entries(written)) {
    const [platform, name] = key.split(".") as [keyof PlatformSettings, string];
    Object.assign(local[platform], { [name]: expandTilde(path) });
  }
  return local;
}
