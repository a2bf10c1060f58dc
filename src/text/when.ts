import { DateTime } from "luxon";
import { after, DAY, type Instant } from "../domain/time.js";

const numerals: Record<string, number> = {
  两: 2,
  二: 2,
  三: 3,
  四: 4,
  五: 5,
  六: 6,
  七: 7,
  八: 8,
  九: 9,
  十: 10,
};

/** A day with no hour stands for its start. */
export type When = { at: Instant; hasHour: boolean };

/**
 * A time as people type it, in Chinese or English: `21:00`, `tomorrow 9am`, `明早九点`, `2h`. All of the text
 * must be part of it. Dates such as 01/02 are refused, since they mean different days to different people.
 */
export async function readWhen(typed: string, now: Instant, zone: string): Promise<When | undefined> {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/^(at|until|till|到)\s*/i, "");
  const [, count, unit = ""] =
    /^(\d{1,4}|[一两二三四五六七八九十]|a|one)\s*个?(天|d|days?|周|星期|w|weeks?)后?$/i.exec(text) ?? [];
  if (count) {
    const days =
      (/\d/.test(count) ? Number(count) : (numerals[count] ?? 1)) * (/^[周星w]/i.test(unit) ? 7 : 1);
    return { at: after(now, days * DAY), hasHour: true };
  }
  if (/(?<![\d/])\d{1,2}\/\d/.test(text) && !/\d{4}\//.test(text)) return undefined;
  const parsers = await Promise.all([import("chrono-node/zh"), import("chrono-node/en")]);

  // chrono's Chinese rules count in the machine's zone, so it is given the owner's wall clock as if it were that.
  const wallClock = DateTime.fromISO(now, { zone }).setZone("system", { keepLocalTime: true }).toJSDate();
  const results = parsers.flatMap(({ casual }) => casual.parse(text, wallClock, { forwardDate: true }));
  const start = results.find((result) => result.text.trim() === text && !result.end)?.start;
  if (!start || /\b(utc|gmt|[a-z]{1,2}[sd]t)\b|[+-]\d\d:\d\d$|z$/i.test(text)) return undefined;
  const read = DateTime.fromJSDate(start.date()).setZone(zone, { keepLocalTime: true });
  if (!read.isValid) return undefined;
  const hasHour = start.isCertain("hour");
  // chrono takes twelve at night for noon.
  const isMidnight = /[晚夜]/.test(text) && read.hour === 12;
  // 两点 is two in the afternoon to most people, and two at night to chrono. A post must not go out on a guess.
  if (text.includes("点") && read.hour >= 1 && read.hour <= 6 && !/[凌早晨夜]|上午/.test(text)) {
    return undefined;
  }
  // 今晚1点 is after midnight, and chrono makes it one in the afternoon.
  if (/[晚夜]/.test(text) && read.hour >= 13 && read.hour <= 16) return undefined;
  const at = isMidnight ? read.plus({ hours: 12 }) : hasHour ? read : read.startOf("day");
  return { at: at.toJSDate().toISOString(), hasHour };
}
