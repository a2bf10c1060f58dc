import { z } from "zod";
import type { Settings } from "../../domain/settings.js";
import { languageSetting, pathSetting } from "../../domain/settings.js";
import { flag } from "../../domain/typed-values.js";

const USUAL_PATH = "published";

export const folderSettings = z.strictObject({
  enabled: flag.default(true),
  /** Relative to the home. */
  path: pathSetting.default(USUAL_PATH),
  language: languageSetting.optional(),
});

declare module "../../domain/settings.js" {
  interface PlatformSettings {
    folder: z.infer<typeof folderSettings>;
  }
}

export function isBlogChosen({ folder }: Settings): boolean {
  return folder.enabled && folder.path !== USUAL_PATH;
}
