import { spacedParts } from "../../text/words.js";

const LEVEL = "trace|debug|info|notice|warn|warning|error|err|severe|fatal|crit|critical|panic|alert|emerg";
const CAPITAL_LEVEL = `${LEVEL.toUpperCase()}|DBG|INF|WRN|FTL|LOG`;
/** PostgreSQL's levels. Some are ordinary words, so they count only with their colon. */
const POSTGRES_LEVEL = `(?:${CAPITAL_LEVEL}|DEBUG[1-5]|DETAIL|HINT|STATEMENT|CONTEXT|QUERY|LOCATION):`;
const ZONE = "UTC|GMT|[ECMP][SD]T|A[ECWK][SD]T|NZ[SD]T|[CEW]ES?T|[BHIJK]ST|HKT|SGT|MSK|WIB|SAST";
const OFFSET = String.raw`[+-]?\d\d(?::?\d\d)?`;

/**
 * What stands between the time and the level in a database's log. A zone or a number is known only by what follows it,
 * since a message may open with "API" or "12" too.
 */
const OPENINGS = [
  // PostgreSQL: zone, process, and perhaps `user@db`. A western offset has lost its sign by now.
  new RegExp(
    String.raw`^(?:(?:[A-Z]{2,5}|${OFFSET}) )?\[\d+(?:-\d+)?\]:? (?:\[\d+-\d+\] )?(?:\S*[@=]\S* ){0,4}${POSTGRES_LEVEL}(?: +(?=\d|P0|XX)[\dA-Z]{5}:)?`,
  ),
  new RegExp(String.raw`^(?:${ZONE}|\+\d\d(?::?\d\d)?):? (?=\[|${POSTGRES_LEVEL}|(?:${CAPITAL_LEVEL}) )`),
  // MySQL's thread.
  new RegExp(String.raw`^\d+ (?=\[(?:${LEVEL}|note|system)\])`, "i"),
];

/** What loggers write before the message, in any order. */
const PREFIXES = [
  /^[\s:|,-]+/,
  new RegExp(`^${POSTGRES_LEVEL}(?= )`),
  // A level in small letters may be the message's own first word, as in "error reading the file".
  new RegExp(`^(?:${CAPITAL_LEVEL})(?::[\\w.]+:|(?![\\w-]))`),
  new RegExp(`^(?:${LEVEL}|调试|信息|警告|错误|严重) ?[:：|]`, "i"),
  /^(?:\[[^\]]{0,80}\]|【[^】]{0,20}】|\(\d+\):)/,
  // Syslog's host and program, Spring's and nginx's process, and the opening of Kubernetes' lines.
  /^(?:[\w.-]+ )?[\w./-]+\[\d+\]:|^[\w.-]+ kernel:/,
  /^\d+ ---|^\d+#\d+:(?: \*\d+)?/,
  /^[IWEF]\d{4} [\d:. ]+\S+\]/,
  // A logger's name before its level, or one with dots in it.
  new RegExp(`^[\\w.]+(?: - | \\| |\\.)(?=(?:${CAPITAL_LEVEL})\\b)`),
  /^[a-z_]\w*(?:\.[\w$]+)+(?::[\w<>]+:\d+)?(?: +[-:|] )/,
  /^(?:[a-z]\w*\.){2,}(?=[A-Z]\w*(?:Exception|Error)\b)/,
];

const STATED_MESSAGE = /(?:^|\s)(?:msg|message)=(?:"((?:[^"\\]|\\.)+)"|([^\s"]+))/;
const FIELD = /^[\w.]+=/;
/** These fields say how it ended, and often are all that tells two entries apart. */
const OUTCOME = /^(?:status|code|exit|rc|err|error|reason)=/i;

function withoutPrefixes(line: string): string {
  const shorter = PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), line);
  return shorter === line ? line : withoutPrefixes(shorter);
}

function withoutOpening(line: string): string {
  const opening = OPENINGS.find((pattern) => pattern.test(line));
  return opening ? line.replace(opening, "") : line;
}

function withoutClosingFields(message: string): string {
  const words = spacedParts(message);
  const end = words.findLastIndex((word) => !FIELD.test(word)) + 1;
  if (end === 0) return message;
  const outcomes = words.slice(end).filter((field) => OUTCOME.test(field));
  return [...words.slice(0, end), ...outcomes].join(" ").replace(/[,;:]$/, "");
}

/**
 * A log entry's first line as a title: its message, without level, logger and closing fields. Secrets must be hidden
 * first, since the words that give one away may be among those that go.
 */
export function titleOfEntry(line: string): string {
  const [, quoted, bare] = STATED_MESSAGE.exec(line) ?? [];
  const isAllFields = FIELD.test(line);
  const stated = isAllFields ? (quoted?.replaceAll('\\"', '"') ?? bare) : undefined;
  const message = withoutClosingFields(stated ?? withoutPrefixes(withoutOpening(line)));
  if (!/\p{L}/u.test(message)) return line;
  // A name such as `db-1` or `iOS` keeps its spelling.
  return message.replace(/^[a-z](?=[a-z]*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
}
