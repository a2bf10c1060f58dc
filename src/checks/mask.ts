import type { Environment } from "../domain/settings.js";
import { secretsIn } from "./text/secrets.js";

/** The text with each secret that the checker would report replaced, by default with as many dots, so that offsets hold. */
export async function maskSecrets(
  text: string,
  env: Environment,
  mask = (secret: string) => secret.replace(/[^\n]/g, "•"),
): Promise<string> {
  let masked = "";
  let from = 0;
  for (const { start, end } of (await secretsIn(text, env)).sort((a, b) => a.start - b.start)) {
    if (end <= from) continue;
    masked += text.slice(from, Math.max(from, start)) + mask(text.slice(Math.max(from, start), end));
    from = end;
  }
  return masked + text.slice(from);
}
