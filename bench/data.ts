import { existsSync, readFileSync } from "node:fs";
import type { InboxItem } from "../src/domain/item.js";
import { packagePath } from "../src/home/package-path.js";

export type Labelled = { id: string | number; title: string; text: string; label: string | number };

/** The path of a data set that is kept outside the project. */
export function sharedData(...parts: string[]): string {
  const path = packagePath("../shared/data", ...parts);
  if (existsSync(path)) return path;
  console.error(`This benchmark needs ../shared/data/${parts.join("/")}, which is missing.`);
  process.exit(2);
}

export function readJsonLines<Row>(path: string): Row[] {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

/** Each row as the item of an author of its own. */
export function asInboxItem({ id, title, text }: Omit<Labelled, "label">): InboxItem {
  const unknown = { url: null, published_at: null, reactions: null, own: false, handed_over: false };
  return { id: String(id), source: "bench", author: `author ${id}`, title, text, ...unknown };
}
