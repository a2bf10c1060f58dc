import { GrammyError } from "grammy";
import { Blocked } from "../../src/domain/block.js";
import type { Key } from "../../src/domain/words.js";
import type { DeskForChat } from "../chat.js";
import { commandNames } from "../commands.js";
import { buttons } from "./buttons.js";
import { connectBot } from "./connection.js";
import { deliverByTelegram } from "./deliver.js";
import { messages } from "./messages.js";
import { noticeOutages } from "./outages.js";
import { openPairing } from "./pairing.js";

/** Runs the bot until the signal aborts. `announce` tells whoever started the desk how to reach it. */
export async function chatInTelegram(
  desk: DeskForChat,
  token: string,
  signal: AbortSignal,
  announce: (line: string) => void,
): Promise<void> {
  const bot = await connectBot(token, desk.home.env(), desk.log);
  const startDelivering = (): void => desk.deliverTo(deliverByTelegram(bot.api, desk, pairing.chatId));
  const pairing = await openPairing(desk, startDelivering);

  desk.onFullDisk((line) => void bot.api.sendMessage(pairing.chatId(), line).catch(() => undefined));
  bot.api.config.use(await noticeOutages(desk));

  bot.catch(({ error, ctx: context }) => {
    // The update is confirmed whatever we do, so the owner must know to send it again.
    desk.log.error({ err: error }, "could not handle an update");
    context.reply(desk.words().say("update-failed")).catch(() => undefined);
  });
  let handling: Promise<unknown> = Promise.resolve();
  bot.use((_context, next) => {
    const handled = next();
    handling = handled.catch(() => undefined);
    return handled;
  });
  bot.use(pairing.gate, buttons(desk), await messages(bot.api, desk));

  function onStart({ username }: { username: string }): void {
    const words = desk.words();
    const link = `https://t.me/${username}${pairing.code ? `?start=${pairing.code}` : ""}`;
    announce(words.say(pairing.code ? "pair-by-link" : "bot-running", { link }));
    if (!pairing.code) startDelivering();
    const menu = commandNames.map((command) => ({
      command,
      description: words.say(`command-${command}` as Key),
    }));
    bot.api
      .setMyCommands(menu)
      .catch((error: unknown) => desk.log.warn({ err: error }, "could not set the command menu"));
  }

  if (signal.aborted) return;
  // Stopping confirms the update at hand to Telegram, which must not happen before it is stored.
  async function stop(): Promise<void> {
    const atHand = handling;
    await atHand;
    if (handling !== atHand) return stop();
    await bot.stop().catch(() => undefined);
  }
  signal.addEventListener("abort", stop);
  try {
    await bot.start({ allowed_updates: ["message", "edited_message", "callback_query"], onStart });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof GrammyError)) throw error;
    throw new Blocked(error.error_code === 409 ? "telegram-conflict" : "telegram-token");
  }
}
