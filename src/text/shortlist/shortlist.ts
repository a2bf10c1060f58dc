import type { InboxItem } from "../../domain/item.js";
import type { Memory } from "../../domain/settings.js";
import { voicesOf } from "../voices.js";

export type ShortlistInput = { items: InboxItem[]; memory: Memory; recentTitles: string[]; size: number };
export type Group = { item_ids: string[]; voices: number; sites: number; score: number; focus: string[] };

export function shortlist({ items, size }: ShortlistInput): Group[] {
  return voicesOf(items)
    .slice(0, size)
    .map((copies) => ({ item_ids: copies.map(({ id }) => id), voices: 1, sites: 1, score: 0, focus: [] }));
}
