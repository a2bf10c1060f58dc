import type { Intent } from "../src/domain/intent.js";
import type { Values } from "../src/domain/message.js";
import { LONGEST_LOOK_BACK } from "../src/domain/retrospective.js";
import type { Instant } from "../src/domain/time.js";
import { type MemorySection, memorySections } from "../src/domain/wish.js";
import type { Key } from "../src/domain/words.js";
import { platforms } from "../src/platforms/registry.js";
import { clip } from "../src/text/clip.js";
import { readWhen } from "../src/text/when.js";

/** For reading a time that the owner typed. */
export type Moment = { now: Instant; zone: string };

/** The intent, or nothing if the rest of the line does not fit. */
type Parsed = Intent | undefined | Promise<Intent | undefined>;
type Parse = (rest: string, moment: Moment) => Parsed;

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

/** For a command that takes a number, such as `12` or `＃１２`, and perhaps words after it. */
function numbered(make: (id: number, words: string, moment: Moment) => Parsed): Parse {
  return (rest, moment) => {
    const [, digits, words = ""] =
      /^[#＃]?\s*([0-9０-９]{1,9})(?![0-9０-９])[\s,，:：]*([\s\S]*)$/.exec(rest) ?? [];
    return digits ? make(Number(digits.normalize("NFKC")), words, moment) : undefined;
  };
}

function setSource(state: "active" | "paused" | "removed"): Parse {
  return numbered((source_id, words) => (words ? undefined : { type: "set-source", source_id, state }));
}

function setTarget(wanted: boolean): Parse {
  return numbered((topic_id, words) => {
    const { platform, rest } = takePlatform(words);
    return platform && !rest ? { type: "set-target", topic_id, platform, wanted } : undefined;
  });
}

/** Publishing cannot be undone, so one word that is not understood refuses the whole line. */
async function publish(topic_id: number, words: string, { now, zone }: Moment): Promise<Intent | undefined> {
  const platforms: string[] = [];
  let next = takePlatform(words);
  for (; next.platform; next = takePlatform(next.rest)) platforms.push(next.platform);
  const named = { type: "publish", topic_id, ...(platforms.length > 0 && { platforms }) } as const;
  if (next.rest === "") return named;
  if (/^((right )?now|现在|马上|立即|立刻)发?$/i.test(next.rest)) return { ...named, now: true };
  const when = await readWhen(next.rest, now, zone);
  return when?.hasHour ? { ...named, at: when.at } : undefined;
}

/** Nothing but further numbers after the first is a list of topics, not a reason. */
function reject(topic_id: number, words: string): Intent {
  const plain = words.normalize("NFKC");
  if (!/^[\d\s#,、和]+$/.test(plain)) return { type: "reject", topic_id, ...(words && { reason: words }) };
  const ids = [topic_id, ...(plain.match(/\d{1,9}/g) ?? []).map(Number)];
  return { type: "several", intents: [...new Set(ids)].map((id) => ({ type: "reject", topic_id: id })) };
}

const sectionNames: Record<MemorySection, RegExp> = {
  focus: /^(focus\b|关注)/i,
  avoid: /^(avoid\b|不写|不要重复|屏蔽)/i,
  style: /^(style\b|风格)/i,
  positioning: /^(positioning\b|定位)/i,
  quality: /^(quality\b|质量(门槛)?)/i,
};

/** "No crypto" filed under focus would attract the very thing, so the section is never guessed. */
function remember(rest: string): Intent | undefined {
  if (/^((以后|今后)?(别|不要再)|(no|never|don['’]?t|do not)\s)/i.test(rest)) {
    return { type: "amend", amendment: { remember: clip(rest, 200), section: "avoid" } };
  }
  const section = memorySections.find((name) => sectionNames[name].test(rest));
  const line = section && clip(rest.replace(sectionNames[section], "").replace(/^[\s:：,，]+/, ""), 200);
  return section && line ? { type: "amend", amendment: { remember: line, section } } : undefined;
}

/** In the order of the menu. Each has `command-<name>` in `locales/`, and `.usage` if it takes anything. */
const commands: Record<string, Parse> = {
  review: () => ({ type: "review" }),
  topics: (rest, moment) =>
    rest ? numbered((topic_id) => ({ type: "show-topic", topic_id }))(rest, moment) : { type: "list-topics" },
  approve: numbered((topic_id, take) => ({ type: "approve", topic_id, ...(take && { take }) })),
  reject: numbered(reject),
  draft: numbered((topic_id, text) => (text ? { type: "own-draft", topic_id, text } : undefined)),
  post: (text) => (text ? { type: "own-post", text } : undefined),
  publish: numbered(publish),
  edit: numbered((topic_id, words) => {
    const { platform, rest: text } = takePlatform(words);
    if (!platform) return undefined;
    return text ? { type: "edit-text", topic_id, platform, text } : { type: "ask-text", topic_id, platform };
  }),
  retry: numbered((topic_id, words) => {
    const { platform, rest } = takePlatform(words);
    return rest ? undefined : { type: "retry", topic_id, platform };
  }),
  withdraw: numbered((topic_id, words) => {
    const { platform, rest } = takePlatform(words);
    return platform && !rest ? { type: "withdraw", topic_id, platform } : undefined;
  }),
  also: setTarget(true),
  drop: setTarget(false),
  async pause(rest, { now, zone }) {
    const when = rest ? await readWhen(rest, now, zone) : undefined;
    // Whoever types /pause wants it now, even if the end that they named cannot be read.
    return { type: "pause", until: when?.at, unread: rest !== "" && !when };
  },
  resume: () => ({ type: "unpause" }),
  login(words) {
    const { platform, rest } = takePlatform(words);
    return rest ? undefined : { type: "login", platform };
  },
  check(rest, moment) {
    if (/^[#＃]?\s*[0-9０-９]{1,9}$/.test(rest)) {
      return numbered((topic_id) => ({ type: "check", topic_id }))(rest, moment);
    }
    const isAddress = /^https?:\/\/\S+$/i.test(rest) || /^.*\.(md|markdown|mdx|txt)["']?$/i.test(rest);
    return isAddress ? { type: "check", address: rest } : { type: "check", ...(rest && { text: rest }) };
  },
  status: () => ({ type: "status" }),
  why(rest, moment) {
    if (/^[#＃]?\s*[0-9０-９]{1,9}$/.test(rest)) {
      return numbered((topic_id) => ({ type: "why", topic_id }))(rest, moment);
    }
    return rest ? { type: "why-not", terms: [rest] } : undefined;
  },
  cancel: (rest, moment) =>
    rest
      ? numbered((topic_id, words) => (words ? undefined : { type: "cancel", topic_id }))(rest, moment)
      : { type: "cancel" },
  search: (rest) => (rest ? { type: "search", terms: [rest] } : undefined),
  cost: (rest) => (/^\d{0,3}$/.test(rest) ? { type: "cost", days: Number(rest) || 7 } : undefined),
  note: (text) =>
    text ? { type: "message", text, links: linksIn(text), literal: true, as_note: true } : undefined,
  set(rest) {
    const [, key, value] = /^([\w.]+)[\s:：=]+(.+)$/.exec(rest) ?? [];
    return key && value ? { type: "set", key: key.toLowerCase(), value } : undefined;
  },
  digest: () => ({ type: "digest" }),
  add: (address) =>
    address ? { type: "add-source", address: address.replace(/[。，；！]+$/, "") } : undefined,
  sources: () => ({ type: "list-sources" }),
  collect: () => ({ type: "collect" }),
  mute: setSource("paused"),
  unmute: setSource("active"),
  remove: setSource("removed"),
  memory: () => ({ type: "memory" }),
  remember,
  forget: (words) => (words ? { type: "offer-forget", words } : undefined),
  taste: () => ({ type: "show-taste" }),
  retro(rest) {
    const days = rest ? Number(rest.normalize("NFKC")) : 7;
    return Number.isInteger(days) && days > 0 && days <= LONGEST_LOOK_BACK
      ? { type: "retrospective", days }
      : undefined;
  },
  doctor: () => ({ type: "doctor" }),
  help: () => ({ type: "help" }),
};

export const commandNames = Object.keys(commands);

const chineseNames: Record<string, string> = {
  帮助: "help",
  状态: "status",
  选题: "topics",
  通过: "approve",
  否决: "reject",
  发布: "publish",
  撤下: "withdraw",
  暂停: "pause",
  恢复: "resume",
  搜索: "search",
  复盘: "retro",
};

/** Full-width letters and slashes count, as Chinese keyboards type them. */
const commandLine =
  /^\s*(?:[/／、](?=[a-zａ-ｚ_])|[/／](?=\p{sc=Han}{2,4}(?:[\s#＃\d０-９]|$)))([a-zａ-ｚ_]+(?![a-zａ-ｚ_/.])|\p{sc=Han}+)(?:@\w+)?\s*([\s\S]*)$/iu;

export function isCommand(line: string): boolean {
  return commandLine.test(line);
}

export function unclear(key: Key, values: Values = {}): Intent {
  return { type: "unclear", complaint: { key, values } };
}

export async function parseCommand(line: string, moment: Moment): Promise<Intent> {
  const [, typed = "", rest = ""] = commandLine.exec(line) ?? [];
  const name = (chineseNames[typed] ?? typed).normalize("NFKC").toLowerCase();
  if (name === "start") return { type: "start" };
  if (!commandNames.includes(name)) return unclear("unknown-command", { name });
  return (await commands[name]?.(rest.trim(), moment)) ?? unclear(`command-${name}.usage` as Key);
}

/** A short message may answer "when?". Reading a time takes a library, which the Router's pure turn cannot wait for. */
export async function timeIn(text: string, { now, zone }: Moment): Promise<Instant | undefined> {
  const when = text.length <= 30 && /[\d０-９点]/.test(text) ? await readWhen(text, now, zone) : undefined;
  return when?.hasHour ? when.at : undefined;
}

/** The web addresses written out in a text. One ends at a space or at Chinese punctuation. */
export function linksIn(text: string): string[] {
  const found = text.match(/https?:\/\/[^\s<>"，。；！？、（）【】《》“”]+/gi) ?? [];
  const trimmed = found.map((url) => url.replace(url.includes("(") ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, ""));
  return [...new Set(trimmed)].filter((url) => URL.canParse(url));
}
