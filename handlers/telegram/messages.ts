import { type Api, Composer, type Context } from "grammy";
import type { Message } from "grammy/types";
import type { Intent } from "../../src/domain/intent.js";
import { isWebAddress } from "../../src/sources/address.js";
import { sourcePath } from "../../src/sources/own-address.js";
import { sourceNamed } from "../../src/sources/registry.js";
import type { DeskForChat } from "../chat.js";
import { isCommand, parseCommand, timeIn, unclear } from "../commands.js";
import { forwardOf, linksOf, markdownOf, textOf } from "./entities.js";
import { aboutOf, originOf } from "./origin.js";
import { joinPastes } from "./paste.js";

/** Whoever gets hold of the owner's phone must not get the desk's files with it. */
function namesLocalFile(intent: Intent): boolean {
  if (intent.type === "check") return intent.address !== undefined && !isWebAddress(intent.address);
  return (
    intent.type === "add-source" && !sourceNamed(intent.address) && sourcePath(intent.address) !== undefined
  );
}

export async function understandText(desk: DeskForChat, message: Message): Promise<Intent> {
  const text = textOf(message);
  if (!text.trim()) return unclear("cannot-read-message");

  // Forwarded and quoted words are material, even where they look like a command.
  const forward = forwardOf(message);
  const formatted = markdownOf(message);
  if (!forward && isCommand(text) && !/^\s*[>`]/.test(formatted)) {
    const command = await parseCommand(text, desk.moment());
    if (namesLocalFile(command)) return unclear("no-local-paths");
    return "text" in command && isCommand(formatted) ? parseCommand(formatted, desk.moment()) : command;
  }

  const about = await aboutOf(desk, message);
  return {
    type: "message",
    text: forward ? text : formatted,
    links: linksOf(message),
    forward,
    about,
    when: await timeIn(text, desk.moment()),
  };
}

/** Commands, links, notes, replies and forwarded posts. */
export async function messages(api: Api, desk: DeskForChat): Promise<Composer<Context>> {
  const arrive = await joinPastes(desk, async ({ message, updateId }) => {
    const intent = await understandText(desk, message);
    await desk.router.hear(intent, { tapped: false, updateId });
    if (intent.type === "message" && !intent.forward) {
      api.sendChatAction(message.chat.id, "typing").catch(() => undefined);
    }
  });
  const composer = new Composer();
  composer.on("message", (context) =>
    arrive({ message: context.message, updateId: originOf(context).updateId }),
  );
  return composer;
}
