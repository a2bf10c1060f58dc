import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, pathOn, searchIn } from "../short-address.js";

const HOST = String.raw`news\.ycombinator\.com`;
const THREAD = /^https?:\/\/news\.ycombinator\.com\/item\?id=(\d+)/i;

function listIn(name: string): string | undefined {
  if (/^(front(?: ?page)?|news|top|hot|best|首页|热榜|热门)?$/i.test(name)) return "front";
  return /^(show|ask)$/i.test(name) ? name.toLowerCase() : undefined;
}

export const hackerNews: SourceKind = {
  kind: "hacker-news",
  recognise(typed) {
    const rest = afterName("hn|hacker[ -]?news", typed);
    const path = pathOn(HOST, rest ?? typed);
    const written = path ?? rest;
    if (written === undefined) return undefined;
    const list = listIn(written);
    if (list === "front") return named("hacker-news", "hn:front", "Hacker News");
    if (list) return named("hacker-news", `hn:${list}`, `Hacker News ${list}`);
    const words = path === undefined && searchIn(written);
    if (!words) return undefined;
    return named("hacker-news", `hn:search/${words.toLowerCase()}`, `Hacker News search/${words}`);
  },
  read: fromReader(async () => (await import("./read.js")).readStories),
  examine: async ({ address }, access) => (await import("./read.js")).listStories(address, access),
  async readLink(url, access) {
    const id = THREAD.exec(url)?.[1];
    return id ? (await import("./read.js")).readThread(id, access) : undefined;
  },
};
