import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { openDesk } from "../../src/cli/desk.js";
import type { Request } from "../../src/domain/requests/index.js";
import type { Environment } from "../../src/domain/settings.js";
import { openHome } from "../../src/home/home.js";
import { createLog } from "../../src/home/log.js";
import { readOpenTopics } from "../../src/store/topics.js";

const PLATFORMS = ["weibo", "notion", "moltbook"];

/** Adapting asks no platform and nothing is published, so these only switch the three on. */
const NOWHERE = "http://127.0.0.1:9";
const platformEnv = {
  NOTION_TOKEN: "unused",
  NOTION_DATABASE: "0".repeat(32),
  NOTION_BASE_URL: NOWHERE,
  MOLTBOOK_API_KEY: "unused",
  MOLTBOOK_BASE_URL: NOWHERE,
  WEIBO_BASE_URL: NOWHERE,
};

type Setup = { env: Environment; settings: object; user?: string };

/** A real desk in a temporary home, with what it says and logs kept for reading. */
export async function openDay({ env, settings, user = "" }: Setup) {
  const path = mkdtempSync(join(tmpdir(), "copydesk-day-"));
  writeFileSync(
    join(path, "copydesk.yaml"),
    stringify({ weibo: { enabled: true }, folder: { enabled: false }, ...settings }),
  );
  writeFileSync(join(path, "USER.md"), user);
  const home = openHome(path, { ...env, ...platformEnv, LOG_LEVEL: "debug" });
  const said: string[] = [];
  const logged: Record<string, unknown>[] = [];
  const log = createLog(home.env, "debug", { write: (line) => void logged.push(JSON.parse(line)) });
  const desk = await openDesk({ home, log });
  desk.deliverTo(async ({ spans }, { mode }) => {
    if (mode !== "refresh") said.push(spans.map(({ text }) => text).join(""));
  });

  async function hear(...requests: Request[]): Promise<void> {
    for (const request of requests) await desk.router.hear(request, { by: "typed" });
    await desk.idle();
  }

  return {
    db: desk.db,
    path,
    said,
    logged,
    hear,
    /** From these sources to a preview of every card for every platform. */
    async work(addresses: string[]): Promise<void> {
      await hear(...addresses.map((address): Request => ({ type: "follow", address })));
      await hear({ type: "review" });
      const cards = await readOpenTopics(desk.db);
      await hear(...cards.map(({ id }): Request => ({ type: "write", topic_id: id, platforms: PLATFORMS })));
    },
    async close(): Promise<void> {
      await desk.stop();
      rmSync(path, { recursive: true, force: true });
    },
  };
}
