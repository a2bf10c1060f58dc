import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, searchIn, tidied } from "../short-address.js";

const SITE = /^(?:https?:\/\/)?news\.ycombinator\.com(?:\/(?:news|(show|ask))?)?$/i;
const THREAD = /^https?:\/\/news\.ycombinator\.com\/item\?id=(\d+)/i;

function listIn(rest: string): string {
  if (/^(front|top|hot|best|首页)?$/i.test(rest)) return "front";
  return /^(show|ask)$/i.test(rest) ? rest.toLowerCase() : `search/${searchIn(rest) ?? rest}`;
}

export const hackerNews: SourceKind = {
  kind: "hacker-news",
  recognise(typed) {
    const link = SITE.exec(tidied(typed));
    const rest = link ? (link[1] ?? "") : afterName("hn|hacker[ -]?news", typed);
    if (rest === undefined) return undefined;
    const list = listIn(rest);
    return named("hacker-news", `hn:${list}`, list === "front" ? "Hacker News" : `Hacker News ${list}`);
  },
  read: fromReader(async () => (await import("./read.js")).readStories),
  examine: async ({ address }, access) => (await import("./read.js")).listStories(address, access),
  async readLink(url, access) {
    const id = THREAD.exec(url)?.[1];
    return id ? (await import("./read.js")).readThread(id, access) : undefined;
  },
};
