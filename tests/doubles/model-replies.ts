import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { json, type Reply } from "./server.js";

export type Completion = {
  content: string | null;
  finish_reason?: string;
  refusal?: string;
  reasoning_content?: string;
};

/** What a reply depends on besides its words. */
export type Occasion = { model: string; prompt_tokens: number };

/** Characters in one chunk, and the most chunks that a text is cut into. */
const PIECE = 24;
const MOST_PIECES = 400;

/** Four bytes a token is near enough for English and for Chinese. */
export function roughTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** Thinking counts against the cap, and comes first. */
export function withinCap(completion: Completion, cap: number): Completion {
  const thinking = Buffer.from(completion.reasoning_content ?? "");
  const content = Buffer.from(completion.content ?? "");
  if (thinking.length + content.length <= cap * 4) return completion;
  const opening = (text: Buffer, bytes: number) =>
    new TextDecoder().decode(text.subarray(0, Math.max(0, bytes)), { stream: true });
  return {
    reasoning_content: opening(thinking, cap * 4),
    content: opening(content, cap * 4 - thinking.length),
    finish_reason: "length",
  };
}

export function usageOf({ reasoning_content = "", content }: Completion, { prompt_tokens }: Occasion) {
  const completion_tokens = roughTokens(reasoning_content + (content ?? ""));
  return { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens };
}

function heading(object: string, { model }: Occasion) {
  return { id: `chatcmpl-${crypto.randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
}

export function wholeReply(completion: Completion, occasion: Occasion): Reply {
  const { finish_reason = "stop", ...message } = completion;
  return json({
    ...heading("chat.completion", occasion),
    choices: [{ index: 0, finish_reason, message: { role: "assistant", refusal: null, ...message } }],
    usage: usageOf(completion, occasion),
  });
}

/** One server-sent event. */
export function event(data: unknown): string {
  return `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}

/** Sends each piece by itself. An `Error` among them breaks the connection. */
export function eventStream(pieces: Iterable<string | Buffer | Error> | AsyncIterable<string>): Reply {
  async function* send() {
    for await (const piece of pieces) {
      if (piece instanceof Error) throw piece;
      yield piece;
      await nextTurn();
    }
  }
  return { status: 200, headers: { "content-type": "text/event-stream" }, body: Readable.from(send()) };
}

function piecesOf(text: string | null | undefined): string[] {
  const characters = [...(text ?? "")];
  const size = Math.max(PIECE, Math.ceil(characters.length / MOST_PIECES));
  return Array.from({ length: Math.ceil(characters.length / size) }, (_, index) =>
    characters.slice(index * size, (index + 1) * size).join(""),
  );
}

/** As OpenAI streams: the role, the text in pieces, the reason, and on request the usage with no choice beside it. */
export function streamedReply(completion: Completion, occasion: Occasion, withUsage: boolean): Reply {
  const head = { ...heading("chat.completion.chunk", occasion), ...(withUsage && { usage: null }) };
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });
  const fields = ["reasoning_content", "content", "refusal"] as const;
  const chunks = [
    chunk({ role: "assistant", content: "", refusal: null }),
    ...fields.flatMap((field) => piecesOf(completion[field]).map((piece) => chunk({ [field]: piece }))),
    chunk({}, completion.finish_reason ?? "stop"),
    ...(withUsage ? [{ ...head, choices: [], usage: usageOf(completion, occasion) }] : []),
  ];
  // A network cuts where it likes: in the middle of an event, and of a character.
  const bytes = Buffer.from([...chunks, "[DONE]"].map(event).join(""));
  const third = Math.ceil(bytes.length / 3);
  return eventStream([0, 1, 2].map((part) => bytes.subarray(part * third, (part + 1) * third)));
}
