import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { packagePath } from "../../src/home/package-path.js";
import type { World } from "../../tests/support/world.js";

const IDLE_MS = 2000;

export type Start = { ms: number; megabytes: number };

export const bareBot = [fileURLToPath(new URL("../latency/bare-bot.mjs", import.meta.url))];

export function deskIn({ home }: World): string[] {
  return [packagePath("dist/bin/main.js"), "--home", home];
}

export function startBot(command: string[], { env }: World) {
  const bot = spawn(process.execPath, command, {
    env: { ...env, LOG_LEVEL: "warn" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const closed = once(bot, "close");
  return {
    pid: bot.pid,
    async stop() {
      bot.kill();
      await closed;
    },
  };
}

function residentMegabytes(pid: number | undefined): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** The owner's `/start` is already waiting when the process begins, so the bot is never idle before it replies. */
export async function measureStart(command: string[], world: World): Promise<Start> {
  const { owner } = world;
  const after = owner.messages.at(-1);
  owner.send("/start");
  const began = performance.now();
  const { pid, stop } = startBot(command, world);
  try {
    await owner.waitFor(() => true, { after, timeoutMs: 60_000 });
    const ms = performance.now() - began;
    await sleep(IDLE_MS);
    return { ms, megabytes: residentMegabytes(pid) };
  } finally {
    await stop();
  }
}
