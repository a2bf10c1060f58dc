import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { sql } from "kysely";
import type { Request } from "../../src/domain/requests/index.js";
import { readOpenTopics } from "../../src/store/topics.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { openSoakDesk, type SoakDesk } from "./desk.js";
import { ITEMS_A_DAY, startFeeds } from "./feeds.js";

/** Morocco's clocks went back on 23 February 2025 and forward on 6 April, so 02:30 came twice and then not at all. */
const ZONE = "Africa/Casablanca";
const START = Date.parse("2025-02-01T00:45:00+01:00");
const settings = {
  language: "en",
  timezone: ZONE,
  schedule: { collect: "0 8 * * *", digest: "02:30" },
  // Grouping the inbox takes most of a simulated day.
  review: { window_days: 1 },
};

const HOUR_MS = 3_600_000;
const MEGABYTE = 1e6;
const OWNERS_HOUR = 12;
const DAYS_BETWEEN_POSTS = 3;

/** Steady growth from the first day would give 1.5. */
const LEVEL = 1.1;

type Sample = { day: number; arrived: number; kept: number; heap: number; database: number; cache: number };

const localDate = (time: number | string) => new Date(time).toLocaleDateString("sv", { timeZone: ZONE });

const offsetFormat = new Intl.DateTimeFormat("en", { timeZone: ZONE, timeZoneName: "longOffset" });
const offsetAt = (time: number) => offsetFormat.formatToParts(time).at(-1)?.value;

/** With the typed arrays and buffers that it holds. */
function heapAfterCollecting(): number {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  // The second pass frees the buffers that the first one found dead.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Rejects one card a day, publishes another now and then, and lets the rest expire. */
async function actAsOwner(desk: SoakDesk, day: number): Promise<void> {
  const topics = await readOpenTopics(desk.db);
  const [liked, disliked] = topics.filter(({ status }) => status === "candidate").sort((a, b) => b.id - a.id);
  if (disliked) await desk.hear({ type: "reject", topic_id: disliked.id });
  if (!liked || day % DAYS_BETWEEN_POSTS !== 0) return;
  await desk.hear({ type: "write", topic_id: liked.id });
  await desk.hear({ type: "publish", topic_id: liked.id });
}

async function sample(desk: SoakDesk, day: number, dayStart: number): Promise<Sample> {
  const items = desk.db.selectFrom("items").select(({ fn }) => fn.countAll<number>().as("count"));
  const today = items.where("collected_at", ">=", new Date(dayStart).toISOString());
  return {
    day,
    arrived: (await today.executeTakeFirstOrThrow()).count,
    kept: (await items.executeTakeFirstOrThrow()).count,
    heap: heapAfterCollecting(),
    database: desk.bytesOf("copydesk.db"),
    cache: desk.bytesOf("cache.db"),
  };
}

async function tableSizes({ db }: SoakDesk): Promise<Map<string, number>> {
  const { rows } = await sql<{ name: string; bytes: number }>`
    select tbl_name as name, sum(pgsize) as bytes from dbstat join sqlite_master using (name)
    group by tbl_name order by bytes desc`.execute(db);
  return new Map(rows.map(({ name, bytes }) => [name, bytes]));
}

const megabytes = (bytes = 0) => (bytes / MEGABYTE).toFixed(2);

function printSamples(samples: Sample[]): void {
  printTable(
    ["day", "items kept", "heap MB", "database MB", "cache MB"],
    samples
      .filter(({ day }) => day === 1 || day % 5 === 0)
      .map(({ day, kept, heap, database, cache }) => [day, kept, ...[heap, database, cache].map(megabytes)]),
  );
}

export const soak: Benchmark = async ({ seed, days = 90 }) => {
  const third = Math.floor(days / 3);
  const feeds = await startFeeds(seed);
  const desk = await openSoakDesk(START, settings);
  const samples: Sample[] = [];
  const dates: string[] = [];
  const offsets: unknown[] = [];
  let earlierSizes = new Map<string, number>();

  try {
    await desk.hear(...feeds.addresses.map((address): Request => ({ type: "follow", address })));
    for (let day = 1, time = START; day <= days; day++) {
      const dayStart = time;
      const date = localDate(time);
      feeds.publish(day, new Date(time));
      for (let hour = 0; localDate(time) === date; hour++, time += HOUR_MS) {
        await desk.moveTo(time);
        if (hour === OWNERS_HOUR) await actAsOwner(desk, day);
      }
      dates.push(date);
      offsets.push(offsetAt(time));
      samples.push(await sample(desk, day, dayStart));
      if (day === days - third) earlierSizes = await tableSizes(desk);
      if (process.stderr.isTTY) process.stderr.write(`day ${day} of ${days}\r`);
    }

    printSamples(samples);
    printTable(
      ["largest tables", `MB on day ${days - third}`, `MB on day ${days}`],
      [...(await tableSizes(desk))]
        .slice(0, 10)
        .map(([name, bytes]) => [name, megabytes(earlierSizes.get(name)), megabytes(bytes)]),
    );
    const digestsOn = (date: string) => desk.digests.filter((time) => localDate(time) === date).length;
    const wrongDates = dates.filter((date) => digestsOn(date) !== 1);
    for (const date of wrongDates) console.log(`${digestsOn(date)} digests on ${date}\n`);

    function growth(of: "heap" | "database" | "cache"): number {
      const peak = (part: Sample[]) => Math.max(...part.map((one) => one[of]));
      return peak(samples.slice(-third)) / peak(samples.slice(-2 * third, -third));
    }
    const arrived = samples.reduce((sum, one) => sum + one.arrived, 0);
    const clockChanges = offsets.slice(1).filter((offset, index) => offset !== offsets[index]);
    return [
      atLeast("items", arrived, days * ITEMS_A_DAY),
      atLeast("posts", desk.posts(), Math.floor(days / DAYS_BETWEEN_POSTS)),
      atLeast("clock_changes", clockChanges.length, 1),
      atLeast("days_with_one_digest", days - wrongDates.length, days),
      atMost("heap_growth", growth("heap"), LEVEL),
      atMost("database_growth", growth("database"), LEVEL),
      atMost("cache_growth", growth("cache"), LEVEL),
    ];
  } finally {
    await desk.close();
    await feeds.stop();
  }
};
