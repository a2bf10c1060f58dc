import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, tidied } from "../short-address.js";

const SITE = /^(?:https?:\/\/)?(?:t|telegram)\.me\/(?:s\/)?/i;
const NAME = /^@?([a-z]\w{3,31})\/?$/i;
const POST = /^([a-z]\w{3,31})\/(\d+)(?:[?#]|$)/i;

/** A public channel, read from its page on the web. */
export const telegram: SourceKind = {
  kind: "telegram",
  limit: 4,
  recognise(typed) {
    const words = tidied(typed);
    const written = SITE.test(words)
      ? words.replace(SITE, "")
      : words.startsWith("@")
        ? words
        : afterName("telegram|tg", words);
    const name = NAME.exec(written ?? "")?.[1];
    return name ? named("telegram", `t.me/${name.toLowerCase()}`, `t.me/${name}`) : undefined;
  },
  read: fromReader(async () => (await import("./read.js")).readPosts),
  async readLink(url, access) {
    const [, name, id] = (SITE.test(url) && POST.exec(url.replace(SITE, ""))) || [];
    return name && id ? (await import("./read.js")).readPost(name, id, access) : undefined;
  },
};
