import { Blocked } from "../../domain/block.js";
import type { CollectedItem } from "../../domain/item.js";
import { fetchDocument, LINK_MEGABYTES } from "../document.js";
import { identifyPage } from "../identity.js";
import { parseDocument } from "../parse.js";
import type { Access, PageLink } from "../reader.js";
import { sourceKinds } from "../registry.js";

/** One web page as an item: a link that the owner sent, or the full text behind a teaser. Never a file. */
export async function readPage(
  url: string,
  trustedOrigins: readonly string[],
  access: Access,
): Promise<{ item: CollectedItem; links: PageLink[] }> {
  for (const { readLink } of sourceKinds) {
    const entry = await readLink?.(url, access);
    if (entry) return { item: identifyPage(url, entry), links: [] };
  }
  const document = await fetchDocument(url, { megabytes: LINK_MEGABYTES, trustedOrigins }, access);
  const {
    items: [item],
    links = [],
  } = await parseDocument("page", url, document, access);
  if (!item) throw new Blocked("page-no-text", { address: document.address });
  return { item, links };
}
