import { Blocked } from "../../domain/block.js";
import { baseOf } from "../../net/base.js";
import type { SourceKind } from "../reader.js";
import { afterName, named } from "../short-address.js";

/** A route of the owner's own RSSHub. The public one turns feed readers away. */
export const rsshub: SourceKind = {
  kind: "rsshub",
  limit: 4,
  recognise(typed) {
    const route = afterName("rsshub", typed)?.replace(/^\/*/, "/");
    return route && route !== "/" ? named("rsshub", `rsshub:${route}`, `RSSHub ${route}`) : undefined;
  },
  async read({ address }, cursor, access) {
    const { RSSHUB_URL, RSSHUB_KEY } = access.env;
    const written = `${baseOf(RSSHUB_URL)}${address.replace("rsshub:", "")}`;
    if (!RSSHUB_URL || !URL.canParse(written)) throw new Blocked("rsshub-none");
    const url = new URL(written);
    if (RSSHUB_KEY) url.searchParams.set("key", RSSHUB_KEY.trim());
    return (await import("../site.js")).readFeedAt(url.href, address, cursor, access);
  },
};
