export type Options = { seed: number; runs?: number; from?: number; postgres?: boolean; days?: number };

/** Shares run from 0 to 1. */
export type Figure = { name: string; value: number; target: number; met: boolean };

export type Benchmark = (options: Options) => Promise<Figure[]>;

export function atLeast(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value >= target };
}

export function atMost(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value <= target };
}

export function printTable(heading: string[], rows: (string | number)[][]): void {
  const lines = [heading, ...rows.map((row) => row.map(String))];
  const widths = heading.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  for (const line of lines) {
    const cells = widths.map((width, column) => (line[column] ?? "").padEnd(width));
    console.log(cells.join("  ").trimEnd());
  }
  console.log();
}

/** A table for people, then one line of JSON for programs. */
export function report(figures: Figure[]): void {
  printTable(
    ["figure", "value", "target", "met"],
    figures.map(({ name, value, target, met }) => [
      name,
      Number(value.toFixed(4)),
      target,
      met ? "yes" : "NO",
    ]),
  );
  console.log(JSON.stringify({ figures }));
  if (figures.some(({ met }) => !met)) process.exitCode = 1;
}
