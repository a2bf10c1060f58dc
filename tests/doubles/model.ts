import { readFileSync } from "node:fs";
import { z } from "zod";
import { packagePath } from "../../src/home/package-path.js";
import {
  type Completion,
  roughTokens,
  streamedReply,
  usageOf,
  wholeReply,
  withinCap,
} from "./model-replies.js";
import { json, type Reply, type Request, type Server, startServer } from "./server.js";

const completionRequest = z
  .looseObject({
    model: z.string().min(1),
    messages: z
      .array(z.looseObject({ role: z.enum(["system", "user", "assistant"]), content: z.string() }))
      .min(1),
    response_format: z.looseObject({ type: z.string() }).optional(),
    stream: z.boolean().optional(),
    stream_options: z.strictObject({ include_usage: z.boolean() }).optional(),
    max_tokens: z.int().min(1).optional(),
    max_completion_tokens: z.int().min(1).optional(),
  })
  .refine(
    ({ stream, stream_options }) => stream || !stream_options,
    "The 'stream_options' parameter is only allowed when 'stream' is enabled.",
  )
  .refine(
    ({ max_tokens, max_completion_tokens }) => !max_tokens || !max_completion_tokens,
    "Setting 'max_tokens' and 'max_completion_tokens' at the same time is not supported.",
  );

type CompletionRequest = z.infer<typeof completionRequest>;
type Message = CompletionRequest["messages"][number];

export type Call = {
  model: string;
  system: string;
  /** Every user message, so the material is still there when an answer has been sent back. */
  user: string;
  messages: Message[];
  picture?: Buffer;
  body: Record<string, unknown>;
};

export type Answer = string | { json: unknown } | Completion | Reply;

export type Script = (call: Call) => Answer | Promise<Answer>;

export type ModelDouble = Server & {
  key: string;
  calls: Call[];
  script: Script;
  /** "only" refuses a call that does not stream. "never" is a relay that ignores `stream`. */
  streams: "on-request" | "only" | "never";
  /** Makes it a server like Ollama, which reads only this many tokens of a prompt and says nothing. */
  context?: number;
  /** `refuses` is a model for text alone, and `drops` a gateway that leaves a picture out in silence. */
  pictures: "sees" | "refuses" | "drops";
  /** Every token that it would charge for. */
  billed: number;
};

const KEY = "sk-double-0123456789abcdefghijklmnop";

/** An OpenAI-compatible endpoint that says whatever `script` returns. */
export async function startModel(script: Script): Promise<ModelDouble> {
  async function handle(request: Request): Promise<Reply> {
    const route = `${request.method} ${request.path}`;
    if (route === "GET /api/ps" && double.context) {
      return json({ models: [{ name: "scripted:latest", context_length: double.context }] });
    }
    if (request.headers.authorization !== `Bearer ${KEY}`) {
      return refuse(401, "Incorrect API key provided.", "invalid_api_key");
    }
    if (route === "POST /v1/chat/completions") return complete(request);
    if (route === "GET /v1/models") {
      return json({ object: "list", data: [{ id: "scripted", object: "model", owned_by: "tests" }] });
    }
    return refuse(404, `Unknown request URL: ${route}.`, "unknown_url");
  }

  async function complete({ body }: Request): Promise<Reply> {
    const { picture, messages: worded } = apartFromPicture(body.messages);
    if (picture && double.pictures === "refuses") {
      return refuse(400, "Failed to deserialize the JSON body: unknown variant `image_url`, expected `text`");
    }
    const parsed = completionRequest.safeParse({ ...body, messages: worded });
    if (!parsed.success) return refuse(400, z.prettifyError(parsed.error));
    const { model, messages, response_format, stream } = parsed.data;
    if (response_format?.type === "json_object" && !messages.some(({ content }) => /json/i.test(content))) {
      return refuse(400, "'messages' must contain the word 'json' to use this 'response_format'.");
    }
    if (double.streams === "only" && !stream) {
      return refuse(400, "This model only support stream mode, please enable the stream parameter.");
    }

    const call = {
      model,
      system: saidBy("system", messages),
      user: saidBy("user", messages),
      messages,
      picture: double.pictures === "sees" ? picture : undefined,
      body,
    };
    double.calls.push(call);
    const isTrial = picture?.equals(readFileSync(packagePath("prompts/transcriber-picture/trial.png")));
    const answer = isTrial ? (call.picture ? "LANTERN 4729" : "HELLO WORLD") : await double.script(call);
    if (typeof answer === "string") return reply(parsed.data, { content: answer });
    if ("json" in answer) return reply(parsed.data, { content: JSON.stringify(answer.json) });
    return "status" in answer ? answer : reply(parsed.data, answer);
  }

  function reply(request: CompletionRequest, scripted: Completion): Reply {
    const completion = withinCap(scripted, request.max_tokens ?? request.max_completion_tokens ?? Infinity);
    const sent = roughTokens(request.messages.map(({ content }) => content).join("\n"));
    const occasion = { model: request.model, prompt_tokens: Math.min(sent, double.context ?? Infinity) };
    double.billed += usageOf(completion, occasion).total_tokens;
    return request.stream && double.streams !== "never"
      ? streamedReply(completion, occasion, request.stream_options?.include_usage === true)
      : wholeReply(completion, occasion);
  }

  const server = await startServer(handle);
  const double: ModelDouble = {
    ...server,
    url: `${server.url}/v1`,
    key: KEY,
    calls: [],
    script,
    streams: "on-request",
    pictures: "refuses",
    billed: 0,
  };
  return double;
}

const partsWithPicture = z.tuple([
  z.strictObject({
    type: z.literal("image_url"),
    image_url: z.strictObject({ url: z.string().regex(/^data:image\/(jpeg|png|gif|webp);base64,/) }),
  }),
  z.strictObject({ type: z.literal("text"), text: z.string() }),
]);

/** Parts in any other form are left as they are, to be refused. */
function apartFromPicture(sent): { picture?: Buffer; messages: unknown } {
  let picture: Buffer | undefined;
  const messages = sent?.map?.((message) => {
    const [image, words] =
      (message.role === "user" && partsWithPicture.safeParse(message.content).data) || [];
    if (image) picture = Buffer.from(image.image_url.url.split(",")[1], "base64");
    return words ? { ...message, content: words.text } : message;
  });
  return { picture, messages };
}

function saidBy(role: Message["role"], messages: Message[]): string {
  return messages
    .filter((message) => message.role === role)
    .map(({ content }) => content)
    .join("\n\n");
}

function refuse(status: number, message: string, code: string | null = null): Reply {
  return json({ error: { message, type: "invalid_request_error", param: null, code } }, status);
}
