import { walkHtml } from "../../text/html.js";

/** What Weibo turns into a link without changing its words: a topic or a name. */
const KEEPS_ITS_WORDS = /^[#@]/;

/**
 * A long post's HTML as the text that was typed. Weibo shows an emoticon such as `[笑]` as a picture with
 * those words as its `alt`, and an address as a link that reads 网页链接 or the page's title.
 */
export function typedText(html: string): string {
  const parts: string[] = [];
  let link: { address: string; start: number } | undefined;
  walkHtml(html, {
    open(name, { href = "", alt = "" }) {
      if (name === "br") parts.push("\n");
      if (name === "img" && !link) parts.push(alt);
      if (name === "a") link = { address: href, start: parts.length };
    },
    close(name) {
      if (name !== "a" || !link) return;
      const words = parts.splice(link.start).join("");
      const isAddress = /^https?:/i.test(link.address) && !KEEPS_ITS_WORDS.test(words);
      parts.push(isAddress ? `${link.address} ` : words);
      link = undefined;
    },
    text: (text) => void parts.push(text),
  });
  return parts.join("");
}
