import { existsSync } from "node:fs";
import { join } from "node:path";
import { type View, view } from "../../handlers/render/view.js";
import { Blocked } from "../domain/block.js";
import { openHome } from "../home/home.js";
import { createLog } from "../home/log.js";
import { modelFor } from "../model/choice.js";
import { readSources } from "../store/sources.js";
import { type Desk, openDesk } from "./desk.js";
import { untilStopped } from "./stopping.js";

async function welcome(desk: Desk): Promise<View> {
  const words = desk.words();
  const env = desk.home.env();
  const isEmpty = (await readSources(desk.db)).length === 0;
  return view(
    [
      words.say("welcome", { home: desk.home.path }),
      !env.TELEGRAM_BOT_TOKEN && words.say("welcome-telegram"),
      !modelFor("writer", desk.home.settings(), env) && words.say("no-model"),
      "",
      words.say(isEmpty ? "welcome-empty" : "welcome-back"),
    ],
    isEmpty ? [[words.button({ label: "try-examples", intent: { type: "try-examples" } })]] : [],
  );
}

/** Runs the desk until its chat ends or the process is told to stop. */
export async function runDesk(homePath: string, { terminal }: { terminal: boolean }): Promise<void> {
  const home = openHome(homePath, process.env, (error) => {
    if (!(error instanceof Blocked)) throw error;
    // Files are read in the middle of a decision, so this one waits its turn.
    setImmediate(async () =>
      (await opening).router.hear({ type: "file-mistake", block: error.block }, { tapped: false }),
    );
  });
  const isFirstStart = !existsSync(join(homePath, "desk.lock")) && !home.env().TELEGRAM_BOT_TOKEN;
  if (isFirstStart && !terminal && process.stdin.isTTY && process.stdout.isTTY) {
    await (await import("./setup/index.js")).offerSetup(homePath);
  }
  const token = terminal ? undefined : home.env().TELEGRAM_BOT_TOKEN;
  const log = createLog(home.env, token ? "info" : "error");

  const { signal, stopped } = untilStopped();
  const opening = openDesk({ home, log });
  const desk = await opening;
  try {
    if (token) {
      const { chatInTelegram } = await import("../../handlers/telegram/bot.js");
      await chatInTelegram(desk, token, signal, (line) => console.log(line));
    } else {
      const { chatInTerminal } = await import("../../handlers/terminal/chat.js");
      const greeting = process.stdin.isTTY || !terminal ? await welcome(desk) : null;
      await Promise.race([
        chatInTerminal(desk, { input: process.stdin, output: process.stdout }, greeting),
        stopped,
      ]);
    }
  } finally {
    await desk.stop();
  }
}
