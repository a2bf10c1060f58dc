import { z } from "zod";
import type { Environment } from "../domain/settings.js";
import { hostOf, isPrivateHost } from "../net/addresses.js";
import { baseUrlOf, lookUp } from "./endpoint.js";
import { parsed } from "./events.js";

const size = z.int().positive().optional().catch(undefined);

/** Where each kind of server says what context a model is loaded with, which is often far less than it was trained for. */
const reports: { path: string; read(body: unknown, model: string): number | undefined }[] = [
  {
    // Ollama
    path: "/api/ps",
    read: (body, model) =>
      z
        .object({ models: z.array(z.object({ name: z.string(), context_length: size })) })
        .safeParse(body)
        .data?.models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length,
  },
  {
    // llama.cpp
    path: "/props",
    read: (body) =>
      z.object({ default_generation_settings: z.object({ n_ctx: size }) }).safeParse(body).data
        ?.default_generation_settings.n_ctx,
  },
  // LM Studio
  { path: "/api/v0/models", read: contextInList },
  // vLLM, and llama.cpp with several models
  { path: "/v1/models", read: contextInList },
];

const listSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      loaded_context_length: size,
      max_model_len: size,
      meta: z.object({ n_ctx: size }).nullish(),
    }),
  ),
});

function contextInList(body: unknown, model: string): number | undefined {
  const entry = listSchema.safeParse(body).data?.data.find(({ id }) => id === model);
  return entry?.loaded_context_length ?? entry?.max_model_len ?? entry?.meta?.n_ctx;
}

/** Whether the endpoint is on this machine or in the owner's own network. */
export function isLocalEndpoint(env: Environment): boolean {
  const url = URL.parse(baseUrlOf(env));
  return url !== null && isPrivateHost(hostOf(url));
}

/** The context of a model that has just answered, where its server is a local one and tells. */
export async function servedContext(
  model: string,
  env: Environment,
  signal: AbortSignal,
): Promise<number | undefined> {
  if (!isLocalEndpoint(env)) return undefined;
  const root = baseUrlOf(env).replace(/\/v1$/, "");
  for (const { path, read } of reports) {
    const reply = await lookUp(root + path, env, signal).catch(() => undefined);
    if (!reply) return undefined;
    const context = read(parsed(reply.body), model);
    if (context) return context;
  }
  return undefined;
}
