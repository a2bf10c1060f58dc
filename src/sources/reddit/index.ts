import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, pathOn, tidied } from "../short-address.js";

const HOSTS = String.raw`(?:(?:www|old|new|m)\.)?reddit\.com`;
const SUBREDDIT = /^\/?r\/(\w{2,21})(?:\/(?:top|hot|new|best|rising))?\/?$/i;

export const reddit: SourceKind = {
  kind: "reddit",
  recognise(typed) {
    const rest = afterName("reddit", typed);
    const path = pathOn(HOSTS, rest ?? typed) ?? rest?.replace(/^(?!\/?r\/)/i, "r/") ?? tidied(typed);
    const name = SUBREDDIT.exec(path)?.[1];
    return name ? named("reddit", `r/${name.toLowerCase()}`, `r/${name}`) : undefined;
  },
  read: fromReader(async () => (await import("./read.js")).readSubreddit),
};
