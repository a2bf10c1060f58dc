import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { afterName, named, tidied } from "../short-address.js";
import { knownLists } from "./lists.js";

const HOT = / ?的?(?:热搜榜?|热榜|热门|人气榜|hot (?:list|search))$/i;

/** The hot lists of Chinese sites, through NewsNow. */
export const hotList: SourceKind = {
  kind: "hot-list",
  titles_only: true,
  recognise(typed) {
    const words = tidied(typed);
    const rest = afterName("hot|newsnow|热榜", words);
    if (rest === undefined && !HOT.test(words)) return undefined;
    const name = (rest ?? words).replace(HOT, "").toLowerCase();
    const known = knownLists.find(({ id, names }) => id === name || names.split("|").includes(name));
    if (known) return named("hot-list", `hot:${known.id}`, known.title);
    // Any other of NewsNow's lists goes by its id, but "hot sauce" names none.
    const isId = rest !== undefined && !/^hot [^:]/i.test(words) && /^[a-z\d-]{2,40}$/.test(name);
    return isId ? named("hot-list", `hot:${name}`, `NewsNow ${name}`) : undefined;
  },
  read: fromReader(async () => (await import("./read.js")).readHotList),
};
