import { startWorld } from "../../tests/support/world.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { DELAY_MS, FEEDS, ITEMS_PER_FEED, measureCollection } from "./collection.js";
import { bareBot, deskIn, measureStart, type Start } from "./starts.js";

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

function medianOf(starts: Start[]): Start {
  return { ms: median(starts.map(({ ms }) => ms)), megabytes: median(starts.map((one) => one.megabytes)) };
}

/** By turns, so that a busy moment on the machine slows both bots alike. */
async function compareStarts(runs: number): Promise<{ desk: Start; bare: Start }> {
  const world = await startWorld({ notion: true, moltbook: true, weibo: true });
  const desk: Start[] = [];
  const bare: Start[] = [];
  try {
    // The very first start also creates the home and its database.
    await measureStart(deskIn(world), world);
    for (let run = 0; run < runs; run += 1) {
      bare.push(await measureStart(bareBot, world));
      desk.push(await measureStart(deskIn(world), world));
    }
    return { desk: medianOf(desk), bare: medianOf(bare) };
  } finally {
    await world.stop();
  }
}

export const footprint: Benchmark = async ({ seed, runs = 7 }) => {
  console.log(`Medians of ${runs} starts, with a model, Notion, Moltbook and Weibo set up.\n`);
  const { desk, bare } = await compareStarts(runs);
  printTable(
    ["bot", "first reply ms", "idle MB"],
    [
      ["Copydesk", desk.ms.toFixed(0), desk.megabytes.toFixed(1)],
      ["bare grammY", bare.ms.toFixed(0), bare.megabytes.toFixed(1)],
    ],
  );

  console.log(`${FEEDS} feeds of ${ITEMS_PER_FEED} new items, each answering after ${DELAY_MS} ms.\n`);
  const collection = await measureCollection(seed);
  printTable(
    ["reader", "ms"],
    [
      ["Copydesk", collection.desk.toFixed(0)],
      ["one after another", collection.oneByOne.toFixed(0)],
    ],
  );
  return [
    atMost("memory_ratio", desk.megabytes / bare.megabytes, 2),
    atMost("start_ratio", desk.ms / bare.ms, 3),
    atLeast("collect_speedup", collection.oneByOne / collection.desk, 10),
  ];
};
