import { baseOf } from "../../net/base.js";
import type { SourceKind } from "../reader.js";
import { afterName, named, tidied } from "../short-address.js";

const SUBREDDIT = /^(?:(?:https?:\/\/)?(?:www\.|old\.)?reddit\.com)?\/?r\/(\w{2,21})\/?(?:\?\S*)?$/i;

/** Its JSON needs a login, and its feed does not. The day's best posts stand in for the scores that the feed lacks. */
export const reddit: SourceKind = {
  kind: "reddit",
  recognise(typed) {
    const rest = afterName("reddit", typed);
    const name = SUBREDDIT.exec(rest ? rest.replace(/^(?!\/?r\/)/i, "r/") : tidied(typed))?.[1];
    return name ? named("reddit", `r/${name.toLowerCase()}`, `r/${name}`) : undefined;
  },
  async read({ address }, cursor, access) {
    const url = `${baseOf(access.env.REDDIT_BASE_URL, "https://www.reddit.com")}/${address}/top.rss?t=day`;
    const { items, ...rest } = await (await import("../site.js")).readFeedAt(url, address, cursor, access);
    return { ...rest, title: "", items: items.map((item) => ({ ...item, source: address })) };
  },
};
