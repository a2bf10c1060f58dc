/** A page that the desk is still writing. It is made to hold the approved text and nothing else. */

import { compareBody, writeBody } from "./body.js";
import type { BodyBlock } from "./body-block.js";
import { isFittingTitle } from "./faults.js";
import { type Field, holds, propertiesOf, read, type Values } from "./fields.js";
import type { Check, OpenPage } from "./page.js";
import { hasItsCover, setCover, withPhotos } from "./photos.js";

export async function completeNewPage(open: OpenPage, body: BodyBlock[], values: Values): Promise<void> {
  const { client, page, fields, sending } = open;
  await writeBody(client, page.id, withPhotos(body, sending.photos));
  await setCover(client, page, sending.photos);
  // The status goes with this last write, so the blog never shows half an article.
  const wrong = fields.filter((field) => !holds(page, field, values));
  if (wrong.length > 0)
    await client.pages.update({ page_id: page.id, properties: propertiesOf(wrong, values) });
}

export async function checkNewPage(open: OpenPage, body: BodyBlock[], values: Values): Promise<Check[]> {
  const { client, page, fields, sending } = open;
  const { photos } = sending;
  const isRight = (field: Field) =>
    holds(page, field, values) &&
    (field.name !== "title" ||
      isFittingTitle(read(page, field).join(""), sending.text.body, sending.settings));
  const held = page.in_trash
    ? { body: false, photos: false }
    : await compareBody(client, page.id, withPhotos(body, photos));
  return [
    ...fields.map((field) => ({ name: field.name, passed: isRight(field) })),
    { name: "body", passed: held.body },
    ...(photos.length > 0 ? [{ name: "photos", passed: held.photos && hasItsCover(page, photos) }] : []),
  ];
}
