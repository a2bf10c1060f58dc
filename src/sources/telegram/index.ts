import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, pathOn, tidied } from "../short-address.js";

const HOSTS = String.raw`(?:t|telegram)\.me(?:/s(?=/))?`;
const NAME = /^@?([a-z]\w{3,31})$/i;
const POST = /^([a-z]\w{3,31})\/(\d+)$/i;

/** A public channel, read from its page on the web. */
export const telegram: SourceKind = {
  kind: "telegram",
  limit: 4,
  recognise(typed) {
    const words = tidied(typed);
    const rest = words.startsWith("@") ? words : afterName("telegram|tg", words);
    const name = NAME.exec(pathOn(HOSTS, rest ?? words) ?? rest ?? "")?.[1];
    return name ? named("telegram", `t.me/${name.toLowerCase()}`, `t.me/${name}`) : undefined;
  },
  read: fromReader(async () => (await import("./read.js")).readPosts),
  async readLink(url, access) {
    const [, name, id] = POST.exec(pathOn(HOSTS, url) ?? "") ?? [];
    return name && id ? (await import("./read.js")).readPost(name, id, access) : undefined;
  },
};
