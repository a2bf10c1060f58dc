import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";
import type { Environment } from "../../domain/settings.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

function usualPlaces(): string[] {
  if (process.platform === "darwin") {
    return ["/Applications", join(homedir(), "Applications")].flatMap((folder) =>
      MAC_APPS.map((app) => join(folder, `${app}.app`, "Contents", "MacOS", app)),
    );
  }
  if (process.platform !== "win32") return [];
  return ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((folder) => WINDOWS_PROGRAMS.map((program) => join(folder, program)));
}

/** The browser that the owner named, or else the first that is installed. */
export function findBrowser(named: string | undefined, env: Environment): string | undefined {
  for (const candidate of named ? [named] : [...COMMANDS, ...usualPlaces()]) {
    const path = which.sync(candidate, { nothrow: true, path: env.PATH });
    if (path) return path;
  }
  return undefined;
}
