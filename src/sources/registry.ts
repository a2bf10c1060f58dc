import { Blocked } from "../domain/block.js";
import type { Cursor, SourceSpec } from "../domain/source.js";
import type { DocumentKind } from "./parse.js";
import type { Access, Collected, Reader } from "./reader.js";

type Collect = (source: SourceSpec, cursor: Cursor, access: Access) => Promise<Collected>;

/** Each kind's code is loaded when it is first read, so that the desk starts fast. */
const kinds = new Map<string, Collect>([
  ["feed", fromDocument("feed")],
  ["page", fromDocument("page")],
  ["jsonl", fromDocument("jsonl")],
  ["ops-log", async (...call) => (await import("./ops-log/read.js")).readOpsLog(...call)],
  ["history", asOwnPosts(fromReader(async () => (await import("./history/read.js")).readHistory))],
  ["moltbook", fromReader(async () => (await import("./moltbook/read.js")).readMoltbook)],
]);

export const sourceKinds: string[] = [...kinds.keys()];

/** All of a source's entries in its own order, repeats included, whatever their age. */
export async function readSource(source: SourceSpec, cursor: Cursor, access: Access): Promise<Collected> {
  const collect = kinds.get(source.kind);
  if (!collect) throw new Blocked("source-kind-unknown", { kind: source.kind });
  return collect(source, cursor, access);
}

/** A kind that is one file or one web address. */
function fromDocument(kind: DocumentKind): Collect {
  return async ({ address }, cursor, access) => {
    const { FEED_MEGABYTES, loadDocument, PAGE_MEGABYTES } = await import("./document.js");
    const { parseDocument } = await import("./parse.js");
    const megabytes = kind === "page" ? PAGE_MEGABYTES : FEED_MEGABYTES;
    const document = await loadDocument(address, { megabytes, cursor }, access);
    if (document.unchanged) return { title: "", items: [], cursor: document.cursor, skipped: [] };
    return parseDocument(kind, address, document, access);
  };
}

/** A kind that does its own fetching. */
function fromReader(load: () => Promise<Reader>): Collect {
  return async (source, cursor, access) => {
    const { identified } = await import("./identity.js");
    const read = await load();
    return identified(source.address, await read(source, cursor, access));
  };
}

/** The owner may follow their own blog as a feed too, and that copy must not keep the post out. */
function asOwnPosts(collect: Collect): Collect {
  return async (...call) => {
    const { items, ...rest } = await collect(...call);
    const posts = items.map((item) => ({ ...item, keys: item.keys.map((key) => `posted:${key}`) }));
    return { ...rest, items: posts };
  };
}
