import { createHash } from "node:crypto";
import type { Client } from "@notionhq/client";
import type { Photo } from "../../domain/publication.js";
import type { BodyBlock } from "./blocks.js";

/**
 * The name comes back in the address of the stored file, which is all that tells one photo from another.
 * It lacks the extension, which Notion may respell.
 */
export function nameOf({ bytes }: Photo): string {
  const fingerprint = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
  return `photo-${fingerprint}`;
}

export function photoBlock(photo: Photo): BodyBlock {
  return { type: "image", content: {}, children: [], photo };
}

/**
 * The block as it can be appended. Notion discards an upload that no block takes up,
 * so a photo is sent just before it is needed, and sending it again leaves nothing behind.
 */
export async function withUpload(client: Client, block: BodyBlock): Promise<BodyBlock> {
  const { photo } = block;
  if (!photo) return block;
  const filename = `${nameOf(photo)}.${photo.type.replace("image/", "")}`;
  const { id } = await client.fileUploads.create({ mode: "single_part", filename, content_type: photo.type });
  const data = new Blob([new Uint8Array(photo.bytes)], { type: photo.type });
  await client.fileUploads.send({ file_upload_id: id, file: { filename, data } });
  return { ...block, content: { type: "file_upload", file_upload: { id } } };
}
