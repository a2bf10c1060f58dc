import { type Api, GrammyError, InputFile, InputMediaBuilder } from "grammy";
import type { InlineKeyboardMarkup } from "grammy/types";
import { holdBack, waitForTurn } from "../../src/net/pace.js";
import { readCardPart, rememberPart, storeButton } from "../../src/store/chat.js";
import { markPartsSent, type Outgoing } from "../../src/store/outbox.js";
import type { Db } from "../../src/store/tables.js";
import { head } from "../../src/text/clip.js";
import type { Deliver, DeskForChat, Receipt } from "../chat.js";
import { type Button, inRows, type View } from "../render/view.js";
import { type Part, splitIntoParts } from "./split.js";

const CAPTION_LENGTH = 1024;
const UPLOAD_TRIES = 3;
const LARGEST_ALBUM = 10;
/**
 * Replaces a message that a shortened card no longer needs. It is edited because a bot can delete a message for only
 * two days.
 */
const EMPTIED: Part = { text: "…", entities: [] };
const noPreview = { link_preview_options: { is_disabled: true } };

async function keyboardOf(db: Db, rows: readonly Button[][]): Promise<InlineKeyboardMarkup> {
  const inline_keyboard: InlineKeyboardMarkup["inline_keyboard"] = [];
  for (const row of rows) {
    const buttons = row.map(async ({ label, request }) => ({
      text: label.toWellFormed(),
      callback_data: await storeButton(db, request),
    }));
    inline_keyboard.push(await Promise.all(buttons));
  }
  return { inline_keyboard };
}

function isRefusal(error: unknown): error is GrammyError {
  return error instanceof GrammyError && [400, 413].includes(error.error_code);
}

export function deliverByTelegram(api: Api, desk: DeskForChat, chatId: () => string): Deliver {
  const { db, log } = desk;

  let failedUploads = 0;
  /** The message whose picture or file has gone ahead, so that a retry of its words does not repeat it. */
  let wentAhead: number | undefined;

  /**
   * Paces the calls to Telegram, which allows a chat about one message or edit a second. Short bursts pass without
   * waiting.
   */
  async function inTurn<T>(call: () => Promise<T>): Promise<T> {
    const key = `TELEGRAM ${desk.home.path}`;
    await waitForTurn({ key, gapSeconds: desk.home.settings().waits.request_seconds ?? 1, burst: 20 });
    try {
      return await call();
    } catch (error) {
      // The connection waits out a short limit by itself. A long one arrives here.
      const seconds = error instanceof GrammyError ? error.parameters.retry_after : undefined;
      if (seconds) holdBack(key, seconds);
      throw error;
    }
  }

  /** Returns false if the message is gone, or cannot take this text. */
  async function edit(
    messageId: number,
    { text, entities }: Part,
    reply_markup?: InlineKeyboardMarkup,
  ): Promise<boolean> {
    try {
      const options = { entities, reply_markup, ...noPreview };
      await inTurn(() => api.editMessageText(chatId(), messageId, text, options));
      return true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (error.description.includes("message is not modified")) return true;
      // A file cannot be edited into a text. Its card is edited only when the old content must not stay, so it is
      // deleted.
      if (error.description.includes("no text in the message")) {
        await inTurn(() => api.deleteMessage(chatId(), messageId)).catch(() => undefined);
        return false;
      }
      return entities.length > 0 && edit(messageId, { text, entities: [] }, reply_markup);
    }
  }

  async function send(
    { text, entities }: Part,
    silent: boolean,
    reply_markup?: InlineKeyboardMarkup,
  ): Promise<number> {
    try {
      const options = { entities, reply_markup, disable_notification: silent, ...noPreview };
      return (await inTurn(() => api.sendMessage(chatId(), text, options))).message_id;
    } catch (error) {
      if (!isRefusal(error) || entities.length === 0) throw error;
      // The words matter more than a link or a style that Telegram would not take.
      return send({ text, entities: [] }, silent, reply_markup);
    }
  }

  /**
   * The message ids of a card's newest copy. A part whose id is lower than the previous part's is left over from an
   * earlier, longer copy.
   */
  async function newestCopyOf(card: string, found: number[] = []): Promise<number[]> {
    const next = await readCardPart(db, chatId(), card, found.length);
    return next === undefined || next < (found.at(-1) ?? 0) ? found : newestCopyOf(card, [...found, next]);
  }

  /** Removes the buttons from an older copy of a card, since only the newest copy is kept up to date. */
  async function retire(messageIds: readonly number[]): Promise<void> {
    for (const messageId of messageIds) {
      await inTurn(() => api.editMessageReplyMarkup(chatId(), messageId)).catch(() => undefined);
    }
  }

  async function deliverParts(
    parts: readonly Part[],
    keyboard: InlineKeyboardMarkup,
    outgoing: Outgoing,
  ): Promise<Receipt> {
    let position: number | undefined;
    const { id, card, about, mode = "new", parts_sent } = outgoing;
    const silent = outgoing.silent === true || mode === "refresh";
    const copy = card ? await newestCopyOf(card) : [];
    if (mode === "refresh" && copy.length === 0) return {};
    if (mode === "new" && parts_sent === 0) await retire(copy);
    const editable = mode === "new" ? [] : copy;

    for (const [part, content] of parts.entries()) {
      if (part < parts_sent) continue;
      // Only the last part has the buttons and makes a notification sound.
      const isLast = part === parts.length - 1;
      const markup = isLast && keyboard.inline_keyboard.length > 0 ? keyboard : undefined;
      const existing = editable[part];
      if (existing !== undefined) {
        if ((await edit(existing, content, markup)) || mode === "refresh") continue;
        // This part is sent anew, so the rest must follow it down the chat.
        await retire(editable.splice(part + 1));
      }
      const message_id = await send(content, silent || !isLast, markup);
      position = message_id;
      await rememberPart(db, { chat_id: chatId(), message_id, part, card, about });
      if (!isLast) await markPartsSent(db, id, part + 1);
    }
    for (const spare of editable.slice(parts.length)) await edit(spare, EMPTIED);
    return { position };
  }

  /**
   * Returns false after `tries` failures or a refusal, so that the words go without the upload and are not held up for
   * long.
   */
  async function uploaded(upload: () => Promise<unknown>, tries = UPLOAD_TRIES): Promise<boolean> {
    try {
      await inTurn(upload);
      failedUploads = 0;
      return true;
    } catch (error) {
      failedUploads += 1;
      if (failedUploads < tries && !isRefusal(error)) throw error;
      failedUploads = 0;
      log.warn({ err: error }, "could not send a file");
      return false;
    }
  }

  /**
   * Sends a file, and stores its subject for replies to it. A file that carries the caption also becomes its card's
   * newest copy.
   */
  async function sendFile(
    { name, content }: { name: string; content: string },
    options: { caption?: string; reply_markup?: InlineKeyboardMarkup; disable_notification?: boolean },
    { card, about }: Outgoing,
  ): Promise<boolean> {
    const ofCard = options.caption === undefined ? undefined : card;
    if (ofCard) await retire(await newestCopyOf(ofCard));
    let message_id = 0;
    const isSent = await uploaded(async () => {
      ({ message_id } = await api.sendDocument(chatId(), new InputFile(Buffer.from(content), name), options));
    });
    if (isSent) await rememberPart(db, { chat_id: chatId(), message_id, part: 0, card: ofCard, about });
    return isSent;
  }

  /** Sends pictures as albums, and stores the message's subject for replies to any of them. */
  async function sendAlbum(
    { pictures, asFiles }: NonNullable<View["album"]>,
    caption: string | undefined,
    { about }: Outgoing,
  ): Promise<boolean> {
    const quietly = { disable_notification: true };
    async function sendSome(some: typeof pictures, words?: string) {
      const files = some.map(({ png, name }) => new InputFile(png, name));
      const [only] = files;
      const options = { caption: words, ...quietly };
      if (only && files.length === 1)
        return [
          await (asFiles
            ? api.sendDocument(chatId(), only, options)
            : api.sendPhoto(chatId(), only, options)),
        ];
      // Telegram shows an album's caption under it only if a single item has one, and under files only the last one's.
      const captioned = (at: number) => (at === files.length - 1 ? { caption: words } : {});
      const media = asFiles
        ? files.map((one, at) => InputMediaBuilder.document(one, captioned(at)))
        : files.map((one, at) => InputMediaBuilder.photo(one, captioned(at)));
      return api.sendMediaGroup(chatId(), media, quietly);
    }
    const albums = inRows(pictures, LARGEST_ALBUM);
    for (const some of albums) {
      let sent: { message_id: number }[] = [];
      const isSent = await uploaded(async () => {
        sent = await sendSome(some, some === albums.at(-1) ? caption : undefined);
      });
      if (!isSent) return false;
      for (const { message_id } of sent)
        await rememberPart(db, { chat_id: chatId(), message_id, part: 0, about });
    }
    return true;
  }

  return async ({ spans, buttons, file, picture, album }, outgoing) => {
    const keyboard = await keyboardOf(db, buttons);
    const caption = head(spans.map(({ text }) => text).join(""), CAPTION_LENGTH).toWellFormed();
    const whole = { caption, reply_markup: keyboard, disable_notification: outgoing.silent };
    const fitsCaption = spans.reduce((length, { text }) => length + text.length, 0) <= CAPTION_LENGTH;
    if (file && wentAhead !== outgoing.id) {
      const isSent = await sendFile(file, fitsCaption ? whole : { disable_notification: true }, outgoing);
      if (isSent && fitsCaption) return {};
      if (isSent) wentAhead = outgoing.id;
    }
    // An album cannot have buttons, so words that have any follow it.
    if (
      album &&
      wentAhead !== outgoing.id &&
      (await sendAlbum(album, buttons.length > 0 ? undefined : caption, outgoing))
    ) {
      if (buttons.length === 0) return {};
      wentAhead = outgoing.id;
    }
    if (picture && wentAhead !== outgoing.id) {
      const photo = new InputFile(Buffer.from(picture.base64, "base64"));
      const ahead = { caption: picture.caption, disable_notification: true };
      if (picture.isCode) {
        if (await uploaded(() => api.sendPhoto(chatId(), photo, whole))) return {};
      } else if (await uploaded(() => api.sendPhoto(chatId(), photo, ahead), 1)) {
        wentAhead = outgoing.id;
      }
    }
    const isMissing =
      ((file ?? album) !== undefined && wentAhead !== outgoing.id) || picture?.isCode === true;
    const words = isMissing ? [...spans, { text: `\n${desk.words().say("attachment-lost")}` }] : spans;
    try {
      return await deliverParts(splitIntoParts(words), keyboard, outgoing);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // Telegram would refuse this message every time and hold up all those behind it, so a notice replaces it.
      // If these plain words are refused too, the trouble is with the chat, and the message waits.
      await send({ text: desk.words().say("message-refused"), entities: [] }, outgoing.silent === true);
      log.error({ err: error, kind: outgoing.message.kind }, "Telegram refused a message");
      return { isRefused: true };
    }
  };
}
