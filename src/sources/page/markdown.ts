import { unescape as percentDecode } from "node:querystring";
import TurndownService from "turndown";
import { Blocked } from "../../domain/block.js";
import { webUrl } from "../../net/http.js";
import { oneLine } from "../../text/html.js";
import { fetchDocument, PAGE_MEGABYTES, textOf } from "../document.js";
import type { Access } from "../reader.js";
import { isHtmlPage, readableOf, requireText } from "./parse.js";

/** The article behind a link that the owner gave. Its relative links stay relative. */
export async function readPageAsMarkdown(
  url: string,
  access: Access,
): Promise<{ name: string; text: string; origin: "file" | "page" }> {
  const loading = { megabytes: PAGE_MEGABYTES, trustedOrigins: [webUrl(url).origin] };
  const document = await fetchDocument(url, loading, access);
  const source = textOf(document);
  // Markdown may open with an HTML tag, so a server that says "text" is believed.
  if (/^text\/(plain|(x-)?markdown)/i.test(document.contentType) || !isHtmlPage(document)) {
    if (source.trim() === "") throw new Blocked("page-no-text", { address: document.address });
    const file = new URL(document.address).pathname.split("/").at(-1);
    return { name: percentDecode(file || document.name), text: source, origin: "file" };
  }

  const { title, content, text } = readableOf(source);
  requireText(text, document.address);
  const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" });
  turndown.addRule("code", {
    filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
    replacement: (_, node) => `\n\n~~~~\n${node.textContent}\n~~~~\n\n`,
  });
  const heading = title ? `# ${turndown.escape(oneLine(title))}\n\n` : "";
  const name = oneLine(title) || document.name;
  return { name, text: `${heading}${turndown.turndown(content)}\n`, origin: "page" };
}
