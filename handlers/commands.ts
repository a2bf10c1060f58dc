import type { Intent } from "../src/domain/intent.js";
import type { Values } from "../src/domain/message.js";

/** Gives the intent, or nothing if the rest of the line does not fit. */
type Parse = (rest: string) => Intent | undefined;

/** For a command that takes a number, such as `12` or `＃１２`, and perhaps words after it. */
function numbered(make: (id: number, words: string) => Intent | undefined): Parse {
  return (rest) => {
    const [, digits, words = ""] =
      /^[#＃]?\s*([0-9０-９]{1,9})(?![0-9０-９])[\s,，:：]*([\s\S]*)$/.exec(rest) ?? [];
    return digits ? make(Number(digits.normalize("NFKC")), words) : undefined;
  };
}

const setSource = (state: "active" | "paused" | "removed"): Parse =>
  numbered((source_id, words) => (words ? undefined : { type: "set-source", source_id, state }));

/** In the order of the menu. Each has `command-<name>` in `locales/`, and `.usage` if it takes anything. */
const commands: Record<string, Parse> = {
  review: () => ({ type: "review" }),
  topics: (rest) =>
    rest ? numbered((topic_id) => ({ type: "show-topic", topic_id }))(rest) : { type: "list-topics" },
  approve: numbered((topic_id, take) => ({ type: "approve", topic_id, ...(take && { take }) })),
  reject: numbered((topic_id, reason) => ({ type: "reject", topic_id, ...(reason && { reason }) })),
  draft: numbered((topic_id, text) => (text ? { type: "own-draft", topic_id, text } : undefined)),
  post: (text) => (text ? { type: "own-post", text } : undefined),
  // Words after the number may be a condition that we do not understand, and publishing cannot be undone.
  publish: numbered((topic_id, words) => (words ? undefined : { type: "publish", topic_id })),
  status: () => ({ type: "status" }),
  digest: () => ({ type: "digest" }),
  add: (address) =>
    address ? { type: "add-source", address: address.replace(/[。，；！]+$/, "") } : undefined,
  sources: () => ({ type: "list-sources" }),
  collect: () => ({ type: "collect" }),
  mute: setSource("paused"),
  unmute: setSource("active"),
  remove: setSource("removed"),
  memory: () => ({ type: "memory" }),
  help: () => ({ type: "help" }),
};

export function unclear(key: string, values: Values = {}): Intent {
  return { type: "unclear", complaint: { key, values } };
}

export const commandNames = Object.keys(commands);

/** Undefined for a line that is no command. Full-width letters and slashes count, as Chinese keyboards type them. */
export function parseCommand(line: string): Intent | undefined {
  const [, typed, rest = ""] =
    /^\s*[/／、]([a-zａ-ｚ_]+)(?![a-zａ-ｚ_/.])(?:@\w+)?\s*([\s\S]*)$/i.exec(line) ?? [];
  if (!typed) return undefined;
  const name = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^start$/, "help");
  if (!commandNames.includes(name)) return unclear("unknown-command", { name });
  return commands[name]?.(rest.trim()) ?? unclear(`command-${name}.usage`);
}

/** The web addresses written out in a text. One ends at a space or at Chinese punctuation. */
export function linksIn(text: string): string[] {
  const found = text.match(/https?:\/\/[^\s<>"，。；！？、（）【】《》“”]+/gi) ?? [];
  const trimmed = found.map((url) => url.replace(url.includes("(") ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, ""));
  return [...new Set(trimmed)].filter((url) => URL.canParse(url));
}
