export const HIDDEN = "[secret]";

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----BEGIN)[\s\S]){0,20000}?-----END [A-Z ]{0,40}-----|(?:(?:\s|\\[rn]){1,20}[A-Za-z\d+/=]{16,}){0,200})/g;

const PASSWORD = "(?:pass(?:word|wd|phrase)|(?<![a-z])pwd|[_-]pass|密码|口令)";
const KEY = "(?:api|access|secret|private|signing|auth|encryption|master|license)[_ -]?key(?:_base)?";
const NAME = `(?:${PASSWORD}|${KEY}|secret|token|credentials?|session[_-]?id|密钥|令牌)`;
const VARIABLE = String.raw`(?:_KEY|_SALT|SECRET|PASSWORD)(?:_[A-Z\d]{1,20}){0,3}`;
/** Not a pass over a draft, nor a count of tests. */
const BARE_PASS = String.raw`\bpass(?<!(?:first|second|third|next|last|final) pass)(?![:=] ?\d{1,3}\b)`;

const GAP = String.raw`[ \t]{0,8}`;
const CLOSING = String.raw`(?:\\?["']|\*\*)?`;
const IS = `${CLOSING}${GAP}(?:=>|[:=：])${GAP}`;
const IS_IN_WORDS = `(?:(?: (?:for|of|to|on)(?: [!-~]{1,40}){1,3}?)? (?:is|was)(?: now| still)?|(?: changed| set| reset)? to|${GAP}(?:就?是|(?:改|修改|设|设置|重置)?[为成]))`;
const QUOTED = String.raw`\\"[^"\n]{1,2000}"|"(?:[^"\\\n]|\\.){1,2000}"|'[^'\n]{1,2000}'`;
const VALUE = String.raw`(?:${QUOTED}|[^\s，。；&][^\s，。；]*)`;
/** Up to the end of the clause, or the next pair. */
const MORE_WORDS = String.raw`(?:(?<![,;.]) (?![\w-]{1,40}[:=])[A-Za-z\d][!-~]*){0,24}`;
/** In a sentence, only a digit or a symbol tells a password from "wrong". */
const UNLIKE_A_WORD = String.raw`(?!\d{1,6}[ -](?:bit|byte|char|second))(?=[!-~]{0,60}(?:[\d@#$%^&+=_]|[!?*]\w))[!-~]{4,}`;
const SAME_COMMAND = String.raw`\b[^\n|;]{0,300}? `;

const pattern = (kept: string, secret: string, flags = "gi") => new RegExp(`(${kept})(?:${secret})`, flags);

/** In each, the first group stays and the rest of the match is the secret. Every search ahead is bounded. */
const LABELLED = [
  pattern(`authorization${IS}`, String.raw`${QUOTED}|(?:bearer|basic|token) +[!-~]+|[^\n]+`),
  pattern(`cookie${IS}`, String.raw`${QUOTED}|[^\n]+`),
  /(\b(?:SUBP?|SCF|SESSDATA)=)[\w%.*+/=-]{8,}/g,
  /(\bbearer +)(?=[\w.~+/-]{0,200}[\d_]|[\w.~+/-]{20})[\w.~+/=-]{6,}/gi,

  // YAML: a block, a value on the next line, and a variable given as a name and a value.
  pattern(String.raw`${NAME}${IS}[|>][+-]?\r?\n([ \t]{1,40})`, String.raw`.+(?:\r?\n\2.+){0,100}`),
  pattern(String.raw`${NAME}${IS}\r?\n[ \t]{1,40}`, String.raw`(?![\w-]{1,60}:\s)\S.*`),
  pattern(String.raw`${NAME}${IS}\r?\n`, `${UNLIKE_A_WORD}$`, "gim"),
  pattern(String.raw`(?:${NAME}|_key)["']?\r?\n[ \t]{1,40}value${IS}`, VALUE),

  pattern(`${PASSWORD}${CLOSING}${GAP}(?:[:：]| =)${GAP}`, `${QUOTED}|(?!>)${VALUE}${MORE_WORDS}`),
  pattern(`(?:${NAME}|${BARE_PASS})${IS}`, VALUE),
  pattern(`${VARIABLE}${IS}`, VALUE, "g"),
  pattern(`${NAME}${IS_IN_WORDS}[:：]?${GAP}[“「]?`, `${QUOTED}|${UNLIKE_A_WORD}`),
  pattern(
    String.raw`\|[^|\n]{0,30}(?:${NAME}|_key)${CLOSING} {0,40}\| {0,40}`,
    String.raw`[^|\s][^|\n]{0,200}?(?= {0,40}\|)`,
  ),

  /(--(?:password|token|secret|api-key) +)[^\s-]\S*/gi,
  pattern(String.raw`\b(?:mysql|mariadb)[a-z]{0,10}${SAME_COMMAND}-p`, VALUE, "g"),
  pattern(String.raw`\b(?:sshpass -p ?|redis-cli${SAME_COMMAND}-a )`, VALUE, "g"),
  pattern(
    String.raw`\bcurl\b[^|]{0,500}?\s(?:-[a-zA-Z]{0,5}u ?|--user[ =])["']?[^\s:]{0,100}:`,
    String.raw`[^\s"']+`,
    "g",
  ),

  /([?&](?:key|sig|signature|auth|x-amz-signature)=)[^\s&"']+/gi,
  /(:\/\/:)[^\s/@]{1,200}(?=@)/g,
  /(^|[^\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // A line of a private key whose header fell into an earlier reading.
  /(^|\s)(?=\S{0,76}[A-Z])(?=\S{0,76}[a-z])(?=\S{0,76}\d)[A-Za-z\d+/]{64,76}$/gm,
];

export function withoutPrivateKeys(text: string): string {
  return text.replace(PRIVATE_KEY, HIDDEN);
}

/** Hides what the words around it mark as secret. For records of work, not for articles, which show examples. */
export function hideLabelled(text: string): string {
  return LABELLED.reduce((rest, secret) => rest.replace(secret, `$1${HIDDEN}`), withoutPrivateKeys(text));
}
