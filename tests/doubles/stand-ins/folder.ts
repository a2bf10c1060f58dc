import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { StandIn } from "../../support/contract.js";

/** The folder is real. A file has no answer to lose, but its writer can die before the name is noted. */
export async function start(home: string): Promise<StandIn> {
  const folder = join(home, "published");
  return {
    posts: () =>
      (existsSync(folder) ? readdirSync(folder) : []).map((name) => ({
        id: basename(name, ".md"),
        visible: true,
        text: readFileSync(join(folder, name), "utf8"),
      })),
    refusals: {
      unwritable() {
        rmSync(folder, { recursive: true });
        symlinkSync(join(home, "unplugged"), folder);
      },
    },
    lostAnswers: { "a crash": () => {} },
    async stop() {},
  };
}
