import { setTimeout as sleep } from "node:timers/promises";
import type { MessageEntity, Update, User } from "grammy/types";
import { type BotMessage, type Chat, envelope, onTheWire, type TelegramState } from "./telegram-state.js";

/** Further fields of the message, such as `forward_origin` or `caption`. */
type Extra = Record<string, unknown>;

type Wanted = RegExp | string | ((message: BotMessage) => boolean);

const PATIENCE_MS = 15_000;

/** A person in a private chat with the bot. */
export class TelegramUser {
  readonly id: number;
  readonly #state: TelegramState;
  readonly #chat: Chat;
  readonly #from: User;

  constructor(state: TelegramState, id: number, profile: Partial<User>) {
    this.id = id;
    this.#state = state;
    this.#chat = state.chat(id);
    this.#from = { id, is_bot: false, first_name: `User ${id}`, ...profile };
  }

  /** The bot's messages in this chat, oldest first, as they stand now. */
  get messages(): BotMessage[] {
    return this.#chat.messages;
  }

  send(text: string, extra: Extra = {}): Update {
    return this.#post(text, { text, entities: detectEntities(text), ...extra });
  }

  /** With `quoted`, the owner has selected those words of the message first. */
  reply(message: BotMessage, text: string, quoted?: string): Update {
    return this.send(text, this.replyingTo(message, quoted));
  }

  sendDocument(name: string, bytes: Buffer | string, extra: Extra = {}): Update {
    const document = { ...this.#upload(Buffer.from(bytes)), file_name: name };
    return this.#post(`(file ${name})`, { document, ...captioned(extra) });
  }

  sendPhoto(bytes: Buffer, extra: Extra = {}): Update {
    const photo = [{ ...this.#upload(bytes), width: 1280, height: 720 }];
    return this.#post("(photo)", { photo, ...captioned(extra) });
  }

  sendVoice(bytes: Buffer, extra: Extra = {}, duration = 3): Update {
    const voice = { ...this.#upload(bytes), duration, mime_type: "audio/ogg" };
    return this.#post("(voice note)", { voice, ...captioned(extra) });
  }

  /** Any other content, such as a rich message or a sticker. */
  sendOther(content: Extra): Update {
    return this.#post(`(${Object.keys(content)[0]})`, content);
  }

  /** Changes the text, or the caption, of an earlier message. */
  edit({ message }: Update, text: string): Update {
    this.#chat.history.push({ said: `(edited ${message.message_id}) ${text}` });
    const words = message.text ? { text, entities: detectEntities(text) } : captioned({ caption: text });
    return this.#state.updates.add({ edited_message: { ...message, ...words, edit_date: message.date + 1 } });
  }

  /** The fields that make a message a reply to this one. */
  replyingTo(message: BotMessage, quoted?: string): Extra {
    const position = message.text.indexOf(quoted ?? "");
    if (position === -1) throw this.#failure(`Message ${message.id} does not say ${quoted}`);
    const quote = quoted && { text: quoted, position, is_manual: true };
    return { reply_to_message: onTheWire(this.#chat, message), quote };
  }

  /** Presses whatever `data` says, be the button stale or forged, and does not wait for the answer. */
  press(message: BotMessage, data: string): Update {
    const id = String(this.#state.answers.size + 1);
    this.#state.answers.set(id, null);
    this.#chat.history.push({ said: `(pressed ${data} on ${message.id})` });
    const pressedOn = onTheWire(this.#chat, message);
    return this.#state.updates.add({
      callback_query: { id, from: this.#from, chat_instance: String(this.id), message: pressedOn, data },
    });
  }

  /** Presses the button with that label, and gives the bot's answer and how long it took. */
  async tap(message: BotMessage, label: string | RegExp): Promise<{ text: string; ms: number }> {
    const button =
      message.buttons.find(({ text }) => text === label) ??
      message.buttons.find(({ text }) => holds(text, label));
    if (!button?.data) throw this.#failure(`Message ${message.id} has no button ${label}`);

    const start = performance.now();
    const id = this.press(message, button.data).callback_query?.id ?? "";
    const answer = await this.#until(() => this.#state.answers.get(id), `No answer to ${label}`, PATIENCE_MS);
    return { text: answer.text, ms: answer.at - start };
  }

  /** The newest message that matches, once there is one. With `after`, only later messages count. */
  waitFor(wanted: Wanted, options: { after?: BotMessage; timeoutMs?: number } = {}): Promise<BotMessage> {
    const { after, timeoutMs = PATIENCE_MS } = options;
    const matches = typeof wanted === "function" ? wanted : ({ text }: BotMessage) => holds(text, wanted);
    const find = () => this.messages.findLast((message) => message.id > (after?.id ?? 0) && matches(message));
    return this.#until(find, `No message matched ${wanted}`, timeoutMs);
  }

  transcript(): string {
    return this.#chat.history.map((line) => ("said" in line ? `> ${line.said}` : show(line))).join("\n\n");
  }

  #post(said: string, content: Extra): Update {
    this.#chat.opened = true;
    this.#chat.history.push({ said });
    const message = { ...envelope(this.#chat, ++this.#chat.lastMessageId), from: this.#from, ...content };
    return this.#state.updates.add({ message });
  }

  #upload(bytes: Buffer) {
    const file_id = `file-${this.#state.files.size + 1}`;
    this.#state.files.set(file_id, bytes);
    return { file_id, file_unique_id: `unique-${file_id}`, file_size: bytes.length };
  }

  async #until<T>(find: () => T | null | undefined, complaint: string, timeoutMs: number): Promise<T> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const found = find();
      if (found) return found;
      if (performance.now() > deadline) throw this.#failure(`${complaint} within ${timeoutMs} ms`);
      await sleep(5);
    }
  }

  #failure(complaint: string): Error {
    return new Error(`${complaint}. The chat so far:\n\n${this.transcript()}`);
  }
}

function holds(text: string, wanted: string | RegExp): boolean {
  return typeof wanted === "string" ? text.includes(wanted) : text.search(wanted) >= 0;
}

function captioned(extra: Extra): Extra {
  if (typeof extra.caption !== "string") return extra;
  return { caption_entities: detectEntities(extra.caption), ...extra };
}

const COMMAND_OR_LINK =
  /(?<=^|\s)\/\w{1,64}(?:@\w+)?(?![\w/])|https?:\/\/[^\s<>，。；！？）]*[^\s<>，。；！？）.,;:!?)]/gi;

/** Like Telegram, it gives no list at all where it finds nothing. */
function detectEntities(text: string): MessageEntity[] | undefined {
  const entities = [...text.matchAll(COMMAND_OR_LINK)].map(
    ({ 0: found, index }): MessageEntity => ({
      type: found.startsWith("/") ? "bot_command" : "url",
      offset: index,
      length: found.length,
    }),
  );
  return entities.length > 0 ? entities : undefined;
}

function show({ id, text, keyboard, document, photo }: BotMessage): string {
  const attachment = document ? `(file ${document.name}) ` : photo ? "(photo) " : "";
  const rows = keyboard.map((row) => row.map((button) => `[${button.text}]`).join(" "));
  return [`${id}: ${attachment}${text}`, ...rows].join("\n");
}
