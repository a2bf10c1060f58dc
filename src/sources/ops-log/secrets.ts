import { setImmediate } from "node:timers/promises";
import { secretsIn } from "../../checks/text/secrets.js";
import type { Environment } from "../../domain/settings.js";
import { tidyText } from "../../text/html.js";
import { redact } from "../../text/secrets.js";

const HIDDEN = "[secret]";
/** Whole lines, or whole words of a very long line: as much as can be searched without holding up the bot. */
const PIECE = /[\s\S]{1,8000}(?:\n|$)|[\s\S]{1,8000}\s|[\s\S]{1,8000}/g;
const BATCH_LENGTH = 8000;

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----BEGIN)[\s\S]){0,20000}?-----END [A-Z ]{0,40}-----|(?:(?:\s|\\[rn]){1,20}[A-Za-z\d+/=]{16,}){0,200})/g;
const NAME =
  "(?:pass(?:word|wd|phrase)|(?<![a-z])pwd|[_-]pass|secret|token|credentials?|(?:api|access|secret|private|signing|auth)[_ -]?key|session[_-]?id|密码|密钥|口令|令牌)";
const IS = String.raw`(?:\\?["']|\*\*)?[ \t]{0,8}(?:=>|[:=：])[ \t]{0,8}`;
const QUOTED = String.raw`\\"[^"\n]{1,2000}"|"(?:[^"\\\n]|\\.){1,2000}"|'[^'\n]{1,2000}'`;

/** In each, the first group stays and the rest of the match is the secret. */
const LABELLED = [
  new RegExp(String.raw`((?:authorization|cookie)${IS})(?:${QUOTED}|[^\n]+)`, "gi"),
  /(\bbearer +)(?=[\w.~+/-]{0,200}[\d_]|[\w.~+/-]{20})[\w.~+/=-]{6,}/gi,
  new RegExp(String.raw`(${NAME}${IS})(?:${QUOTED}|[^\s，。；&][^\s，。；]*)`, "gi"),
  /(--(?:password|token|secret|api-key) +)[^\s-]\S*/gi,
  /([?&](?:key|sig|signature|auth|x-amz-signature)=)[^\s&"']+/gi,
  /(:\/\/:)[^\s/@]{1,200}(?=@)/g,
  /(^|[^\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // A line of a private key whose header fell into an earlier reading.
  /(^|\s)(?=\S{0,76}[A-Z])(?=\S{0,76}[a-z])(?=\S{0,76}\d)[A-Za-z\d+/]{64,76}$/gm,
];

export function withoutPrivateKeys(text: string): string {
  return text.replace(PRIVATE_KEY, HIDDEN);
}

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
      const text = LABELLED.reduce((rest, secret) => rest.replace(secret, `$1${HIDDEN}`), redact(piece, env));
      batch.push({ index, text });
      length += text.length;
      if (length >= BATCH_LENGTH) await lintBatch();
    }
  }
  await lintBatch();
  return results;
}
