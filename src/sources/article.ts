import { readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { LONGEST_ARTICLE, type Manuscript } from "../domain/article.js";
import { Blocked, describeError } from "../domain/block.js";
import { isGarbled } from "./garbled.js";

/** A file's text. Its byte-order mark is kept, so that a corrected copy differs in nothing else. */
export function manuscriptOf(name: string, bytes: Buffer, path: string | null): Manuscript {
  const text = decodeBuffer(bytes, { defaultEncoding: "utf-8" });
  if (text.includes("\0")) throw new Blocked("not-text", { name });
  if (isGarbled(text, bytes)) throw new Blocked("not-utf8", { name });
  const mark = bytes.subarray(0, 3).equals(Buffer.from("\uFEFF")) ? "\uFEFF" : "";
  const lines = text.includes("\n") ? text : text.replaceAll("\r", "\n");
  return { name, text: mark + lines, origin: "file", path, url: null, page_id: null };
}

export async function readManuscript(address: string): Promise<Manuscript> {
  const path = resolve(address);
  const unreadable = (error: unknown): never => {
    throw new Blocked("source-file-unreadable", { address, cause: describeError(error) });
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) throw new Blocked("source-not-a-file", { address });
  if (stats.size > 4 * LONGEST_ARTICLE) throw new Blocked("source-too-big", { address, megabytes: "4" });
  return manuscriptOf(basename(path), await readFile(path).catch(unreadable), path);
}
