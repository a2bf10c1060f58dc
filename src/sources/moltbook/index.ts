import type { SourceKind } from "../reader.js";
import { fromReader } from "../reading.js";
import { moltbookSource, postIdAt } from "./address.js";

export const moltbook: SourceKind = {
  kind: "moltbook",
  recognise: moltbookSource,
  search: {
    site: "Moltbook",
    // Nearly all that is said there is in English.
    addressOf: (terms) => `moltbook:search/${terms.find((term) => /^[ -~]+$/.test(term)) ?? terms[0]}`,
  },
  service: {
    name: "moltbook",
    title: "Moltbook",
    english: true,
    search: async (...call) => (await import("./read.js")).findPosts(...call),
  },
  read: fromReader(async () => (await import("./read.js")).readMoltbook),
  examine: async ({ address }, access) => (await import("./read.js")).tryMoltbook(address, access),
  async readLink(url, access) {
    const id = postIdAt(url);
    return id ? (await import("./read.js")).readPost(id, access) : undefined;
  },
};
