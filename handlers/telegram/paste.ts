import type { Message } from "grammy/types";
import { readFact, writeFact } from "../../src/store/facts.js";
import type { DeskForChat } from "../chat.js";
import { isCommand, unclear } from "../commands.js";

/** Telegram's apps cut a long paste at the best break past half the limit, and nothing links the parts. */
const SHORTEST_FIRST_PART = 2000;
const FULL_PART = 4090;
/** About fifty messages. Waiting parts are stored anew with each one that arrives. */
const LONGEST_PASTE = 200_000;

export type Arrival = { message: Message; updateId: string };

/** A part that fills a message was cut mid-sentence; a shorter one, at a break that the app then trimmed. */
function joined(parts: readonly Message[]): Pick<Message, "text" | "entities"> {
  let text = "";
  const entities: NonNullable<Message["entities"]> = [];
  for (const [index, part] of parts.entries()) {
    if (index > 0 && (parts[index - 1]?.text?.length ?? 0) < FULL_PART) text += "\n\n";
    entities.push(
      ...(part.entities ?? []).map((entity) => ({ ...entity, offset: entity.offset + text.length })),
    );
    text += part.text;
  }
  return { text, entities };
}

function isTooLong(parts: readonly Arrival[]): boolean {
  return parts.reduce((sum, { message }) => sum + (message.text?.length ?? 0), 0) > LONGEST_PASTE;
}

/** Gives `take` each message, with the parts of a long paste put together. Waiting parts are stored, so a kill loses none. */
export async function joinPastes(
  desk: DeskForChat,
  take: (arrival: Arrival) => Promise<void>,
): Promise<(arrival: Arrival) => Promise<void>> {
  let { parts } = await readFact<{ parts: Arrival[] }>(desk.db, "telegram-paste", { parts: [] });
  let timer: NodeJS.Timeout | undefined;

  async function flush(): Promise<void> {
    clearTimeout(timer);
    const [first] = parts;
    if (!first) return;
    const message = { ...first.message, ...joined(parts.map((part) => part.message)) };
    const refusal = isTooLong(parts) && unclear("paste-too-long", { most: LONGEST_PASTE });
    parts = [];
    if (refusal) await desk.router.hear(refusal, { tapped: false, updateId: first.updateId });
    else await take({ ...first, message });
    await writeFact(desk.db, "telegram-paste", { parts });
  }

  function flushSoon(): void {
    clearTimeout(timer);
    const onError = (error: unknown): void =>
      desk.log.error({ err: error }, "could not take in a long message");
    timer = setTimeout(() => flush().catch(onError), desk.home.settings().waits.paste_seconds * 1000).unref();
  }

  function continuesPaste({ text, forward_origin }: Message): boolean {
    const first = parts[0]?.message;
    return (
      first !== undefined &&
      text !== undefined &&
      !isCommand(text) &&
      !forward_origin &&
      !first.forward_origin
    );
  }

  flushSoon();
  return async (arrival) => {
    if (parts.some(({ updateId }) => updateId === arrival.updateId)) return;
    if (!continuesPaste(arrival.message)) await flush();
    const mayGoOn = (arrival.message.text?.length ?? 0) >= SHORTEST_FIRST_PART;
    if (parts.length === 0 && !mayGoOn) return take(arrival);
    // The rest of a paste that will be refused is waited out, so that it is not taken for a new message.
    if (!isTooLong(parts)) {
      parts.push(arrival);
      await writeFact(desk.db, "telegram-paste", { parts });
    }
    if (mayGoOn) flushSoon();
    else await flush();
  };
}
