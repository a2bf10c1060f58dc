import { type DestinationStream, type Logger, pino } from "pino";
import type { Environment } from "../domain/settings.js";
import { redactIn } from "../text/secrets.js";

/** A log that cannot be written, as on a full disk, must not stop the desk. */
function standardError(): DestinationStream {
  return pino.destination({ dest: 2, maxLength: 1024 * 1024 }).on("error", () => undefined);
}

/** Secrets are taken out of the finished line, since errors carry them inside URLs and messages. */
export function createLog(
  env: () => Environment,
  level: string,
  destination: DestinationStream = standardError(),
): Logger {
  const options = {
    level: env().LOG_LEVEL?.toLowerCase() || level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
  };
  const streamWrite = (line: string): string => `${JSON.stringify(redactIn(JSON.parse(line), env()))}\n`;
  return pino({ ...options, hooks: { streamWrite } }, destination);
}
