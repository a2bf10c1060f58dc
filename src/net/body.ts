import type { Response } from "undici";

export const MEGABYTE = 1024 * 1024;

/** A reply's bytes after decompression, or undefined once they pass the limit, at which it hangs up. */
export async function readBody(response: Response, megabytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > megabytes * MEGABYTE) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
