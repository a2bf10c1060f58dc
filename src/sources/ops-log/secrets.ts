import { setImmediate } from "node:timers/promises";
import { secretsIn } from "../../checks/text/secrets.js";
import type { Environment } from "../../domain/settings.js";
import { tidyText } from "../../text/html.js";
import { HIDDEN, hideLabelled, withoutPrivateKeys } from "../../text/labelled-secrets.js";
import { redact } from "../../text/secrets.js";

/** Whole lines, or whole words of a very long line: as much as can be searched without holding up the bot. */
const PIECE = /[\s\S]{1,8000}(?:\n|$)|[\s\S]{1,8000}\s|[\s\S]{1,8000}/g;
const BATCH_LENGTH = 8000;

/** The same texts, tidied and with their secrets hidden. */
export async function withoutSecrets(texts: string[], env: Environment): Promise<string[]> {
  const results = texts.map(() => "");
  let batch: { index: number; text: string }[] = [];
  let length = 0;

  // Secretlint costs much the same for one line as for a page, so it is given many texts at once.
  async function lintBatch(): Promise<void> {
    const joined = batch.map(({ text }) => text).join("\n");
    const ranges = await secretsIn(joined, env);
    const secrets = ranges.flatMap(({ start, end }) => joined.slice(start, end).split("\n"));
    const longestFirst = secrets.filter((secret) => secret.length > 3).sort((a, b) => b.length - a.length);
    for (const { index, text } of batch) {
      results[index] += longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
    }
    batch = [];
    length = 0;
    await setImmediate();
  }

  for (const [index, whole] of texts.entries()) {
    for (const [piece] of withoutPrivateKeys(tidyText(whole)).matchAll(PIECE)) {
      const text = hideLabelled(redact(piece, env));
      batch.push({ index, text });
      length += text.length;
      if (length >= BATCH_LENGTH) await lintBatch();
    }
  }
  await lintBatch();
  return results;
}
