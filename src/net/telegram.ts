import type { Environment } from "../domain/settings.js";

export function apiRootOf(env: Environment): string {
  return (env.TELEGRAM_API_ROOT || "https://api.telegram.org").replace(/\/+$/, "");
}
