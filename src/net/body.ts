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

const SERVICE_MEGABYTES = 16;

/** A service's reply as text. One that is too large fails as a broken connection does. */
export async function readServiceText(response: Response): Promise<string> {
  const bytes = await readBody(response, SERVICE_MEGABYTES);
  if (!bytes) throw new Error(`the reply is larger than ${SERVICE_MEGABYTES} MB`);
  return new TextDecoder().decode(bytes);
}
