import { createHash } from "node:crypto";
import type { Client } from "@notionhq/client";
import type { Photo } from "../../domain/publication.js";
import type { BodyBlock } from "./body-block.js";
import type { StoredBlock } from "./stored.js";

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

/** The photos that the page lacks, and the ids of our earlier ones that are no longer wanted. */
export function photoChanges(
  stored: StoredBlock[],
  photos: Photo[],
): { missing: BodyBlock[]; unwanted: string[] } {
  const within = (blocks: StoredBlock[]): StoredBlock[] =>
    blocks.flatMap((one) => [one, ...within(one.children)]);
  const held = within(stored).flatMap(({ id, content }) => {
    const name = /photo-[0-9a-f]{16}/.exec(content.file?.url ?? "")?.[0];
    return name ? [{ id, name }] : [];
  });
  const names = photos.map(nameOf);
  return {
    missing: photos.filter((_, index) => !held.some(({ name }) => name === names[index])).map(photoBlock),
    unwanted: held.filter(({ name }) => !names.includes(name)).map(({ id }) => id),
  };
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
