import { DateTime, FixedOffsetZone, Info, type Zone } from "luxon";
import type { Instant } from "../domain/time.js";

const LONGEST_DATE = 80;
const MONTHS = Info.months("short", { locale: "en-US" }).map((month) => month.toLowerCase());

/** Hours from UTC. The American names are those of RFC 822, which RSS follows. */
const ZONE_NAMES: Record<string, number> = {
  ...{ z: 0, ut: 0, utc: 0, gmt: 0, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3 },
  ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
  ...{ hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
};

const CLOCK =
  /(?<before>上午|下午)? ?(?<hour>\d\d?):(?<minute>\d\d)(:(?<second>\d\d)(\.\d+)?)?( ?(?<after>[ap]m)\b)?/;
const ZONE = /^ ?(?:(?:gmt|utc)? ?(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?|(?<name>[a-z]+))/;
const YEAR_LAST = /(?<![\d:./-])(\d\d?)[./-] ?(\d\d?)[./-] ?\d{4}/;
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周)./;

/** Which of day and month comes first in a date such as 01/02/2024. */
type Order = "day-first" | "month-first";

/**
 * A date as feeds and exports spell it, or as seconds or milliseconds since 1970. One without a zone is in
 * `timezone`. One that is unreadable or ambiguous, such as 01/02/2024 with no `order`, is null.
 */
export function readDate(
  written: string | number | null | undefined,
  timezone: string,
  order?: Order,
): Instant | null {
  const text = String(written ?? "").trim();
  if (text === "" || text.length > LONGEST_DATE) return null;
  const date = fromEpoch(text) ?? fromIso(text, timezone) ?? fromWords(text, timezone, order);
  // Year 1 and the first instant of 1970 are what programs write when they have no date.
  if (!date?.isValid || date.toMillis() <= 0 || date.toUTC().year > 9999) return null;
  return date.toJSDate().toISOString();
}

/** A reader for the dates of one file, where 27.12.2026 shows how 03.12.2026 is meant. */
export function dateReader(all: readonly (string | undefined)[], timezone: string) {
  const orders = new Set(all.map((written) => orderOf(written ?? "")).filter(Boolean));
  const [order] = orders.size === 1 ? orders : [];
  return (written: string | undefined) => readDate(written, timezone, order);
}

function orderOf(written: string): Order | undefined {
  const text = written.slice(0, LONGEST_DATE).normalize("NFKC");
  const [, first, second] = YEAR_LAST.exec(text) ?? [];
  if (Number(first) > 12) return "day-first";
  return Number(second) > 12 ? "month-first" : undefined;
}

function fromEpoch(text: string): DateTime | undefined {
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return DateTime.fromSeconds(Number(text));
  return /^\d{12,13}$/.test(text) ? DateTime.fromMillis(Number(text)) : undefined;
}

function fromIso(text: string, zone: string): DateTime | undefined {
  // ISO 8601 also allows a time alone, which would be read as today.
  if (!/^\d{4}-?\d\d-?\d\d(T|$)/.test(text)) return undefined;
  const date = DateTime.fromISO(text, { zone });
  return date.isValid ? date : undefined;
}

function fromWords(written: string, timezone: string, order?: Order): DateTime | undefined {
  const text = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/\s+/g, " ");
  const clock = CLOCK.exec(text);
  const rest = clock ? text.slice(clock.index + clock[0].length) : "";
  const day = readDay(`${text.slice(0, clock?.index)} ${rest.replace(ZONE, "")}`, order);
  const zone = readZone(rest, timezone);
  return day && zone ? DateTime.fromObject({ ...day, ...readClock(clock?.groups) }, { zone }) : undefined;
}

function readDay(text: string, order?: Order): { year: number; month: number; day: number } | undefined {
  const words = text.replace(WEEKDAY, "").match(/[a-z]+/g) ?? [];
  const named = words.map((word) => MONTHS.indexOf(word.slice(0, 3)) + 1).find((month) => month > 0);
  const [first, second, third] = (text.match(/\d+/g) ?? []).map(Number);
  if (first === undefined || second === undefined) return undefined;
  if (named) {
    if (first > 31) return { year: first, month: named, day: second };
    return { year: fullYear(second), month: named, day: first };
  }
  if (third === undefined) return undefined;
  if (first > 999) return { year: first, month: second, day: third };
  // In 26/12/03 the year could be at either end, unless the rest of the file shows the order.
  const year = order ? fullYear(third) : third;
  if (first > 12 || first === second) return { year, month: second, day: first };
  if (second > 12 || order === "month-first") return { year, month: first, day: second };
  return order === "day-first" ? { year, month: second, day: first } : undefined;
}

function fullYear(year: number): number {
  return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
}

function readClock({ hour = "0", minute = "0", second = "0", before, after }: Record<string, string> = {}) {
  const half = before ?? after;
  const afternoon = half === "pm" || half === "下午" ? 12 : 0;
  return {
    hour: half ? (Number(hour) % 12) + afternoon : Number(hour),
    minute: Number(minute),
    second: Number(second),
  };
}

function readZone(afterClock: string, timezone: string): Zone | string | undefined {
  const { sign, hours, minutes = "0", name } = ZONE.exec(afterClock)?.groups ?? {};
  if (sign) return FixedOffsetZone.instance((Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1));
  if (!name) return timezone;
  const offset = ZONE_NAMES[name];
  return typeof offset === "number" ? FixedOffsetZone.instance(offset * 60) : undefined;
}
