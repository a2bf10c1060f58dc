import { languageOf } from "../../text/language.js";
import { bareWords } from "../../text/passage.js";
import { wordsOf } from "../../text/words.js";
import { type Evidence, type Fault, fail, sentencesOf } from "./fault.js";

type Name = { start: number; words: string };

/** Capitalised, and yet the name of nobody that a text could have made up. */
const EVERYDAY = new Set(
  wordsOf(`Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August
    September October November December Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Christmas Easter English
    Chinese Internet Web Earth God Mr Mrs Ms Dr Prof St OK Okay Agent Prompt Token Skill Bug Markdown Demo App Issue Review
    Log Cron Shell Git Unix Wi Fi Bluetooth Email Plan Step Part Day Week Rule Table Figure Section Version Option Yes
    AI API LLM CPU GPU RAM SSD SQL JSON YAML HTML CSS HTTP HTTPS URL PDF CSV CEO CTO CFO CI PR UI UX ID IT OS PC TV FAQ
    SaaS KPI ROI SDK CLI IDE DNS TLS SSH VPN USB GPS QA HR AM PM UTC GB MB KB TB TODO README POST GET`),
);

/** A text may use any of a group where a source uses one. */
const SYNONYMS = [
  /\b(?:U\.?S\.?A?|United States|America(?:ns?)?|Washington)\b/,
  /\b(?:U\.?K|United Kingdom|Britain|British)\b/,
];

const CAPITALISED = /(?<![\p{sc=Latin}\d_#@/.<-])\p{Lu}[\p{sc=Latin}\d]+(?![\p{sc=Latin}\d<(_])/gu;
const OPENING = /(?:^|[:：;|—–(（"“‘'[]|\s-)[\s\d#>*_)./+-]*$/;
const AFTER_INITIAL = /\b(?:Mrs?|Ms|Dr|Prof)\.\s*$/;
const SPEAKS =
  /^(?: (?:said|says|wrote|writes|announced|reported|researchers|University)\b|['’]s (?:study|report|CEO))/;
const ANYBODY = /(?:s|ice|one|body|ment|ity|ty|ple|ff|ch|or|er|ch|ing|ion|ce|ry)$/;

const SURNAME =
  "[王李张刘陈杨黄赵吴周徐孙朱胡郭林罗郑梁谢宋唐韩冯邓曹彭肖田董袁潘蒋蔡杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾韦邹孟熊秦邱尹薛]";
const NO_NAME =
  "这那哪一某该每各家所个位名我你他她它们的了在是和与有对给把被从到跟让问说上下中里大老小读念考去来据也都就还又再";
const NAME_PART = `(?![${NO_NAME}])\\p{sc=Han}`;
const FIRMS =
  "谷歌 微软 腾讯 阿里巴巴 百度 华为 字节跳动 亚马逊 英伟达 英特尔 特斯拉 美团 京东 网易 麦肯锡 高盛 斯坦福 哈佛 麻省理工 剑桥 牛津 清华 中科院";
const CHINESE_NAME = new RegExp(
  [
    `(?:${NAME_PART}){2}(?<!顶尖|知名|著名|重点|普通|许多|很多|不少|国内|国外|海外|独立)(?=大学(?!生)|研究院|研究所)`,
    `${SURNAME}(?:${NAME_PART}){0,2}(?=教授|博士|先生|女士|院士)`,
    `(?<=^|[，。；！？\\n]|教授|专家|学者|作者|创始人|工程师|研究员|分析师)(?!周[一二三四五六日末报]|程序|范围|陆续)${SURNAME}(?:${NAME_PART}){1,2}(?=表示|指出|认为|写道|声称|说[：:，“])`,
    "\\p{sc=Han}{2}·\\p{sc=Han}{2}",
    "(?<=《)[^《》\\n]{2,40}(?=》)",
    FIRMS.replaceAll(" ", "|"),
  ].join("|"),
  "gu",
);

/** In a headline every word may have a capital. */
function isHeadline(sentence: string): boolean {
  const words = sentence.match(/\b[A-Za-z]{4,}/g) ?? [];
  const capitalised = words.filter((word) => /^[A-Z]/.test(word));
  return languageOf(sentence) === "en" && !/[.!?]$/.test(sentence) && capitalised.length > 0.7 * words.length;
}

/** Any word has a capital where a sentence opens, so there a name must show itself in another way. */
function isNameAt(sentence: string, { 0: word, index }: RegExpExecArray, followsTitle: boolean): boolean {
  if (/\p{Ll}\p{Lu}/u.test(word) || followsTitle) return true;
  if (!OPENING.test(sentence.slice(Math.max(0, index - 20), index))) return true;
  return SPEAKS.test(sentence.slice(index + word.length)) && !ANYBODY.test(word);
}

function latinNamesIn(text: string): Name[] {
  return sentencesOf(text)
    .filter(([sentence]) => !isHeadline(sentence.trim()))
    .flatMap(({ 0: sentence, index }) =>
      [...sentence.matchAll(CAPITALISED)]
        .map((match) => ({ match, start: index + match.index }))
        .filter(({ match, start }) =>
          isNameAt(sentence, match, AFTER_INITIAL.test(text.slice(Math.max(0, start - 8), start))),
        )
        .map(({ match: [words], start }) => ({ start, words })),
    );
}

/** A name as its sources have it, in the plural, as an adjective, or by its initials. */
function isAmong(name: string, words: ReadonlySet<string>, bare: string, initials: string): boolean {
  const [stem] = wordsOf(name);
  if (!stem || EVERYDAY.has(stem) || words.has(stem)) return true;
  if (/^[A-Z]{2,5}s?$/.test(name)) return initials.includes(name.replace(/s$/, ""));
  const root = bareWords(name).replace(/(?<=.{4})(?:ians?|ans?|ese|ish|n|s)$/, "");
  return root.length > 3 && bare.includes(root);
}

/**
 * `text` has its links and code blanked. A name changes its spelling with its language, so where a source is in
 * another one than the text, the model's check decides.
 */
export function nameFaults(text: string, evidence: readonly Evidence[]): Fault[] {
  const language = languageOf(text);
  if (evidence.some(({ id, whole }) => id !== "" && languageOf(whole) !== language)) return [];
  const latin = latinNamesIn(text);
  const chinese = Array.from(text.matchAll(CHINESE_NAME), ({ 0: words, index }) => ({ start: index, words }));
  if (latin.length + chinese.length === 0) return [];

  const all = evidence.map(({ whole, byline, url }) => `${whole}\n${byline}\n${url ?? ""}`).join("\n");
  const [words, bare] = [new Set(wordsOf(all)), bareWords(all)];
  const initials = all.replace(/[^A-Z]/g, "");
  const unknown = [
    ...latin
      .filter((name) => !isAmong(name.words, words, bare, initials))
      .filter((name) => !SYNONYMS.some((group) => group.test(name.words) && group.test(all))),
    ...chinese.filter((name) => !bare.includes(bareWords(name.words))),
  ];
  return unknown.map(({ start, words: name }) => fail("name-not-found", start, { name }));
}
