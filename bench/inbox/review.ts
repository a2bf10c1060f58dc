import { readFileSync } from "node:fs";
import { startProgram } from "../../tests/support/program.js";
import { startWorld } from "../../tests/support/world.js";
import { makeItems } from "../latency/items.js";
import { follow, ITEMS_PER_FEED, patiently } from "../latency/rounds.js";

const TICKS_A_SECOND = 100;

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) / TICKS_A_SECOND;
}

function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** The built program collects so many items and reviews them. The time is the review's, and the peak is its whole life's. */
export async function measureReview(count: number, seed: number) {
  const world = await startWorld();
  const { owner } = world;
  const program = startProgram(["--home", world.home], world.env);
  const { pid = 0 } = program.child;
  try {
    const items = makeItems(count, seed);
    for (let from = 0; from < count; from += ITEMS_PER_FEED) {
      await follow(world, `feed-${from}`, items.slice(from, from + ITEMS_PER_FEED));
    }
    const [before, collected, start] = [cpuSeconds(pid), peakMegabytes(pid), performance.now()];
    owner.send("/review");
    await owner.waitFor("I left out", patiently);
    const seconds = (performance.now() - start) / 1000;
    return { count, seconds, cpu: cpuSeconds(pid) - before, collected, peak: peakMegabytes(pid) };
  } finally {
    await program.stop("SIGKILL");
    await world.stop();
  }
}
