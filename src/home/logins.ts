import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Instant } from "../domain/time.js";

/** `copydesk login` runs beside the desk, which learns of it from these files and resumes what was waiting. */
export function noteLogin(home: string, platform: string, at: Instant): void {
  mkdirSync(join(home, "logins"), { recursive: true });
  writeFileSync(join(home, "logins", platform), at);
}

export function readLogins(home: string): Record<string, Instant> {
  const folder = join(home, "logins");
  const platforms = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(
    platforms.map((platform) => [platform, readFileSync(join(folder, platform), "utf8")]),
  );
}
