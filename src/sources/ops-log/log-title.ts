const LEVEL = "trace|debug|info|notice|warn|warning|error|err|severe|fatal|crit|critical|panic|alert|emerg";
const CAPITAL_LEVEL = `${LEVEL.toUpperCase()}|DBG|INF|WRN|FTL|LOG`;

/** What loggers write before the message, in any order. */
const PREFIXES = [
  /^[\s:|,-]+/,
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

function withoutClosingFields(message: string): string {
  const words = message.match(/(?:"[^"]*"|\S)+/g) ?? [];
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
  const message = withoutClosingFields(stated ?? withoutPrefixes(line));
  if (!/\p{L}/u.test(message)) return line;
  // A name such as `db-1` or `iOS` keeps its spelling.
  return message.replace(/^[a-z](?=[a-z]*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
}
