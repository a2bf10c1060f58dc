import type { Environment } from "../domain/settings.js";

const secretVariables = [
  "TELEGRAM_BOT_TOKEN",
  "OPENAI_API_KEY",
  "FALLBACK_API_KEY",
  "NOTION_TOKEN",
  "MOLTBOOK_API_KEY",
  "DATABASE_URL",
];

/** Local model servers take any word as their key, and hiding "ollama" everywhere would help nobody. */
const SHORTEST_SECRET = 10;

const secretShapes = [
  /(?<!\d)\d{6,12}:[\w-]{35}(?![\w-])/g,
  /\bsk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Za-z\d]{16})[\w-]{20,}/g,
  /\b(?:ntn|secret|moltbook_sk|gh[pousr]|github_pat)_(?=[\w-]{0,200}\d)[\w-]{24,}/g,
  /\bAKIA[0-9A-Z]{16}\b/g,
];

/** The password in a proxy's or a database's address, which may hold an `@` of its own. */
const addressPassword = /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?:@[^\s/@"]{1,100}){0,3}(?=@)/g;

/** Hides the desk's own secrets, and anything shaped like somebody's key. */
export function hideKeys(text: string, env: Environment): string {
  const own = secretVariables
    .map((name) => env[name] ?? "")
    .filter(({ length }) => length >= SHORTEST_SECRET);
  return [...own, ...secretShapes].reduce<string>(
    (rest, secret) => rest.replaceAll(secret, "[secret]"),
    text,
  );
}

/** For logs, chats and prompts, which can also repeat an address with its password. */
export function redact(text: string, env: Environment): string {
  return hideKeys(text, env)
    .replace(addressPassword, "[secret]")
    .replace(/(?<=[?&]password=)[^\s&"]+/gi, "[secret]");
}

/** The same for every string inside a JSON value. Done on the JSON itself, a key after `\n` would be missed. */
export function redactIn<T>(value: T, env: Environment): T {
  return JSON.parse(
    JSON.stringify(value, (_name, inner: unknown) =>
      typeof inner === "string" ? redact(inner, env) : inner,
    ),
  ) as T;
}
