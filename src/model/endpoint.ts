import OpenAI from "openai";
import { type Dispatcher, fetch } from "undici";
import { z } from "zod";
import type { Usage } from "../domain/assignment.js";
import { Blocked, describeError } from "../domain/block.js";
import type { Environment, Settings } from "../domain/settings.js";
import { readServiceText } from "../net/body.js";
import { dispatcherFor } from "../net/dispatcher.js";
import { estimateTokens } from "../text/clip.js";
import { classify, type Failure } from "./errors.js";

export type ChatMessage = { role: "system" | "user" | "assistant"; content: string };

export type Call = {
  model: string;
  messages: ChatMessage[];
  settings: Settings["model"];
  env: Environment;
  signal: AbortSignal;
  usage: Usage;
};

export type Reply = { content: string; cutOff: boolean };

const completionSchema = z.object({
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish(),
      }),
    ],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

/** OpenRouter can answer 200 with only this. */
const errorBodySchema = z.object({ error: z.object({ code: z.number() }) });

/** Endpoints and models that refused `response_format`. */
const withoutJsonMode = new Set<string>();

/** undici would give up on a slow model after 300 seconds, whatever the settings allow. */
const withoutOwnTimeouts: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
  dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);

export function baseUrlOf(env: Environment): string {
  return env.OPENAI_BASE_URL || "https://api.openai.com/v1";
}

async function post(call: Call, jsonMode: boolean): Promise<{ body: unknown } | Failure> {
  const { model, messages, settings, env } = call;
  const baseURL = baseUrlOf(env);
  let failure: Failure | undefined;

  // The client throws away an error body that has no top-level `error`, as Gemini's has not.
  const keepingErrors = async (url: string, init: object): Promise<unknown> => {
    const response = await fetch(url, {
      ...init,
      dispatcher: dispatcherFor(url, env, "MODEL").compose(withoutOwnTimeouts),
    });
    const body = await readServiceText(response);
    if (response.ok) {
      return new Response(body || null, {
        headers: { "content-type": response.headers.get("content-type") ?? "" },
      });
    }
    failure = {
      status: response.status,
      body,
      retryAfter: response.headers.get("retry-after"),
    };
    return new Response(null, { status: response.status });
  };
  const client = new OpenAI({
    baseURL,
    apiKey: env.OPENAI_API_KEY || "none",
    organization: null,
    project: null,
    maxRetries: 0,
    timeout: Math.ceil(settings.timeout_seconds * 1000),
    fetch: keepingErrors as typeof globalThis.fetch,
  });

  // The client's own time-out ends when the headers arrive; only a signal bounds the whole call.
  const timeout = AbortSignal.timeout(Math.ceil(settings.timeout_seconds * 1000));
  const format = jsonMode ? { response_format: { type: "json_object" as const } } : {};
  call.usage.calls += 1;
  try {
    const request = { ...settings.extra_body, ...format, model, messages };
    return {
      body: await client.chat.completions.create(request, {
        signal: AbortSignal.any([call.signal, timeout]),
      }),
    };
  } catch (error) {
    if (failure) return failure;
    const detail = describeError(timeout.aborted ? timeout.reason : error);
    throw new Blocked("model-unreachable", { detail }, { transient: true });
  }
}

function readReply(call: Call, body: unknown): Reply {
  const completion = completionSchema.safeParse(body);
  if (!completion.success) {
    const status = errorBodySchema.safeParse(body).data?.error.code ?? 502;
    throw classify({ status, body: JSON.stringify(body) ?? "", retryAfter: null }, baseUrlOf(call.env));
  }

  const { usage, choices } = completion.data;
  const { finish_reason: reason, message } = choices[0];
  const content = message?.content ?? "";
  call.usage.prompt_tokens +=
    usage?.prompt_tokens ?? estimateTokens(call.messages.map((m) => m.content).join(""));
  call.usage.completion_tokens += usage?.completion_tokens ?? estimateTokens(content);

  // Gemini adds its cause, as in "content_filter: RECITATION".
  if (message?.refusal || reason?.startsWith("content_filter") || reason === "sensitive") {
    throw new Blocked("model-filtered", { detail: message?.refusal || String(reason) });
  }
  if (reason === "network_error" || reason === "insufficient_system_resource" || reason === "error") {
    throw new Blocked("model-busy", { detail: reason }, { transient: true });
  }
  return { content, cutOff: reason === "length" };
}

/** One chat completion, with nothing in the request that some provider refuses. */
export async function complete(call: Call): Promise<Reply> {
  const endpoint = `${baseUrlOf(call.env)} ${call.model}`;
  const jsonMode = call.settings.json_mode && !withoutJsonMode.has(endpoint);
  const result = await post(call, jsonMode);
  if (!("status" in result)) return readReply(call, result.body);
  if (jsonMode && result.status === 400 && result.body.includes("response_format")) {
    withoutJsonMode.add(endpoint);
    return complete(call);
  }
  throw classify(result, baseUrlOf(call.env));
}

const LIST_SECONDS = 15;

const modelListSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** The names that an endpoint offers, or undefined where it keeps no such list. */
export async function listModels(env: Environment, signal: AbortSignal): Promise<string[] | undefined> {
  const url = `${baseUrlOf(env).replace(/\/+$/, "")}/models`;
  const dispatcher = dispatcherFor(url, env, "MODEL");
  const timeout = AbortSignal.timeout(LIST_SECONDS * 1000);
  try {
    const response = await fetch(url, {
      headers: { authorization: `Bearer ${env.OPENAI_API_KEY || "none"}` },
      dispatcher,
      signal: AbortSignal.any([signal, timeout]),
    });
    const body = await readServiceText(response);
    if (!response.ok && response.status !== 404 && response.status !== 405) {
      throw classify({ status: response.status, body, retryAfter: null }, url);
    }
    const list = modelListSchema.safeParse(await new Response(body).json().catch(() => null)).data;
    // Ollama says null before its first model is pulled.
    return list && (list.data ?? []).map(({ id }) => id).sort();
  } catch (error) {
    if (error instanceof Blocked) throw error;
    const detail = describeError(timeout.aborted ? timeout.reason : error);
    throw new Blocked("model-unreachable", { detail }, { transient: true });
  }
}
