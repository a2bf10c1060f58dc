import type { Client, PageObjectResponse } from "@notionhq/client";
import { Blocked } from "../../domain/block.js";
import type { Adaptation } from "../../domain/publication.js";
import type { Sending } from "../platform.js";
import { editsFor, firstDifference, passagesOn } from "./edits.js";
import {
  type Field,
  isSameValue,
  propertiesOf,
  read,
  type Values,
  valuesOf,
  writtenFields,
} from "./fields.js";
import { type Passage, passagesOf } from "./passages.js";
import { readBlocks } from "./stored.js";

/** A page that the owner wrote in Notion, and the approved text that it is to show. */
export type OwnersPage = { client: Client; page: PageObjectResponse; fields: Field[]; sending: Sending };

export type Check = { name: string; passed: boolean };

/** Everything is worked out before the first write, so a page that cannot be finished is left as it is. */
export async function completeOwnersPage(owners: OwnersPage): Promise<void> {
  const { client, page, sending } = owners;
  if (sending.photos.length > 0) throw new Blocked("notion-photos-on-own-page");
  const before = sending.replaces ?? sending.text;
  const wrong = differing(owners, sending.text);
  const written = writtenFields(page, sending.settings.notion);
  const foreign = differing(owners, before).find((field) => field.name in written && wrong.includes(field));
  if (foreign) throw new Blocked("notion-page-changed", { where: foreign.property });

  const edits = editsFor(await readBlocks(client, page.id), before.body, sending.text.body);
  for (const edit of edits) await client.blocks.update(edit);
  // The status goes with this last write, so the blog never shows half of the fixes.
  if (wrong.length > 0) {
    const properties = propertiesOf(wrong, valuesFor(owners, sending.text));
    await client.pages.update({ page_id: page.id, properties });
  }
}

export async function checkOwnersPage(owners: OwnersPage): Promise<Check[]> {
  const { client, page, fields, sending } = owners;
  const wrong = differing(owners, sending.text);
  const held = page.in_trash ? [] : passagesOn(await readBlocks(client, page.id));
  const approved = passagesOf(sending.text.body);
  const images = (passages: Passage[]) => passages.filter(({ isImage }) => isImage).length;
  return [
    ...fields.map((field) => ({ name: field.name, passed: !wrong.includes(field) })),
    { name: "body", passed: !firstDifference(held, approved) },
    ...(images(approved) > 0 ? [{ name: "images", passed: images(held) === images(approved) }] : []),
  ];
}

/** The page keeps its own date and type, and gets ours only where it has none. */
export function valuesFor({ page, fields, sending }: OwnersPage, text: Adaptation): Values {
  const values = valuesOf({ ...sending, text }, text.slug.trim());
  for (const field of fields.filter(({ name }) => name === "date" || name === "type")) {
    const own = read(page, field);
    if (own.length > 0) values[field.name] = own;
  }
  return values;
}

/** Both sides are tidied alike, so a stray space or a comma in the owner's own values is no difference. */
function differing(owners: OwnersPage, text: Adaptation): Field[] {
  const { page, fields, sending } = owners;
  const written = writtenFields(page, sending.settings.notion);
  const held = valuesFor(owners, { ...text, ...written });
  const wanted = valuesFor(owners, text);
  return fields.filter((field) => {
    const value = field.name in written ? held[field.name] : read(page, field);
    return !isSameValue(field, value, wanted[field.name]);
  });
}
