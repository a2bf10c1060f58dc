import type { Diagnosis } from "../domain/diagnosis.js";
import type { Environment } from "../domain/settings.js";
import { openHome } from "../home/home.js";
import { failure } from "./finding.js";

/** A running desk works with its last good settings, so the file is read afresh. */
export function mistakeIn(home: string, env: Environment): Diagnosis[] {
  try {
    openHome(home, env).settings();
    return [];
  } catch (error) {
    return [{ part: "settings", ...failure(error) }];
  }
}
