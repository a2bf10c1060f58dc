/** Expressions that run inside the page. Their arguments go in as JSON, and so stay data. */
import { z } from "zod";
import type { Target } from "./tab.js";

const literal = JSON.stringify;

export const replySchema = z.object({ status: z.number(), body: z.string() });

/** An array of the visible elements that match. */
export function elements({ css, labels }: Target): string {
  return `[...document.querySelectorAll(${literal(css)})]
    .filter((element) => element.getClientRects().length > 0)
    .filter((element) => ${literal(labels ?? null)}?.includes(element.textContent.trim()) ?? true)`;
}

/** Calls a route as the page itself would: with its cookies and Referer, and the CSRF header. */
export function request(path: string, body: object | undefined, ms: number): string {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  return `(async () => {
    const token = decodeURIComponent(/(?:^|; )XSRF-TOKEN=([^;]*)/.exec(document.cookie)?.[1] ?? "");
    const response = await fetch(${literal(path)}, {
      ...${literal(options)},
      headers: { "content-type": "application/json", "x-xsrf-token": token },
      cache: "no-store",
      signal: AbortSignal.timeout(${Math.ceil(ms)}),
    });
    return { status: response.status, body: await response.text() };
  })()`;
}

/** The latest reply that `listen` overheard, or null. Status 0 means that the connection failed. */
export const overheard = "window.copydeskReply ?? null";

export function listen(path: string): string {
  return `(() => {
    window.copydeskReply = null;
    const keep = (url, status, body) => {
      if (String(url).includes(${literal(path)})) window.copydeskReply = { status, body };
    };
    const { open } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.open = function (method, url, ...rest) {
      this.addEventListener("loadend", () => {
        const { status, response } = this;
        keep(url, status, typeof response === "string" ? response : JSON.stringify(response));
      });
      return open.call(this, method, url, ...rest);
    };
    const { fetch } = window;
    window.fetch = (input, options) => {
      const url = input.url ?? input;
      const answer = fetch(input, options);
      answer
        .then(async (response) => keep(url, response.status, await response.clone().text()))
        .catch(() => keep(url, 0, ""));
      return answer;
    };
    return true;
  })()`;
}
