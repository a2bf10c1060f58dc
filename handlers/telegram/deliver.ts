import { type Api, GrammyError, InputFile } from "grammy";
import type { InlineKeyboardMarkup } from "grammy/types";
import { readCardPart, rememberPart, storeButton } from "../../src/store/chat.js";
import { markPartsSent, type Outgoing } from "../../src/store/outbox.js";
import type { Db } from "../../src/store/tables.js";
import { head } from "../../src/text/clip.js";
import type { Deliver, DeskForChat } from "../chat.js";
import type { Button } from "../render/view.js";
import { type Part, splitIntoParts } from "./split.js";

const CAPTION_LENGTH = 1024;
const noPreview = { link_preview_options: { is_disabled: true } };

async function keyboardOf(db: Db, rows: readonly Button[][]): Promise<InlineKeyboardMarkup> {
  const inline_keyboard: InlineKeyboardMarkup["inline_keyboard"] = [];
  for (const row of rows) {
    const buttons = row.map(async ({ label, intent }) => ({
      text: label,
      callback_data: await storeButton(db, intent),
    }));
    inline_keyboard.push(await Promise.all(buttons));
  }
  return { inline_keyboard };
}

function isRefusal(error: unknown): error is GrammyError {
  return error instanceof GrammyError && error.error_code === 400;
}

export function deliverByTelegram(api: Api, { db, log }: DeskForChat, chatId: () => string): Deliver {
  /** False if the message is gone, or cannot take this text. */
  async function edit(
    messageId: number,
    { text, entities }: Part,
    reply_markup?: InlineKeyboardMarkup,
  ): Promise<boolean> {
    try {
      await api.editMessageText(chatId(), messageId, text, { entities, reply_markup, ...noPreview });
      return true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return error.description.includes("message is not modified");
    }
  }

  async function send(
    { text, entities }: Part,
    silent: boolean,
    reply_markup?: InlineKeyboardMarkup,
  ): Promise<number> {
    const options = { reply_markup, disable_notification: silent, ...noPreview };
    const sent = await api.sendMessage(chatId(), text, { entities, ...options }).catch((error: unknown) => {
      // The words matter more than a link or a style that Telegram would not take.
      if (isRefusal(error) && entities.length > 0) return api.sendMessage(chatId(), text, options);
      throw error;
    });
    return sent.message_id;
  }

  /** Only a card's newest copy is kept true, so the one before it loses its buttons. */
  async function retire(card: string, part: number): Promise<void> {
    const older = await readCardPart(db, chatId(), card, part);
    if (older !== undefined) await api.editMessageReplyMarkup(chatId(), older).catch(() => undefined);
  }

  async function deliverParts(
    parts: readonly Part[],
    keyboard: InlineKeyboardMarkup,
    outgoing: Outgoing,
  ): Promise<void> {
    const { id, card, about, mode = "new", silent = false, parts_sent } = outgoing;
    for (const [part, content] of parts.entries()) {
      if (part < parts_sent) continue;
      // The buttons, and the one ring, come with the last part.
      const isLast = part === parts.length - 1;
      const markup = isLast && keyboard.inline_keyboard.length > 0 ? keyboard : undefined;
      const existing = card && mode !== "new" ? await readCardPart(db, chatId(), card, part) : undefined;
      const edited = existing !== undefined && (await edit(existing, content, markup));
      if (edited || mode === "refresh") continue;
      if (card && isLast && mode === "new") await retire(card, part);
      const message_id = await send(content, silent || !isLast, markup);
      await rememberPart(db, { chat_id: chatId(), message_id, part, card, about });
      if (!isLast) await markPartsSent(db, id, part + 1);
    }
  }

  /** The words that go with an upload get through even where the upload does not, and it holds nothing up. */
  async function uploaded(upload: Promise<unknown>): Promise<boolean> {
    return upload.then(
      () => true,
      (error: unknown) => {
        log.warn({ err: error }, "could not send a file");
        return false;
      },
    );
  }

  return async ({ spans, buttons, file, picture }, outgoing) => {
    const keyboard = await keyboardOf(db, buttons);
    const caption = head(spans.map(({ text }) => text).join(""), CAPTION_LENGTH);
    const whole = { caption, reply_markup: keyboard, disable_notification: outgoing.silent };
    if (
      file &&
      (await uploaded(api.sendDocument(chatId(), new InputFile(Buffer.from(file.content), file.name), whole)))
    ) {
      return;
    }
    if (picture) {
      const photo = new InputFile(Buffer.from(picture.base64, "base64"));
      const sent = await uploaded(
        api.sendPhoto(chatId(), photo, picture.isCode ? whole : { disable_notification: true }),
      );
      if (sent && picture.isCode) return;
    }
    try {
      await deliverParts(splitIntoParts(spans), keyboard, outgoing);
    } catch (error) {
      // Refused for what it is, a message would be refused for ever, and hold up all those behind it.
      if (!isRefusal(error) || error.description.includes("chat not found")) throw error;
      log.error({ err: error, kind: outgoing.message.kind }, "Telegram refused a message");
    }
  };
}
