import { z } from "zod";
import { coverStyleNamed, coverStyles } from "./drawing.js";
import { hoursIn } from "./hours.js";
import { DAY, MINUTE } from "./time.js";
import { flag, list, number, wholeNumber, word } from "./typed-values.js";

export const languageSchema = z.enum(["zh", "en"]);
export type Language = z.infer<typeof languageSchema>;

const timeOfDay = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "time-of-day");
export const nameSetting = z.string().min(1);
export const languageSetting = word(languageSchema);
const approval = word(z.enum(["ask", "auto"]));

/** A path. `~ann/blog` and `~blog` are refused, since each would make a folder of that very name. */
export const pathSetting = nameSetting.refine((text) => !/^[~～][^/／\\]/.test(text), "path");

/** A site's address, as people type or paste it. What is kept has its scheme, and no slash at its end. */
export const siteSetting = nameSetting
  .transform((typed) => typed.normalize("NFKC").trim().replaceAll("。", ".").replace(/\/+$/, ""))
  .transform((address) => (address.includes("://") ? address : `https://${address}`))
  .refine((address) => /^https?:\/\/[^\s@/]+(?:\/\S*)?$/i.test(address) && URL.canParse(address), "address");

/** Instants compare as texts, so a date this far ahead or back must still have a year of four digits. */
const MOST_DAYS = 100_000;
const days = number(0.01, MOST_DAYS);
/** A wait that is stored as a due time. */
export const waitSetting = number(0, 365 * DAY);
/** A wait that a timer keeps. One of more than 24 days would fire at once. */
const timeLimit = number(0.001, DAY);
/** A pause between requests. Its limit is low because the pauses of a queue add up, and one timer keeps their sum. */
const pause = number(0, 10 * MINUTE);

const MOST_TOKENS = 10 ** 12;
const money = number(0, 10 ** 9);

function isTimeZone(zone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}

const weekdays = ["mon|一", "tue|二", "wed|三", "thu|四", "fri|五", "sat|六", "sun|日|天"];

/** Reads `sunday 20:00` or `周日 20:00`. Monday is 1. */
export function timeOfWeek(text: string): { weekday: number; time: string } | undefined {
  const [, day = "", time = ""] = /^(?:每?周|星期)?(\D+?)\s*(\d.*)$/.exec(text.normalize("NFKC")) ?? [];
  const weekday = weekdays.findIndex((names) => new RegExp(`^(${names})`, "i").test(day)) + 1;
  return weekday > 0 && timeOfDay.safeParse(time).success ? { weekday, time } : undefined;
}

export const modelRoles = ["router", "reviewer", "writer", "publisher", "checker"] as const;
export type ModelRole = (typeof modelRoles)[number];

const TWO_PRICES = /^(\p{Sc})?\s*(\d+(?:\.\d+)?)\s*(元)?[\s,、/]+\p{Sc}?\s*(\d+(?:\.\d+)?)\s*(元|\p{Sc})?$/u;

/** Reads a price in one line, as the chat gives it: `$3 $15`, or `2元 8元`. */
function priceIn(written: unknown): unknown {
  const found = typeof written === "string" && TWO_PRICES.exec(written.normalize("NFKC").trim());
  if (!found) return written;
  const [, before, prompt, between, completion, behind] = found;
  return { prompt, completion, currency: (before ?? between ?? behind)?.replace("元", "¥") };
}

const price = z.preprocess(
  priceIn,
  z.strictObject(
    { prompt: money, completion: money, currency: z.string().default("$") },
    { error: ({ code }) => (code === "invalid_type" ? "price" : undefined) },
  ),
);

const model = z
  .strictObject({
    name: nameSetting.optional(),
    roles: z.partialRecord(z.enum(modelRoles), nameSetting).default({}),
    /** Takes over work that the usual model fails at. */
    fallback: nameSetting.optional(),
    /** The price of a million tokens. */
    price: price.optional(),
    json_mode: flag.default(false),
    extra_body: z.record(z.string(), z.unknown()).default({}),
    timeout_seconds: timeLimit.default(300),
    /** How much of a topic's sources one call may carry. */
    source_tokens: wholeNumber(500, MOST_TOKENS).default(4000),
    /** What prompt and answer may take up together. */
    context_tokens: wholeNumber(4000, MOST_TOKENS).default(32_000),
    daily_tokens: wholeNumber(0, MOST_TOKENS).optional(),
    daily_money: money.optional(),
  })
  .refine(({ daily_money, price }) => daily_money === undefined || price, {
    path: ["daily_money"],
    error: "set model.price too, or use daily_tokens",
  });

const waits = z.strictObject({
  /** Before each retry of an assignment; after the last one it blocks. */
  retry_seconds: list(waitSetting).default([5, 30]),
  /** Before each search for a post whose fate is unknown; after the last one the owner is asked. */
  look_seconds: list(waitSetting, 2).default([5, 30, 90, 180]),
  /** Searches that go on while the owner has not answered. */
  late_look_seconds: list(waitSetting).default([600, 3600, 21_600]),
  /** For a site to show a post that it has been given; after that the owner is asked. */
  build_seconds: waitSetting.default(1800),
  /** After a source's first failure; it doubles with each further one, up to a day. */
  source_backoff_seconds: waitSetting.default(1800),
  /** Between two requests to one platform, where its limits call for pacing. */
  request_seconds: pause.optional(),
  /** For a platform to answer one request, or a page to show one element, in place of each platform's own. */
  answer_seconds: timeLimit.optional(),
  /** Between two tries of a model that is down. */
  probe_seconds: waitSetting.default(600),
  /** A post this far past its time asks before it goes. */
  overdue_seconds: waitSetting.default(7200),
  /** A worker on another machine that is silent for this long counts as away. */
  absent_seconds: number(2, DAY).default(45),
  /** For the next part of a long paste. */
  paste_seconds: pause.default(2),
  /** Replaces every task's own time allowance. */
  deadline_seconds: timeLimit.optional(),
});

/** The parts of `copydesk.yaml` that are the same whichever platforms and sources there are. */
export const generalSettings = z.strictObject({
  language: languageSetting.default("en"),
  timezone: z
    .string()
    .refine(isTimeZone, "time-zone")
    .default(() => new Intl.DateTimeFormat().resolvedOptions().timeZone),
  schedule: z
    .strictObject({
      /** A cron expression. */
      collect: word(nameSetting).default("0 * * * *"),
      review: word(timeOfDay).default("08:00"),
      digest: word(timeOfDay).default("21:00"),
      retrospective: word(
        z.string().refine((text) => text === "never" || timeOfWeek(text), "day-and-time"),
      ).default("sunday 20:00"),
    })
    .prefault({}),
  review: z
    .strictObject({
      cards: wholeNumber(1, 8).default(3),
      window_days: days.default(3),
      own_window_days: days.default(30),
      briefing: flag.default(true),
      wait_for_take: flag.default(false),
      candidate_days: days.default(3),
    })
    .prefault({}),
  quiet_hours: word(
    z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d-([01]?\d|2[0-3]):[0-5]\d$/, "two-times"),
  ).optional(),
  /** Words that must never go out in a text that a model wrote. */
  private_words: list(z.union([nameSetting, z.number(), z.boolean()], "word").transform(String)).default([]),
  /** For covers and cards, unless another is picked for a topic. */
  cover_style: word(z.preprocess(coverStyleNamed, z.enum(coverStyles))).default("paper"),
  model: model.prefault({}),
  /** The owner's own words for sorting posts, beside those of Notion and of past posts. */
  vocabulary: z
    .strictObject({ categories: list(nameSetting).default([]), tags: list(nameSetting).default([]) })
    .prefault({}),
  /** Private addresses that an article's links may lead to, such as a blog's local preview. */
  check: z
    .strictObject({ trusted_origins: list(z.url().transform((url) => new URL(url).origin)).default([]) })
    .prefault({}),
  /** The daily limit of model calls for all outside agents together. */
  agents: z.strictObject({ daily_calls: wholeNumber(0, 10 ** 9).default(40) }).prefault({}),
  /** How long an item that led to nothing can still be searched for. */
  keep_days: number(1, MOST_DAYS).default(30),
  waits: waits.prefault({}),
});

/** For each platform, its usual hours as the owner wrote them. */
export function hourSettings(platforms: readonly string[]) {
  const advice = "hours";
  const hours = z.preprocess(
    (written) => (Array.isArray(written) ? written.join(", ") : written),
    word(z.string(advice).refine(hoursIn, advice)),
  );
  return z.partialRecord(z.enum(platforms), hours.optional()).default({});
}

export function approvalSettings(platforms: readonly string[]) {
  return z
    .strictObject({
      topics: approval.default("ask"),
      platforms: z.partialRecord(z.enum(platforms), approval).default({}),
      /** For topics, and for each platform. */
      daily_cap: wholeNumber(0, 10 ** 9).default(2),
    })
    .prefault({});
}

/** How many assignments each lane may hold at once. With 0 it is left to other machines. */
export function workerSettings(lanes: readonly string[]) {
  return z.partialRecord(z.enum(lanes), wholeNumber(0, 10_000)).default({});
}

/** Each platform adds its own section, in its own folder. */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias could not be added to
export interface PlatformSettings {}

/** `copydesk.yaml`. It holds no secret, so it travels whole with every assignment. */
export type Settings = z.infer<typeof generalSettings> &
  PlatformSettings & {
    approval: z.infer<ReturnType<typeof approvalSettings>>;
    hours: z.infer<ReturnType<typeof hourSettings>>;
    workers: z.infer<ReturnType<typeof workerSettings>>;
    /**
     * The paths that start with `~`, by their setting's key. They are kept so that another machine can expand them for
     * itself.
     */
    paths_as_written?: Record<string, string>;
  };

export type SettingValue = string | number | boolean | null;

/** For a key such as `schedule.review`. */
export function settingValue(settings: Settings, key: string): SettingValue {
  if (key === "model.price" && settings.model.price) {
    const { currency, prompt, completion } = settings.model.price;
    return `${currency}${prompt} ${currency}${completion}`;
  }
  const [section = "", name] = key.split(".");
  const top = (settings as unknown as Record<string, Record<string, SettingValue | undefined>>)[section];
  return ((name ? top?.[name] : top) as SettingValue | undefined) ?? null;
}

/** `.env` under the process's own variables. Secrets come from here and from nowhere else. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** USER.md and MEMORY.md, as the owner wrote them. */
export type Memory = { user: string; memory: string };
