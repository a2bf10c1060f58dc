import { checkLinks } from "../src/checks/links/index.js";
import type { Worker } from "../src/dispatch/worker.js";

export const linksChecker: Worker = {
  proofread({ material: { article, offline, doubts }, settings }, { env, signal, cache }) {
    // The owner named these themselves: where the article stands, and their own blog.
    const own = [article.url, settings.notion.blog_url].filter((url) => url && URL.canParse(url));
    const trustedOrigins = [
      ...own.map((url) => new URL(url ?? "").origin),
      ...settings.check.trusted_origins,
    ];
    return checkLinks(article, {
      offline,
      env,
      signal,
      cache,
      trustedOrigins,
      ...(doubts.length > 0 && { doubts }),
    });
  },
};
