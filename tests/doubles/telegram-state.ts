import type { InlineKeyboardMarkup, MessageEntity } from "grammy/types";
import type { Upload } from "./body.js";
import type { Button } from "./telegram-rules.js";
import { Updates } from "./telegram-updates.js";

export const BOT = { id: 424242, is_bot: true, first_name: "Copydesk", username: "copydesk_test_bot" };

/** One of the bot's messages. Edits change this very object. */
export type BotMessage = {
  id: number;
  /** The caption, where it carries a file. */
  text: string;
  entities: MessageEntity[];
  buttons: Button[];
  /** The same buttons in their rows, as they were sent. */
  keyboard: InlineKeyboardMarkup["inline_keyboard"];
  silent: boolean;
  edits: number;
  document?: Upload;
  photo?: Buffer;
};

/** A private chat, whose id is its user's. */
export type Chat = {
  id: number;
  /** A bot cannot write first. */
  opened: boolean;
  lastMessageId: number;
  /** Both sides, in order. */
  history: (BotMessage | { said: string })[];
  messages: BotMessage[];
};

/** What the bot's side and the users' side both see. */
export class TelegramState {
  readonly updates = new Updates();
  readonly chats = new Map<number, Chat>();
  /** What users sent, by file id. */
  readonly files = new Map<string, Buffer>();
  /** By callback query id: null until the bot has answered. */
  readonly answers = new Map<string, { text: string; at: number } | null>();

  chat(id: number): Chat {
    const chat = this.chats.get(id) ?? { id, opened: false, lastMessageId: 0, history: [], messages: [] };
    this.chats.set(id, chat);
    return chat;
  }
}

export function envelope(chat: Chat, messageId: number) {
  return {
    message_id: messageId,
    date: Math.floor(Date.now() / 1000),
    chat: { id: chat.id, type: "private" as const, first_name: `User ${chat.id}` },
  };
}

/** A message of the bot's as the API spells it. */
export function onTheWire(chat: Chat, { id, text, entities, keyboard, document, photo }: BotMessage) {
  return {
    ...envelope(chat, id),
    from: BOT,
    ...(document || photo ? { caption: text, caption_entities: entities } : { text, entities }),
    ...(keyboard.length > 0 && { reply_markup: { inline_keyboard: keyboard } }),
  };
}
