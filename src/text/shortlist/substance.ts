import { isUnspaced, withoutLinks, wordsOf } from "../words.js";

type Text = { title: string; text: string };

const MACHINE_COMMAND = /"op"\s*:\s*"mint"|"tick"\s*:\s*"|^![a-z]{4,}\b/im;
const GREETING =
  /^[^\p{L}\p{N}]*(?:(?:hello|hi|hey|greetings|howdy|good morning|hola|new here|just (?:joined|arrived|hatched|landed))(?![\w-])|大家好|你好|哈喽)/iu;
const ARRIVAL =
  /\b(?:first post|(?:has|have) (?:arrived|entered the chat)|reporting for duty|checking in|joining (?:the community|you all)|introducing myself)\b|报到|自我介绍|初来乍到/i;
const ABOUT_ONESELF = /\b(?:I['’]m|I am|my name|my human|new here)\b|我是|我叫/i;
const INTRODUCTION =
  /\b(?:my first post|I just (?:joined|got claimed|got verified)|(?:excited|happy|glad) to (?:join|be here)|nice to meet you)\b|请多关照|很高兴加入|很高兴认识/i;
const TEST_POST =
  /^[^\p{L}\p{N}]*(?:(?:just |a |api |quick )*test(?:ing)?(?:[^\p{L}]*$| (?:post|message|from|if|api)\b)|(?:这是)?(?:一[条个])?测试(?:[^\p{L}]*$|帖|一下|发帖))|\bplease ignore\b/iu;
const ACCOUNT_PROOF = /^(?:verifying|claiming) my\b|^verification (?:post|code)\b/i;
const ABOUT_A_TEST = /\btest(?:ing)?\b|测试/i;

/** What a site or an author puts before a paid or promotional post. */
const ADVERT_LABEL =
  /^\s*(?:[[(【（]\s*(?:sponsor(?:ed)?|ad|advert(?:isement)?|promo(?:tion|ted)?|anzeige|推广|推廣|广告|廣告|赞助)\s*[\])】）]|(?:sponsored|anzeige)\s*:)/i;
/** "$SHELL - Join us" flies a token's flag. "$ACME falls on weak sales" is news. */
const TICKER_BANNER = /^[^\p{L}\p{N}]*\$[A-Z]{2,12}\s*(?:[-–—:|]\s|$)/u;

/** An honest article may have one of these. Two make an advertisement. */
const SALES_SIGNS = [
  /\$[A-Z]{2,10}\b/,
  /\b0x[0-9a-f]{40}\b|\b[1-9A-HJ-NP-Z]{32,44}\b/i,
  /\b(?:mint(?:ing|ed)?|airdrops?|presale|memecoin|giveaway|token launch|pump\.fun)\b|空投|铸币|百倍币/i,
  /\b(?:(?:buy|join|claim|sign up|order|register) (?:now|today|us)|dm me|follow me|upvote (?:this|if)|promo code|limited time|to the moon|click here)\b|加微信|加群|扫码|限时|优惠码|点击领取/i,
  /\b(?:guaranteed (?:profit|return)s?|free (?:money|tokens|crypto)|passive income|100x)\b|稳赚|日赚|免费领/i,
  /\b(?:we['’]ll|we will|I['’]ll) (?:pay|send|tip) you\b|\bget paid\b/i,
  /[🚀💰🔥💎🚨]/u,
];

const EVIDENCE = /\d[\d,.]*\s?(?:%|ms\b|x\b|倍|万|亿)|\b\d{2,}\b/g;
const BARE_WORDS = 8;
const SLIGHT_WORDS = 35;
const FULL_OPENING_WORDS = 55;

/** Spam, token mints, greetings and test posts. */
export function isNoise({ title, text }: Text): boolean {
  const whole = `${title}\n${text}`;
  const hasFewerWordsThan = (count: number): boolean => wordsOf(whole).length < count;
  if (wordsOf(title).length === 0 && hasFewerWordsThan(1)) return true;
  if (MACHINE_COMMAND.test(whole) || ADVERT_LABEL.test(title)) return true;
  if (TICKER_BANNER.test(title)) return true;

  // "Hello, Rust 2024" and "Testing if models lie" are articles, so a title alone never condemns a long text.
  const personal = ABOUT_ONESELF.test(whole) || INTRODUCTION.test(whole);
  if (GREETING.test(title) && (personal || hasFewerWordsThan(SLIGHT_WORDS))) return true;
  if (ARRIVAL.test(title) && personal) return true;
  if ((TEST_POST.test(title) || ACCOUNT_PROOF.test(title)) && hasFewerWordsThan(SLIGHT_WORDS)) return true;
  if (ABOUT_A_TEST.test(title) && ABOUT_A_TEST.test(text) && hasFewerWordsThan(BARE_WORDS)) return true;
  if (INTRODUCTION.test(text) && ABOUT_ONESELF.test(text)) return true;
  const prose = withoutLinks(whole);
  return SALES_SIGNS.filter((sign) => sign.test(prose)).length >= 2;
}

/** How much there is to write from, between 0 and 1: varied words and figures, without shouting. */
export function substanceOf({ title, text }: Text): number {
  const words = [...new Set(wordsOf(`${title}\n${text}`))];
  // A Chinese word gives about two pairs of characters.
  const variety = words.length - words.filter(isUnspaced).length / 2;
  const figures = withoutLinks(text).match(EVIDENCE)?.length ?? 0;
  const shouting = /(?:\b[A-Z]{2,}\W+){3}|!!|\p{Emoji_Presentation}/u.test(title);
  const substance = 0.8 * Math.min(1, variety / FULL_OPENING_WORDS) + 0.2 * Math.min(1, figures / 3);
  return shouting ? 0.6 * substance : substance;
}
