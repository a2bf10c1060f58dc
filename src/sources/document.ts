import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { Blocked, describeError } from "../domain/block.js";
import type { Cursor } from "../domain/source.js";
import { MEGABYTE } from "../net/body.js";
import { get, webUrl, withoutLogin } from "../net/http.js";
import { isWebAddress } from "./address.js";
import type { Access } from "./reader.js";

export const FEED_MEGABYTES = 50;
export const PAGE_MEGABYTES = 10;

/** The bytes of a file or of a web address. */
export type Document = {
  /** As a block may show it. */
  address: string;
  /** The file's or the site's name, for a source that gives no title. */
  name: string;
  /** Where the redirects ended; null for a file. */
  url: string | null;
  contentType: string;
  bytes: Uint8Array;
  /** The cursor that was passed still holds, and `bytes` is empty. */
  unchanged: boolean;
  cursor: Cursor;
};

type Loading = { megabytes: number; cursor?: Cursor };

/** Loads an address that the owner gave, which is why it may be a file or on a private network. */
export async function loadDocument(address: string, loading: Loading, access: Access): Promise<Document> {
  if (!isWebAddress(address)) return loadFile(address, loading);
  return fetchDocument(address, { ...loading, trustedOrigins: [webUrl(address).origin] }, access);
}

export async function fetchDocument(
  address: string,
  { megabytes, cursor, trustedOrigins }: Loading & { trustedOrigins: readonly string[] },
  { env, signal }: Access,
): Promise<Document> {
  const { validators, ...reply } = await get(address, {
    env,
    signal,
    megabytes,
    trustedOrigins,
    validators: cursor,
  });
  const name = new URL(reply.url).hostname.replace(/^www\./, "");
  return { ...reply, address: withoutLogin(new URL(address)), name, cursor: validators };
}

async function loadFile(address: string, { megabytes, cursor }: Loading): Promise<Document> {
  const unreadable = (error: NodeJS.ErrnoException): never => {
    if (error.code === "ENOENT") throw new Blocked("source-file-missing", { address });
    throw new Blocked("source-file-unreadable", { address, cause: describeError(error) });
  };
  const file = await stat(address).catch(unreadable);
  if (!file.isFile()) throw new Blocked("source-not-a-file", { address });
  if (file.size > megabytes * MEGABYTE) {
    throw new Blocked("source-too-big", { address, megabytes: `${megabytes}` });
  }

  const version = `${file.size} ${file.mtimeMs}`;
  const unchanged = cursor?.version === version;
  const bytes = unchanged ? new Uint8Array() : await readFile(address).catch(unreadable);
  return {
    address,
    name: basename(address),
    url: null,
    contentType: "",
    bytes,
    unchanged,
    cursor: { version },
  };
}

export function textOf({ bytes, contentType }: Pick<Document, "bytes" | "contentType">): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    transportLayerEncodingLabel: /charset=["']?([\w-]+)/i.exec(contentType)?.[1],
    defaultEncoding: "utf-8",
  });
}
