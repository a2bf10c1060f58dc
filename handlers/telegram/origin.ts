import type { Context } from "grammy";
import type { Message } from "grammy/types";
import type { Origin } from "../../agents/router/router.js";
import type { About } from "../../src/domain/intent.js";
import { readAbout } from "../../src/store/chat.js";
import type { DeskForChat } from "../chat.js";

export function originOf(context: Context): Required<Origin> {
  return {
    tapped: context.callbackQuery !== undefined,
    updateId: `${context.me.id}:${context.update.update_id}`,
  };
}

/** What the message that this one replies to was about. */
export async function aboutOf(
  desk: DeskForChat,
  { chat, reply_to_message }: Message,
): Promise<About | undefined> {
  return reply_to_message && readAbout(desk.db, String(chat.id), reply_to_message.message_id);
}
