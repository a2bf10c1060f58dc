import { readFile } from "node:fs/promises";
import { decodeBuffer } from "encoding-sniffer";
import { z } from "zod";
import { Blocked, describeError } from "../domain/block.js";
import { isGarbled } from "../sources/garbled.js";
import { fieldsOn } from "../sources/jsonl/line.js";
import { groupTexts } from "../text/grouping/group.js";

const words = z
  .string()
  .nullish()
  .transform((text) => text ?? "");
const rowSchema = z.object({ id: z.union([z.string(), z.number()]), title: words, text: words });

function parseRow(line: string, index: number, address: string): z.infer<typeof rowSchema> {
  const row = rowSchema.safeParse(fieldsOn(line)).data;
  if (!row) throw new Blocked("group-line", { address, line: String(index + 1) });
  return row;
}

export async function groupFile(address: string): Promise<void> {
  const bytes = await readFile(address).catch((error: unknown) => {
    throw new Blocked("source-file-unreadable", { address, cause: describeError(error) });
  });
  const text = decodeBuffer(bytes, { defaultEncoding: "utf-8" });
  if (isGarbled(text, bytes)) throw new Blocked("not-utf8", { name: address });
  const lines = text.split(/\r\n|\r|\n/);
  const rows = lines.flatMap((line, index) => (line.trim() ? [parseRow(line, index, address)] : []));
  const groups = groupTexts(rows);
  // One write, since a write for each line would take longer than reading them all did.
  process.stdout.write(rows.map(({ id }, at) => `${JSON.stringify({ id, group: groups[at] })}\n`).join(""));
}
