import { z } from "zod";
import { json, type Reply, type Request, type Server, startServer } from "./server.js";

const completionRequest = z.looseObject({
  model: z.string().min(1),
  messages: z
    .array(z.looseObject({ role: z.enum(["system", "user", "assistant"]), content: z.string() }))
    .min(1),
  response_format: z.looseObject({ type: z.string() }).optional(),
});

type Message = z.infer<typeof completionRequest>["messages"][number];

export type Call = {
  model: string;
  system: string;
  /** Every user message, so the material is still there when an answer has been sent back. */
  user: string;
  messages: Message[];
  body: Record<string, unknown>;
};

type Completion = {
  content: string | null;
  finish_reason?: string;
  refusal?: string;
  reasoning_content?: string;
};

export type Answer = string | { json: unknown } | Completion | Reply;

export type Script = (call: Call) => Answer | Promise<Answer>;

export type ModelDouble = Server & { key: string; calls: Call[]; script: Script };

const KEY = "sk-double-0123456789abcdefghijklmnop";

/** An OpenAI-compatible endpoint that says whatever `script` returns. */
export async function startModel(script: Script): Promise<ModelDouble> {
  async function handle(request: Request): Promise<Reply> {
    if (request.headers.authorization !== `Bearer ${KEY}`) {
      return refuse(401, "Incorrect API key provided.", "invalid_api_key");
    }
    const route = `${request.method} ${request.path}`;
    if (route === "POST /v1/chat/completions") return complete(request);
    if (route === "GET /v1/models") {
      return json({ object: "list", data: [{ id: "scripted", object: "model", owned_by: "tests" }] });
    }
    return refuse(404, `Unknown request URL: ${route}.`, "unknown_url");
  }

  async function complete({ body }: Request): Promise<Reply> {
    const parsed = completionRequest.safeParse(body);
    if (!parsed.success) return refuse(400, z.prettifyError(parsed.error));
    const { model, messages, response_format } = parsed.data;
    if (response_format?.type === "json_object" && !messages.some(({ content }) => /json/i.test(content))) {
      return refuse(400, "'messages' must contain the word 'json' to use this 'response_format'.");
    }

    const call = {
      model,
      system: saidBy("system", messages),
      user: saidBy("user", messages),
      messages,
      body,
    };
    double.calls.push(call);
    const answer = await double.script(call);
    if (typeof answer === "string") return completion(call, { content: answer });
    if ("json" in answer) return completion(call, { content: JSON.stringify(answer.json) });
    return "status" in answer ? answer : completion(call, answer);
  }

  const server = await startServer(handle);
  const double: ModelDouble = { ...server, url: `${server.url}/v1`, key: KEY, calls: [], script };
  return double;
}

function saidBy(role: Message["role"], messages: Message[]): string {
  return messages
    .filter((message) => message.role === role)
    .map(({ content }) => content)
    .join("\n\n");
}

function completion(call: Call, { finish_reason = "stop", ...message }: Completion): Reply {
  const prompt_tokens = roughTokens(call.messages.map(({ content }) => content).join("\n"));
  const completion_tokens = roughTokens((message.reasoning_content ?? "") + (message.content ?? ""));
  return json({
    id: `chatcmpl-${crypto.randomUUID()}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: call.model,
    choices: [{ index: 0, finish_reason, message: { role: "assistant", refusal: null, ...message } }],
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
  });
}

/** Four bytes a token is near enough for English and for Chinese. */
function roughTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

function refuse(status: number, message: string, code: string | null = null): Reply {
  return json({ error: { message, type: "invalid_request_error", param: null, code } }, status);
}
