import type { Values } from "../src/domain/message.js";
import type { CommandReader } from "../src/domain/requests/declaration.js";
import { type Request, requests, requestTypes } from "../src/domain/requests/index.js";
import type { Instant } from "../src/domain/time.js";
import type { Key } from "../src/domain/words.js";
import { platforms } from "../src/platforms/registry.js";
import { addressesIn } from "../src/sources/address-list.js";
import { readWhen } from "../src/text/when.js";

/** For reading a time that the owner typed. */
export type Moment = { now: Instant; zone: string };

/** Longest first, so that a name is not taken for a shorter one that it begins with. */
const spellings = platforms
  .flatMap(({ name, names, aliases = [] }) =>
    [name, names.en, names.zh, ...aliases].map((word) => ({ name, word: word.toLowerCase() })),
  )
  .sort((a, b) => b.word.length - a.word.length);

/** The platform that the words open with, and the words after it. */
function takePlatform(words: string): { platform?: string; rest: string } {
  const opensWith = (word: string): boolean =>
    words.slice(0, word.length).toLowerCase() === word && !/[a-z]/i.test(words[word.length] ?? "");
  const named = spellings.find(({ word }) => opensWith(word));
  return named
    ? { platform: named.name, rest: words.slice(named.word.length).replace(/^[\s,，、:：]*/, "") }
    : { rest: words };
}

const commands = requestTypes.flatMap((type) => {
  const { command } = requests[type];
  return command ? [{ type, ...command }] : [];
});

/** The names of the slash commands, in the order of the menu. */
export const commandNames = [...new Set(commands.map(({ name }) => name))];

/** Full-width letters and slashes count, as Chinese keyboards type them. */
const commandLine =
  /^\s*(?:[/／、](?=[a-zａ-ｚ_])|[/／](?=\p{sc=Han}{2,4}(?:[\s#＃\d０-９]|$)))([a-zａ-ｚ_]+(?![a-zａ-ｚ_/.])|\p{sc=Han}+)(?:@\w+)?\s*([\s\S]*)$/iu;

export function isCommand(line: string): boolean {
  return commandLine.test(line);
}

export function complaint(key: Key, values: Values = {}): Request {
  return { type: "complain", complaint: { key, values } };
}

/**
 * A chat that marks links itself passes the line's `links`, since it knows better than `linksIn` where each one ends.
 */
export async function parseCommand(
  line: string,
  { now, zone }: Moment,
  links?: string[],
): Promise<Request[]> {
  const [, typed = "", rest = ""] = commandLine.exec(line) ?? [];
  const name = commands.find(({ zh }) => zh === typed)?.name ?? typed.normalize("NFKC").toLowerCase();
  if (name === "start") return [{ type: "start" }];
  if (!commandNames.includes(name)) return [complaint("unknown-command", { name })];
  const reader: CommandReader = {
    platformAt: takePlatform,
    addressesIn,
    timeIn: (words) => readWhen(words, now, zone),
    linksIn: (words) => links?.filter((link) => words.includes(link)) ?? linksIn(words),
  };
  for (const { type, read } of commands.filter((command) => command.name === name)) {
    const args = read ? await read(rest.trim(), reader) : {};
    if (args) return [args].flat().map((one) => ({ type, ...one }) as Request);
  }
  return [complaint(`command-${name}.usage` as Key)];
}

/**
 * The time that a short message names, in case it answers "when?". It is read here because the parser loads
 * asynchronously, which the Router's pure turn cannot wait for.
 */
export async function timeIn(text: string, { now, zone }: Moment): Promise<Instant | undefined> {
  const when = text.length <= 30 && /[\d０-９点]/.test(text) ? await readWhen(text, now, zone) : undefined;
  return when?.hasHour ? when.at : undefined;
}

/** The web addresses written out in a text. One ends at a space or at Chinese punctuation. */
export function linksIn(text: string): string[] {
  const found = text.match(/https?:\/\/(?:(?!\]\()[^\s<>"，。；！？、（）【】《》“”])+/gi) ?? [];
  const trimmed = found.map((url) => url.replace(url.includes("(") ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, ""));
  return [...new Set(trimmed)].filter((url) => URL.canParse(url));
}
