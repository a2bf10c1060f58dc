import type { PlatformProfile } from "../domain/publication.js";
import type { Environment, Settings } from "../domain/settings.js";
import { folder } from "./folder/index.js";
import { moltbook } from "./moltbook/index.js";
import { notion } from "./notion/index.js";
import type { Platform } from "./platform.js";
import { weibo } from "./weibo/index.js";

/** Each has a worker named `publisher-<name>`, with its skill in `prompts/`. */
export const platforms: readonly Platform[] = [weibo, notion, moltbook, folder];

export function enabledPlatforms(settings: Settings, env: Environment): PlatformProfile[] {
  return platforms.flatMap((platform) => {
    const profile = platform.profile(settings, env);
    return profile ? [{ ...profile, has_responses: platform.responses !== undefined }] : [];
  });
}
