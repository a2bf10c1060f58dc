import { z } from "zod";

export const languageSchema = z.enum(["zh", "en"]);
export type Language = z.infer<typeof languageSchema>;

const timeOfDay = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "write a time of day, such as 21:00");
const seconds = z.number().nonnegative();
const name = z.string().min(1);

const approval = z.enum(["ask", "auto"]);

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
        prompt: z.number().nonnegative(),
        completion: z.number().nonnegative(),
        currency: z.string().default("$"),
      })
      .optional(),
    json_mode: z.boolean().default(false),
    extra_body: z.record(z.string(), z.unknown()).default({}),
    timeout_seconds: z.number().positive().default(300),
    /** How much of a topic's sources one call may carry. */
    source_tokens: z.int().min(500).default(4000),
    /** What prompt and answer may take up together. */
    context_tokens: z.int().min(4000).default(32_000),
    daily_tokens: z.int().min(0).optional(),
    daily_money: z.number().nonnegative().optional(),
  })
  .refine(({ daily_money, price }) => daily_money === undefined || price, {
    path: ["daily_money"],
    error: "set model.price too, or use daily_tokens",
  });

const folder = z.strictObject({
  enabled: z.boolean().default(true),
  /** Relative to the home. */
  path: name.default("published"),
  language: languageSchema.optional(),
});

/** A property's name in the owner's database, or null where the database has no such property. */
const notionField = (standard: string) => name.nullable().default(standard);

const notion = z.strictObject({
  enabled: z.boolean().default(true),
  database: name.optional(),
  language: languageSchema.optional(),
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
  enabled: z.boolean().default(false),
  language: languageSchema.default("zh"),
  /** A running Chrome, such as `http://127.0.0.1:9222`. */
  cdp: z.url().optional(),
  /** The browser for Copydesk's own profile, where it is not found by itself. */
  browser: name.optional(),
  headless: z.boolean().default(true),
  /** The OpenClaw command, where it is not `openclaw` on the PATH. */
  openclaw: name.default("openclaw"),
  visibility: z.enum(["public", "followers", "friends", "only-me"]).default("public"),
  /** Declares text that a model wrote as AI content. */
  ai_label: z.boolean().default(true),
  blog_link: z.boolean().default(false),
  interval_seconds: seconds.default(240),
});

const moltbook = z.strictObject({
  /** Publishing only; Moltbook can be a source either way. */
  enabled: z.boolean().default(true),
  language: languageSchema.default("en"),
  submolt: name.default("general"),
  blog_link: z.boolean().default(false),
  interval_seconds: seconds.default(1800),
  /** Ten failed posting challenges in a row suspend the account. */
  most_failed_challenges: z.int().min(1).max(8).default(3),
});

const waits = z.strictObject({
  /** Before each retry of an assignment; after the last one it blocks. */
  retry_seconds: z.array(seconds).default([5, 30]),
  /** Before each search for a post whose fate is unknown; after the last one the owner is asked. */
  look_seconds: z.array(seconds).min(2).default([5, 30, 90, 180]),
  /** Searches that go on while the owner has not answered. */
  late_look_seconds: z.array(seconds).default([600, 3600, 21_600]),
  /** After a source's first failure; it doubles with each further one, up to a day. */
  source_backoff_seconds: seconds.default(1800),
  /** Between two requests to one platform, where its limits call for pacing. */
  request_seconds: seconds.optional(),
  /** For a platform to answer one request, or a page to show one element, in place of each platform's own. */
  answer_seconds: z.number().positive().optional(),
  /** Between two tries of a model that is down. */
  probe_seconds: seconds.default(600),
  /** A post this far past its time asks before it goes. */
  overdue_seconds: seconds.default(7200),
  /** A worker on another machine that is silent for this long counts as away. */
  absent_seconds: z.number().min(2).default(45),
  /** For the next part of a long paste. */
  paste_seconds: seconds.default(2),
  /** Replaces every task's own time allowance. */
  deadline_seconds: z.number().positive().optional(),
});

/** `copydesk.yaml`. It holds no secret, so it travels whole with every assignment. */
export const settingsSchema = z.strictObject({
  language: languageSchema.default("en"),
  timezone: z
    .string()
    .refine(isTimeZone, "write a time zone, such as Asia/Shanghai")
    .default(() => new Intl.DateTimeFormat().resolvedOptions().timeZone),
  schedule: z
    .strictObject({
      /** A cron expression. */
      collect: name.default("0 * * * *"),
      review: timeOfDay.default("08:00"),
      digest: timeOfDay.default("21:00"),
      retrospective: z
        .string()
        .refine(
          (text) => text === "never" || timeOfWeek(text),
          "write a day and a time, such as sunday 20:00, or never",
        )
        .default("sunday 20:00"),
    })
    .prefault({}),
  review: z
    .strictObject({
      cards: z.int().min(1).max(8).default(3),
      window_days: z.number().positive().default(3),
      own_window_days: z.number().positive().default(30),
      wait_for_take: z.boolean().default(false),
      candidate_days: z.number().positive().default(3),
    })
    .prefault({}),
  quiet_hours: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d-([01]?\d|2[0-3]):[0-5]\d$/, "write two times, such as 23:00-08:00")
    .optional(),
  approval: z
    .strictObject({
      topics: approval.default("ask"),
      platforms: z
        .partialRecord(z.enum(["weibo", "notion", "moltbook", "folder"]), approval)
        .default({})
        .transform((modes): Record<string, string | undefined> => modes),
      /** For topics, and for each platform. */
      daily_cap: z.int().min(0).default(2),
    })
    .prefault({}),
  /** Never to go out in a text that a model wrote. */
  private_words: z.array(z.coerce.string().min(1)).default([]),
  model: model.prefault({}),
  /** The owner's own words for sorting posts, beside those of Notion and of past posts. */
  vocabulary: z
    .strictObject({ categories: z.array(name).default([]), tags: z.array(name).default([]) })
    .prefault({}),
  /** Private addresses that an article's links may lead to, such as a blog's local preview. */
  check: z
    .strictObject({ trusted_origins: z.array(z.url().transform((url) => new URL(url).origin)).default([]) })
    .prefault({}),
  folder: folder.prefault({}),
  notion: notion.prefault({}),
  weibo: weibo.prefault({}),
  moltbook: moltbook.prefault({}),
  /** How many assignments each kind of worker may hold at once. With 0 it is left to other machines. */
  workers: z.record(z.string(), z.int().min(0)).default({}),
  /** How long an item that led to nothing can still be searched for. */
  keep_days: z.number().min(1).default(30),
  waits: waits.prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;

/** `.env` under the process's own variables. Secrets come from here and from nowhere else. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** USER.md and MEMORY.md, as the owner wrote them. */
export type Memory = { user: string; memory: string };
