import { isAbsolute } from "node:path";
import { Blocked } from "../../domain/block.js";
import type { SourceSpec } from "../../domain/source.js";
import { isNotionLink } from "../../platforms/notion/link.js";
import { accessOf } from "../../platforms/notion/settings.js";
import { isWebAddress } from "../address.js";
import { feed } from "../feed/index.js";
import { opsLogSource } from "../ops-log/source.js";
import type { Access, Reader } from "../reader.js";

/** What the owner published before the desk: `posts:` and then a folder, a feed, a Notion link or `notion`. */
export const readHistory: Reader = async (source, cursor, access) => {
  const place = source.address.replace(/^posts:/, "");
  const read = await readerOf(place);
  return read({ ...source, address: place }, cursor, access);
};

async function readerOf(place: string): Promise<Reader> {
  if (place === "notion" || isNotionLink(place)) return (await import("./notion.js")).readDatabase;
  if (isWebAddress(place)) return readOwnFeed;
  if (isAbsolute(place)) return (await import("./folder.js")).readFolder;
  throw new Blocked("history-address", { address: place });
}

const readOwnFeed: Reader = async (source, cursor, access) => {
  const { items, ...reading } = await feed.read(source, cursor, access);
  // The feed's own GUID comes back as one of the item's keys.
  const entries = items.map(({ id, keys, ...entry }) => ({
    ...entry,
    guid: keys.find((key) => key.startsWith("guid:")) ?? entry.url ?? id,
  }));
  return { ...reading, entries };
};

export async function tryHistory(source: SourceSpec, access: Access): Promise<unknown> {
  const place = source.address.replace(/^posts:/, "");
  if (place === "notion" || isNotionLink(place)) {
    const link = place === "notion" ? accessOf(access.settings, access.env)?.database : place;
    return (await import("../../platforms/notion/doctor.js")).openDatabase(link, access);
  }
  return isWebAddress(place) ? feed.read({ ...source, address: place }, {}, access) : opsLogSource(place);
}
