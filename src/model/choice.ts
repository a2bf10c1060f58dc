import type { Environment, ModelRole, Settings } from "../domain/settings.js";

/** The model for a role, if the owner has set any. There is no default: model names last only months. */
export function modelFor(role: ModelRole, settings: Settings, env: Environment): string | undefined {
  return settings.model.roles[role] || env.COPYDESK_MODEL || settings.model.name;
}
