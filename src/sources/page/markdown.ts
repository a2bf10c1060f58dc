import type { Block } from "../../domain/block.js";
import { webUrl } from "../../net/http.js";
import { inThread } from "../../threads/in-thread.js";
import { fetchDocument, PAGE_MEGABYTES } from "../document.js";
import type { Access } from "../reader.js";
import type { MarkdownPage } from "./to-markdown.js";

const converter = inThread<typeof import("./to-markdown.js")>("src/sources/page/to-markdown");

/** The article behind a link that the owner gave. */
export async function readPageAsMarkdown(url: string, access: Access): Promise<MarkdownPage> {
  const loading = { megabytes: PAGE_MEGABYTES, trustedOrigins: [webUrl(url).origin] };
  const document = await fetchDocument(url, loading, access);
  const refusal: Block = { code: "source-too-heavy", values: { address: document.address } };
  return converter("markdownOf", [document], { signal: access.signal, refusal });
}
