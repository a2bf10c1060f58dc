import { atMost, type Benchmark, printTable } from "../report.js";
import { heavyTexts, tapDuringText } from "./heavy-texts.js";
import { ITEMS, PACE_MS, tapBareBot, tapDuringReview } from "./rounds.js";

const LEAST_TAPS = 200;

/** By nearest rank. */
function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
}

function row(name: string, times: number[]): (string | number)[] {
  return [name, times.length, ...[0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(1))];
}

export const latency: Benchmark = async ({ seed, runs = 1 }) => {
  console.log(
    `A tap every ${PACE_MS} ms, during reviews of ${ITEMS} generated items, and while texts at the size limit are checked and previewed.\n`,
  );
  const reviews: number[][] = [];
  while (reviews.length < runs || reviews.flat().length < LEAST_TAPS) {
    reviews.push(await tapDuringReview(seed + reviews.length));
  }
  const ours = reviews.flat();
  // Afterwards, since a review on the same cores would slow the bare bot and flatter us.
  const bare = await tapBareBot(ours.length);

  const heavy = [];
  for (const [name, make] of Object.entries(heavyTexts))
    heavy.push({ name, ...(await tapDuringText(make())) });

  printTable(
    ["bot", "taps", "p50 ms", "p95 ms", "max ms"],
    [
      ...reviews.map((times, index) => row(`Copydesk, review ${index + 1}`, times)),
      row("Copydesk, all reviews", ours),
      row("bare grammY, idle", bare),
      ...heavy.map(({ name, times, ending }) => row(`Copydesk, ${name}: ${ending}`, times)),
    ],
  );
  return [
    atMost("p95_over_bare_ms", percentile(ours, 0.95) - percentile(bare, 0.95), 100),
    atMost("slowest_tap_ms", percentile([...ours, ...heavy.flatMap(({ times }) => times)], 1), 1000),
  ];
};
