import type { Context } from "grammy";
import type { Message } from "grammy/types";
import type { Origin } from "../../agents/router/event.js";
import type { About, Speaker } from "../../src/domain/talk.js";
import { readAbout } from "../../src/store/chat.js";
import type { DeskForChat } from "../chat.js";

export function speakerOf({ from }: { from?: { id: number } }): Speaker {
  return from ? String(from.id) : null;
}

export function originOf(context: Context): Origin & { updateId: string } {
  return {
    by: context.callbackQuery ? "tap" : "typed",
    speaker: speakerOf(context),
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
