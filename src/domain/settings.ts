import { z } from "zod";
import { DAY, MINUTE } from "./time.js";
import { flag, list, number, wholeNumber, word } from "./typed-values.js";

export const languageSchema = z.enum(["zh", "en"]);
export type Language = z.infer<typeof languageSchema>;

const timeOfDay = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "write a time of day, such as 21:00");
const name = z.string().min(1);
const language = word(languageSchema);
const approval = word(z.enum(["ask", "auto"]));

/** `~ann/blog` and `~blog` would each make a folder of that very name. */
const path = name.refine(
  (text) => !/^[~～][^/／\\]/.test(text),
  "write ~/ for your own folder, or a whole path",
);

/** Instants compare as texts, so a date this far ahead or back must still have a year of four digits. */
const MOST_DAYS = 100_000;
const days = number(0.01, MOST_DAYS);
/** A wait that is stored as a due time. */
const seconds = number(0, 365 * DAY);
/** A wait that a timer keeps. One of more than 24 days would fire at once. */
const timeLimit = number(0.001, DAY);
/** Such pauses add up, one for each request in a queue, and a timer keeps their sum. */
const pause = number(0, 10 * MINUTE);

const MOST_TOKENS = 10 ** 12;
const money = number(0, 10 ** 9);

/** The names under `workers`. `adapting` is the lane in which every publisher rewrites. */
export const laneNames = [
  "router",
  "keeper",
  "reviewer",
  "writer-core",
  "adapting",
  "fixer",
  "retrospective",
  "checker-text",
  "checker-links",
  "checker-taxonomy",
  "checker-grounding",
  "collector-feed",
  "collector-page",
  "collector-jsonl",
  "collector-ops-log",
  "collector-history",
  "collector-moltbook",
  "publisher-weibo",
  "publisher-notion",
  "publisher-moltbook",
  "publisher-folder",
] as const;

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

const model = z
  .strictObject({
    name: name.optional(),
    roles: z.partialRecord(z.enum(modelRoles), name).default({}),
    /** Takes over work that the usual model fails at. */
    fallback: name.optional(),
    /** For a million tokens. */
    price: z
      .strictObject({
        prompt: money,
        completion: money,
        currency: z.string().default("$"),
      })
      .optional(),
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

const folder = z.strictObject({
  enabled: flag.default(true),
  /** Relative to the home. */
  path: path.default("published"),
  language: language.optional(),
});

/** A property's name in the owner's database, or null where the database has no such property. */
const notionField = (standard: string) => name.nullable().default(standard);

const notion = z.strictObject({
  enabled: flag.default(true),
  database: name.optional(),
  language: language.optional(),
  /** Such as `https://blog.example/article/{slug}`; `{year}`, `{month}`, `{day}` and `{category}` also work. */
  blog_url: z.string().includes("{slug}", "put {slug} where the post's slug goes").optional(),
  fields: z
    .strictObject({
      type: notionField("type"),
      status: name.default("status"),
      slug: name.default("slug"),
      summary: notionField("summary"),
      date: notionField("date"),
      category: notionField("category"),
      tags: notionField("tags"),
    })
    .prefault({}),
  values: z
    .strictObject({
      post: name.default("Post"),
      draft: name.default("Draft"),
      published: name.default("Published"),
    })
    .prefault({}),
});

const weibo = z.strictObject({
  /** Weibo has no key whose presence could switch it on. `/login weibo` needs this too. */
  enabled: flag.default(false),
  language: language.default("zh"),
  /** A running Chrome, such as `http://127.0.0.1:9222`. */
  cdp: z.url().optional(),
  /** The browser for Copydesk's own profile, where it is not found by itself. */
  browser: path.optional(),
  headless: flag.default(true),
  /** The OpenClaw command, where it is not `openclaw` on the PATH. */
  openclaw: path.default("openclaw"),
  visibility: word(z.enum(["public", "followers", "friends", "only-me"])).default("public"),
  /** Declares text that a model wrote as AI content. */
  ai_label: flag.default(true),
  blog_link: flag.default(false),
  interval_seconds: seconds.default(240),
});

const moltbook = z.strictObject({
  /** Publishing only; Moltbook can be a source either way. */
  enabled: flag.default(true),
  language: language.default("en"),
  submolt: name.default("general"),
  blog_link: flag.default(false),
  interval_seconds: seconds.default(1800),
  /** Ten failed posting challenges in a row suspend the account. */
  most_failed_challenges: wholeNumber(1, 8).default(3),
});

const waits = z.strictObject({
  /** Before each retry of an assignment; after the last one it blocks. */
  retry_seconds: list(seconds).default([5, 30]),
  /** Before each search for a post whose fate is unknown; after the last one the owner is asked. */
  look_seconds: list(seconds, 2).default([5, 30, 90, 180]),
  /** Searches that go on while the owner has not answered. */
  late_look_seconds: list(seconds).default([600, 3600, 21_600]),
  /** After a source's first failure; it doubles with each further one, up to a day. */
  source_backoff_seconds: seconds.default(1800),
  /** Between two requests to one platform, where its limits call for pacing. */
  request_seconds: pause.optional(),
  /** For a platform to answer one request, or a page to show one element, in place of each platform's own. */
  answer_seconds: timeLimit.optional(),
  /** Between two tries of a model that is down. */
  probe_seconds: seconds.default(600),
  /** A post this far past its time asks before it goes. */
  overdue_seconds: seconds.default(7200),
  /** A worker on another machine that is silent for this long counts as away. */
  absent_seconds: number(2, DAY).default(45),
  /** For the next part of a long paste. */
  paste_seconds: pause.default(2),
  /** Replaces every task's own time allowance. */
  deadline_seconds: timeLimit.optional(),
});

/** `copydesk.yaml`. It holds no secret, so it travels whole with every assignment. */
export const settingsSchema = z.strictObject({
  language: language.default("en"),
  timezone: z
    .string()
    .refine(isTimeZone, "write a time zone, such as Asia/Shanghai")
    .default(() => new Intl.DateTimeFormat().resolvedOptions().timeZone),
  schedule: z
    .strictObject({
      /** A cron expression. */
      collect: word(name).default("0 * * * *"),
      review: word(timeOfDay).default("08:00"),
      digest: word(timeOfDay).default("21:00"),
      retrospective: word(
        z
          .string()
          .refine(
            (text) => text === "never" || timeOfWeek(text),
            "write a day and a time, such as sunday 20:00, or never",
          ),
      ).default("sunday 20:00"),
    })
    .prefault({}),
  review: z
    .strictObject({
      cards: wholeNumber(1, 8).default(3),
      window_days: days.default(3),
      own_window_days: days.default(30),
      wait_for_take: flag.default(false),
      candidate_days: days.default(3),
    })
    .prefault({}),
  quiet_hours: word(
    z
      .string()
      .regex(/^([01]?\d|2[0-3]):[0-5]\d-([01]?\d|2[0-3]):[0-5]\d$/, "write two times, such as 23:00-08:00"),
  ).optional(),
  approval: z
    .strictObject({
      topics: approval.default("ask"),
      platforms: z
        .partialRecord(z.enum(["weibo", "notion", "moltbook", "folder"]), approval)
        .default({})
        .transform((modes): Record<string, string | undefined> => modes),
      /** For topics, and for each platform. */
      daily_cap: wholeNumber(0, 10 ** 9).default(2),
    })
    .prefault({}),
  /** Never to go out in a text that a model wrote. */
  private_words: list(
    z.union([name, z.number(), z.boolean()], "write a word, in quotes if it holds a colon").transform(String),
  ).default([]),
  model: model.prefault({}),
  /** The owner's own words for sorting posts, beside those of Notion and of past posts. */
  vocabulary: z
    .strictObject({ categories: list(name).default([]), tags: list(name).default([]) })
    .prefault({}),
  /** Private addresses that an article's links may lead to, such as a blog's local preview. */
  check: z
    .strictObject({ trusted_origins: list(z.url().transform((url) => new URL(url).origin)).default([]) })
    .prefault({}),
  folder: folder.prefault({}),
  notion: notion.prefault({}),
  weibo: weibo.prefault({}),
  moltbook: moltbook.prefault({}),
  /** How many assignments each kind of worker may hold at once. With 0 it is left to other machines. */
  workers: z
    .partialRecord(z.enum(laneNames), wholeNumber(0, 10_000))
    .default({})
    .transform((limits): Record<string, number | undefined> => limits),
  /** How long an item that led to nothing can still be searched for. */
  keep_days: number(1, MOST_DAYS).default(30),
  waits: waits.prefault({}),
});

export type SettingsPaths = { folder: string; browser?: string; openclaw: string };
export type Settings = z.infer<typeof settingsSchema> & {
  /** Present once a path's `~` has been replaced by some machine's folder. */
  paths_as_written?: SettingsPaths;
};

/** `.env` under the process's own variables. Secrets come from here and from nowhere else. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** USER.md and MEMORY.md, as the owner wrote them. */
export type Memory = { user: string; memory: string };
