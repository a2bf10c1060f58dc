import { once } from "node:events";

/** One line of JSON Lines, at the pace of whoever reads it. */
export async function printJson(value: unknown): Promise<void> {
  if (!process.stdout.write(`${JSON.stringify(value)}\n`)) await once(process.stdout, "drain");
}
