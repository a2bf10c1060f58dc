import type { Environment, ModelRole, Settings } from "../domain/settings.js";

/** The model for a role, if the owner has set any. There is no default: model names last only months. */
export function modelFor(role: ModelRole, settings: Settings, env: Environment): string | undefined {
  return settings.model.roles[role] || env.COPYDESK_MODEL || settings.model.name;
}

/** A fallback is of most use at another provider, so it may have an endpoint of its own. */
export function endpointFor(model: string | undefined, settings: Settings, env: Environment): Environment {
  if (model !== settings.model.fallback || !env.FALLBACK_BASE_URL) return env;
  return { ...env, OPENAI_BASE_URL: env.FALLBACK_BASE_URL, OPENAI_API_KEY: env.FALLBACK_API_KEY };
}
