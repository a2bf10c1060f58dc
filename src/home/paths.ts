import { homedir } from "node:os";
import { join } from "node:path";
import type { Settings, SettingsPaths } from "../domain/settings.js";

/** What a shell would have replaced, with the `～` that a Chinese keyboard gives for `~`. */
const USER_FOLDER = /^(?:[~～]|\$HOME|\$\{HOME\}|%USERPROFILE%)(?:[/／\\]|$)/;

export function startsAtUserFolder(path: string): boolean {
  return USER_FOLDER.test(path);
}

/** The path with the user's own folder in the place of `~`. Any other path stays as it is. */
export function expandTilde(path: string): string {
  return startsAtUserFolder(path) ? join(homedir(), path.replace(USER_FOLDER, "")) : path;
}

/** Settings travel to other machines, where `~` is another folder, so they keep their paths as written too. */
export function withLocalPaths(settings: Settings): Settings {
  const { folder, weibo } = settings;
  const written: SettingsPaths = settings.paths_as_written ?? {
    folder: folder.path,
    browser: weibo.browser,
    openclaw: weibo.openclaw,
  };
  if (!Object.values(written).some((path) => path && startsAtUserFolder(path))) return settings;
  return {
    ...settings,
    folder: { ...folder, path: expandTilde(written.folder) },
    weibo: {
      ...weibo,
      browser: written.browser && expandTilde(written.browser),
      openclaw: expandTilde(written.openclaw),
    },
    paths_as_written: written,
  };
}

/** A PostgreSQL address names the files of its certificates, and may name its socket's folder. */
export function withLocalFiles(databaseUrl: string): string {
  return databaseUrl.replace(/(?<=[?&](?:sslrootcert|sslcert|sslkey|host)=)~(?=\/)/g, () =>
    encodeURIComponent(homedir()),
  );
}
