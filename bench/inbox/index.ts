import { atMost, type Benchmark, printTable } from "../report.js";
import { measureReview } from "./review.js";
import { measureSearch } from "./search.js";

export const inbox: Benchmark = async ({ seed }) => {
  const [usual, large] = [await measureReview(3000, seed), await measureReview(30_000, seed)];
  printTable(
    ["items", "review, seconds", "review, CPU seconds", "peak MB before it", "peak MB"],
    [usual, large].map(({ count, seconds, cpu, collected, peak }) => [
      count,
      seconds.toFixed(1),
      cpu.toFixed(1),
      Math.round(collected),
      Math.round(peak),
    ]),
  );
  const [fresh, aged] = [await measureSearch(1, seed), await measureSearch(730, seed)];
  printTable(
    ["days of records", "items", "/search, ms", "its slowest term, ms"],
    [fresh, aged].map(({ days, items, ms, slowest }) => [days, items, ms.toFixed(1), slowest.toFixed(1)]),
  );
  return [
    atMost("peak_mb", large.peak, 400),
    atMost("growth", large.cpu / usual.cpu, 12),
    atMost("search_aged", aged.ms / fresh.ms, 3),
  ];
};
