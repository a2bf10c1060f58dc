// The least that a grammY bot can do with a tap.
import { Bot, InlineKeyboard } from "grammy";

const bot = new Bot(process.env.TELEGRAM_BOT_TOKEN, { client: { apiRoot: process.env.TELEGRAM_API_ROOT } });
bot.command("start", (context) => context.reply("Ready", { reply_markup: new InlineKeyboard().text("Tap") }));
bot.on("callback_query:data", (context) => context.answerCallbackQuery({ text: "Done" }));
await bot.start();
