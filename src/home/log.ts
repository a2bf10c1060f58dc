import { type DestinationStream, type Logger, pino } from "pino";
import type { Environment } from "../domain/settings.js";
import { redact } from "../text/secrets.js";

/** Secrets are taken out of the finished line, since errors carry them inside URLs and messages. */
export function createLog(
  env: () => Environment,
  level: string,
  destination: DestinationStream = pino.destination(2),
): Logger {
  const options = {
    level: env().LOG_LEVEL?.toLowerCase() || level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
  };
  return pino({ ...options, hooks: { streamWrite: (line) => redact(line, env()) } }, destination);
}
