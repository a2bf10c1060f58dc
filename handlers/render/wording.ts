import { DateTime } from "luxon";
import { type Block, needsKey } from "../../src/domain/block.js";
import type { Choice, Phrase, Values } from "../../src/domain/message.js";
import type { Language, Settings } from "../../src/domain/settings.js";
import type { Instant } from "../../src/domain/time.js";
import type { Key } from "../../src/domain/words.js";
import { platformName, translate } from "../../src/home/locales.js";
import { platformNamed } from "../../src/platforms/lists.js";
import { withoutCommands } from "../../src/text/inert.js";
import { kindOfCause } from "./causes.js";
import type { Button } from "./view.js";

/** A Chinese line leaves spaces around a platform's name, which only one in Latin letters needs. */
function closedUpAround(name: string, line: string): string {
  if (!/^\p{sc=Han}/u.test(name)) return line;
  const closeUp = (side: string): string =>
    side.replace(/(?<=\p{sc=Han}) $/u, "").replace(/^ (?=\p{sc=Han})/u, "");
  const sides = line.split(name);
  return sides.length > 1 ? sides.map(closeUp).join(name) : line;
}

/** The owner's language and time zone, applied to whatever is said. */
export class Wording {
  constructor(
    private readonly settings: Settings,
    private readonly now: Instant,
  ) {}

  say(key: Key, values: Values = {}): string {
    const {
      platform,
      platforms,
      time,
      worker,
      author,
      key: setting,
      from,
      to,
      day,
      on_day,
      clock,
      fields_named,
    } = values;
    const line = translate(this.settings.language, key, {
      ...values,
      ...(typeof values.title === "string" && { title: withoutCommands(values.title) }),
      ...(platform !== undefined && { platform: this.platform(String(platform)) }),
      ...(platforms !== undefined && {
        platforms: this.list(
          String(platforms)
            .split(",")
            .map((name) => this.platform(name)),
        ),
      }),
      ...(fields_named !== undefined && {
        fields_named: this.list(
          String(fields_named)
            .split(",")
            .map((name) => this.field(name)),
        ),
      }),
      ...(worker !== undefined && { role: this.role(String(worker)) }),
      ...(author !== undefined && { author: this.role(String(author)) }),
      ...(setting !== undefined && { setting: this.setting(String(setting)) }),
      ...(setting !== undefined && to !== undefined && { from: this.value(from), to: this.value(to) }),
      ...(/^\d{4}-\d\d-\d\d$/.test(String(day)) && { day: this.date(String(day)) }),
      ...(on_day !== undefined && { on_day: this.weekday(String(on_day)) }),
      ...(clock !== undefined && { clock: this.clock(String(clock)) }),
      ...(time !== undefined && { time: this.time(String(time)) }),
    });
    return platform === undefined ? line : closedUpAround(this.platform(String(platform)), line);
  }

  phrase({ key, values }: Phrase): string {
    return this.say(key, values);
  }

  platform(platform: string): string {
    return platformName(this.settings.language, platform);
  }

  /** A part of a post, by the name that its platform has for it. */
  field(name: string): string {
    return this.say(`field-${name}` as Key);
  }

  /** What a checker looks at, in the owner's language. A checker that the owner wrote is shown by its name. */
  checker(checker: string): string {
    return this.say("checker-field", { checker, name: checker.replace(/^checker-/, "") });
  }

  /** A setting's name as the owner reads it, in place of its key. A platform's setting includes the platform's name. */
  setting(key: string): string {
    const [section = "", name = ""] = key.split(".");
    const platform = platformNamed(section) && this.platform(section);
    const { language } = this.settings;
    if (section === "hours") return this.say("hours-setting", { platform: name });
    if (platform) return translate(language, "platform-setting", { platform, name });
    return translate(language, "setting", { name: key.replace(".", "-") });
  }

  private value(written: Values[string] = ""): string {
    return translate(this.settings.language, "setting-value", { value: String(written) });
  }

  /** A worker's job title, which the owner reads in place of its name in the code. */
  role(worker: string): string {
    const [family = ""] = worker.split("-");
    const platform = this.platform(worker.slice(family.length + 1));
    return translate(this.settings.language, "role", { worker, family, platform });
  }

  time(instant: Instant): string {
    const { timezone: zone, language: locale } = this.settings;
    const time = DateTime.fromISO(instant, { zone, locale });
    const isToday = time.hasSame(DateTime.fromISO(this.now, { zone }), "day");
    return time.toFormat(isToday ? "HH:mm" : translate(locale, "date-format"));
  }

  date(instant: Instant): string {
    const { timezone: zone, language: locale } = this.settings;
    return DateTime.fromISO(instant, { zone, locale }).toFormat(translate(locale, "day-format"));
  }

  /** A day of the calendar: "Mon 9 Mar". */
  weekday(instantOrDay: string): string {
    const { timezone: zone, language: locale } = this.settings;
    return DateTime.fromISO(instantOrDay, { zone, locale }).toFormat(this.say("calendar-day-format"));
  }

  hasPassed(instant: Instant): boolean {
    return instant <= this.now;
  }

  clock(instant: Instant): string {
    return DateTime.fromISO(instant, { zone: this.settings.timezone }).toFormat("HH:mm");
  }

  /** A day gone by, as one would say it: "yesterday", "on Tuesday", "on 3 Mar". */
  day(instant: Instant): string {
    const { timezone: zone, language: locale } = this.settings;
    const day = DateTime.fromISO(instant, { zone, locale }).startOf("day");
    const ago = Math.round(DateTime.fromISO(this.now, { zone }).startOf("day").diff(day, "days").days);
    if (ago === 0 || ago === 1) return this.say(ago === 0 ? "day-today" : "day-yesterday");
    const isThisWeek = ago > 0 && ago < 7;
    return this.say("day-other", {
      day: isThisWeek ? day.toFormat(this.say("weekday-format")) : this.date(instant),
    });
  }

  in(language: Language): Wording {
    return new Wording({ ...this.settings, language }, this.now);
  }

  list(words: readonly string[]): string {
    return words.join(this.settings.language === "zh" ? "、" : ", ");
  }

  reason(block: Block): string {
    const kind = kindOfCause(block);
    const cause = kind && this.say("plain-cause", { kind });
    return this.say(`block-${block.code}`, { ...block.values, ...(cause && { cause }) });
  }

  needs({ code, values }: Block): string {
    return this.say("needs", { needs: this.say(needsKey(code), values) });
  }

  button({ label, values, request }: Choice): Button {
    return { label: this.say(`button-${label}`, values).trim(), request };
  }

  buttons(choices: readonly Choice[]): Button[] {
    return choices.map((choice) => this.button(choice));
  }
}
