import { documentFormatOf } from "../../documents/format.js";
import { readDocument } from "../../documents/read.js";
import type { Block } from "../../domain/block.js";
import { webUrl } from "../../net/http.js";
import { inThread } from "../../threads/in-thread.js";
import { fetchDocument, LINK_MEGABYTES } from "../document.js";
import type { Access } from "../reader.js";
import type { MarkdownPage } from "./to-markdown.js";

const converter = inThread<typeof import("./to-markdown.js")>("src/sources/page/to-markdown");

/** The article behind a link that the owner gave. */
export async function readPageAsMarkdown(url: string, access: Access): Promise<MarkdownPage> {
  const loading = { megabytes: LINK_MEGABYTES, trustedOrigins: [webUrl(url).origin] };
  const document = await fetchDocument(url, loading, access);
  if (documentFormatOf(document.bytes)) {
    const { title, text } = await readDocument(document.address, document.bytes, access.signal);
    return { name: title || document.name, text, origin: "page" };
  }
  const refusal: Block = { code: "source-too-heavy", values: { address: document.address } };
  return converter("markdownOf", [document], { signal: access.signal, refusal });
}
