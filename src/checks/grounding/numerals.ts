const ENGLISH_ONES =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const CHINESE_DIGITS = [..."零一二三四五六七八九"];

const DIGITS = new Map<string, number>([
  ...ENGLISH_ONES.map((word, at) => [word, at] as const),
  ...ENGLISH_TENS.map((word, at) => [word, 20 + 10 * at] as const),
  ...CHINESE_DIGITS.map((word, at) => [word, at] as const),
  ...Object.entries({ a: 1, 两: 2, 〇: 0 }),
]);
const SCALES = new Map(
  Object.entries({
    ...{ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
    ...{ k: 1e3, w: 1e4, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, t: 1e12 },
    ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 },
  }),
);

const WORD = `(?:${[...ENGLISH_ONES, ...ENGLISH_TENS].join("|")})\\b`;
const SCALE = "(?:dozen|hundred|thousand|million|billion|trillion)\\b";
const UNDER_HUNDRED = `(?:(?:${ENGLISH_TENS.join("|")})[ -](?=${WORD}))?${WORD}`;
const ARABIC = "\\d{1,20}(?:,\\d{3}(?!\\d)){0,6}(?:\\.\\d{1,20})?";
const HAN = "[零〇一二两三四五六七八九十百千万亿]";
/** 多, 余 and 来 stand inside a number: 一百二十多万 is 120万 and some. */
const MAGNITUDE = "[多余来]?[百千万亿]{1,2}(?![分米克瓦卡])";

/** One number in any of its spellings, as the source of a pattern that ignores case. */
export const NUMERAL = [
  `${ARABIC}(?:(?: ?(?:${MAGNITUDE}){1,2}(?:\\d{1,4}(?![\\d.%年月])[百千万]?)?)|[ -]?${SCALE}|(?:[kwmbt]|[mb]n)\\b)?`,
  `\\b(?:a(?= ${SCALE})|${UNDER_HUNDRED})(?:[ -]${SCALE}(?: (?:and )?${UNDER_HUNDRED})?){0,4}`,
  // In 九千六一个, the 一 belongs to what follows.
  `(?:(?!(?<=[百千万][一二三四五六七八九])一)${HAN}){1,16}(?:(?<=[十百千万])${MAGNITUDE})?(?:点[零一二三四五六七八九]{1,4}[万亿]?)?`,
].join("|");

export function numberOf(numeral: string): number {
  const plain = numeral
    .toLowerCase()
    .replaceAll(",", "")
    .replace(/[零〇一二三四五六七八九]{3,}|[零一二三四五六七八九]点[零一二三四五六七八九]+/g, (spelt) =>
      [...spelt].map((character) => DIGITS.get(character) ?? ".").join(""),
    );
  const parts: number[] = [];
  let pending = 0;
  for (const token of plain.match(/[\d.]+|[a-z]+|\S/g) ?? []) {
    const scale = SCALES.get(token);
    if (!scale) {
      pending += DIGITS.get(token) ?? (Number(token) || 0);
      continue;
    }
    // A scale multiplies all the smaller parts before it: 三千五百万, two hundred thousand.
    while ((parts.at(-1) ?? scale) < scale) pending += parts.pop() ?? 0;
    parts.push((pending || 1) * scale);
    pending = 0;
  }
  // 一万二 is short for 一万二千.
  const shortened = SCALES.get(plain.match(/([百千万亿])[1-9一二三四五六七八九]$/)?.[1] ?? "") ?? 10;
  return Number(parts.reduce((sum, part) => sum + part, (pending * shortened) / 10).toPrecision(15));
}
