import { blanked, type Range, rangeOf } from "../../text/ranges.js";
import { type Evidence, type Fault, fail, warn } from "./fault.js";
import { numberOf } from "./numerals.js";

type Day = { year: number | null; month: number; day: number | null };
/** A date in a text. It is `ambiguous` if its day and month may be read either way round, as in 3/5/2024. */
export type WrittenDate = Range & Day & { words: string; ambiguous: boolean };

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MONTH =
  "(?<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)\\b";
/** The stop after "Jan." shortens a name. After "January", or after "6 Jan", it ends a sentence. */
const SHORTENED = "(?:(?<=\\b(?!May)[a-z]{3}|Sept)(?<!\\d [a-z]{3,4})\\.)?";
const DAY = "(?<day>[0-3]?\\d)(?:st|nd|rd|th)?\\b";
const YEAR = "(?<year>(?:1\\d|20)\\d\\d)(?!\\d)";
const HAN = "[一二三四五六七八九十]{1,3}|\\d{1,2}";
const HAN_YEAR = "(?<year>\\d{4}|[〇零一二三四五六七八九]{4}) ?年 ?";

/** The fuller forms come first, because a match is dropped where it overlaps an earlier one. */
const FORMS = [
  `(?<!\\d)${YEAR}[-/.](?<month>[01]?\\d)[-/.](?<day>[0-3]?\\d)(?!\\d)`,
  `\\b(?<month>[0-3]?\\d)(?<ambiguous>[-/.])${DAY}[-/.]${YEAR}`,
  `(?:${HAN_YEAR})?(?<month>${HAN}) ?月 ?(?<day>${HAN}) ?[日号]`,
  `${HAN_YEAR}(?<month>${HAN}) ?月`,
  `\\b${MONTH}${SHORTENED} ${DAY}(?![,.]\\d)(?:,? ${YEAR})?`,
  `\\b${DAY} (?:of )?${MONTH}(?:,? ${YEAR})?`,
  `\\b${MONTH}${SHORTENED},? (?:of )?${YEAR}`,
  "(?<!\\d)(?<month>\\d{1,2}) ?月",
  // 一月一次 is once a month.
  "(?<![一二三四五六七八九十同这每某])(?!一月[一内之])(?<month>十[一二]?|[一二三四五六七八九])月",
].map((form) => new RegExp(form, "gi"));
/** A month's name with no number. It needs its capital, and "May" at the start of a sentence is taken for the verb. */
const MONTH_ALONE = new RegExp(`\\b(?!(?<!\\w[ -])May)${MONTH}`, "g");

/** Notes write a day as 4/8, either way round. In a draft that is as likely a fraction. */
const SHORT_DATE = /(?<![\w/.])([0-3]?\d)[/／]([0-3]?\d)(?![\w/])/g;

export function datesIn(text: string): WrittenDate[] {
  const taken = new Uint8Array(text.length);
  return FORMS.flatMap((form) => [...text.matchAll(form)]).flatMap((match) => {
    const { start, end } = rangeOf(match);
    const { year, month = "", day, ambiguous } = match.groups ?? {};
    if (month === "may" || taken.subarray(start, end).includes(1)) return [];
    taken.fill(1, start, end);
    const parts = {
      year: year ? numberOf(year) : null,
      month: monthOf(month),
      day: day ? numberOf(day) : null,
    };
    return { start, end, words: match[0], ambiguous: ambiguous !== undefined, ...parts };
  });
}

function monthOf(words: string): number {
  const named = MONTHS.findIndex((name) => words.toLowerCase().startsWith(name.toLowerCase())) + 1;
  return named || numberOf(words);
}

/** The dates that a source gives. A month's name alone counts here, but not in a draft, where it may be a person's name. */
function daysOfSource(whole: string): Day[] {
  const dates = datesIn(whole);
  const names = blanked(whole, dates).match(MONTH_ALONE) ?? [];
  const months = names.map((name) => ({ year: null, month: monthOf(name), day: null }));
  const short = Array.from(blanked(whole, dates).matchAll(SHORT_DATE)).flatMap(([, first, second]) => [
    { year: null, month: Number(first), day: Number(second) },
    { year: null, month: Number(second), day: Number(first) },
  ]);
  return [...dates.flatMap(readingsOf), ...months, ...short.filter(({ month }) => month <= MONTHS.length)];
}

function readingsOf(date: WrittenDate): Day[] {
  return date.ambiguous ? [date, { year: date.year, month: date.day ?? 0, day: date.month }] : [date];
}

export function dateFaults(dates: readonly WrittenDate[], evidence: readonly Evidence[]): Fault[] {
  if (dates.length === 0) return [];
  const known = evidence.flatMap(({ whole }) => daysOfSource(whole));
  const says = (pattern: string) => evidence.some(({ whole }) => new RegExp(pattern).test(whole));
  return dates.flatMap((date) => {
    const { year, day, start } = date;
    const values = { date: date.words };
    const sameDay = known.filter((other) =>
      readingsOf(date).some(
        (read) => read.month === other.month && (read.day === null || read.day === other.day),
      ),
    );
    if (sameDay.some((other) => year === null || other.year === year)) return [];
    if (sameDay.some((other) => other.year === null)) {
      return says(`${year}`) ? [] : warn("date-completed", start, values);
    }
    // News gives a day alone, and leaves the rest to be understood.
    const part = `(?<![\\d月] ?)${day}日|\\bthe ${day}(?:st|nd|rd|th)`;
    return day !== null && sameDay.length === 0 && says(part)
      ? warn("date-completed", start, values)
      : fail("date-not-found", start, values);
  });
}
