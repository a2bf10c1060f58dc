import { type Api, Composer, type Context } from "grammy";
import type { Message } from "grammy/types";
import type { Request } from "../../src/domain/requests/index.js";
import { isWebAddress } from "../../src/sources/address.js";
import { sourcePath } from "../../src/sources/own-address.js";
import { sourceNamed } from "../../src/sources/registry.js";
import type { DeskForChat } from "../chat.js";
import { complaint, isCommand, parseCommand, timeIn } from "../commands.js";
import { forwardOf, linksOf, markdownOf, textOf } from "./entities.js";
import { aboutOf, originOf, speakerOf } from "./origin.js";
import { joinPastes } from "./paste.js";

/** Whoever gets hold of the owner's phone must not get the desk's files with it. */
function namesLocalFile(request: Request): boolean {
  if (request.type === "check") return request.address !== undefined && !isWebAddress(request.address);
  if (request.type !== "follow" || request.address === undefined) return false;
  return !sourceNamed(request.address) && sourcePath(request.address) !== undefined;
}

export async function understandText(desk: DeskForChat, message: Message): Promise<Request[]> {
  const text = textOf(message);
  if (!text.trim()) return [complaint("cannot-read-message")];

  // Forwarded and quoted words are material, even where they look like a command.
  const forward = forwardOf(message);
  const formatted = markdownOf(message);
  if (!forward && isCommand(text) && !/^\s*[>`]/.test(formatted)) {
    const command = await parseCommand(text, desk.moment());
    if (command.some(namesLocalFile)) return [complaint("no-local-paths")];
    return command.some((request) => "text" in request) && isCommand(formatted)
      ? parseCommand(formatted, desk.moment())
      : command;
  }

  const about = await aboutOf(desk, message);
  const when = await timeIn(text, desk.moment());
  const quote = message.quote && { words: message.quote.text, is_of_draft: about?.draft !== undefined };
  return [
    {
      type: "message",
      text: forward ? text : formatted,
      links: linksOf(message),
      forward,
      about,
      when,
      quote,
    },
  ];
}

/** Commands, links, notes, replies and forwarded posts. */
export async function messages(api: Api, desk: DeskForChat): Promise<Composer<Context>> {
  const arrive = await joinPastes(desk, async ({ message, updateId }) => {
    const heard = await understandText(desk, message);
    await desk.router.hear(heard, {
      by: "typed",
      speaker: speakerOf(message),
      updateId,
      position: message.message_id,
    });
    if (heard.some((request) => request.type === "message" && !request.forward)) {
      api.sendChatAction(message.chat.id, "typing").catch(() => undefined);
    }
  });
  const composer = new Composer();
  composer.on("message", (context) =>
    arrive({ message: context.message, updateId: originOf(context).updateId }),
  );
  return composer;
}
