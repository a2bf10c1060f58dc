import type { Environment, Settings } from "../domain/settings.js";

/** What it takes to reach a platform at all. */
export type Reach = {
  settings: Settings;
  env: Environment;
  /** The desk's home directory. */
  home: string;
  signal: AbortSignal;
};
