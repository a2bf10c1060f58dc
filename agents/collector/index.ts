import type { Job, Worker } from "../../src/dispatch/worker.js";
import { DAY } from "../../src/domain/time.js";
import { platforms } from "../../src/platforms/registry.js";
import { screenManuscript } from "../../src/privacy/heard.js";
import { isWebAddress, localPath } from "../../src/sources/address.js";
import { readPage } from "../../src/sources/page/read.js";
import { readSource } from "../../src/sources/registry.js";
import { opmlSources, resolveSources } from "../../src/sources/resolve.js";

/** Part of the cache key. Raise it whenever pages are read differently, so that older readings are not served. */
const PAGE_READER_VERSION = 3;

const readLink: Job<"read-link" | "read-full-text"> = ({ material, settings }, { env, signal, cache }) => {
  const { url, trusted_origins } = material;
  // What a trusted request fetched must not answer an untrusted one.
  const key = `page:${PAGE_READER_VERSION}:${JSON.stringify([url, trusted_origins])}`;
  return cache.remember(
    key,
    DAY,
    async () => (await readPage(url, trusted_origins, { settings, env, signal })).item,
  );
};

const collect: Job<"collect" | "search"> = ({ material, settings }, { env, signal }) =>
  readSource(material.source, material.cursor, { settings, env, signal });

const readArticle: Job<"read-article"> = async (
  { material: { address, note, without_private = false }, settings },
  { env, home, signal },
) => {
  if (note) {
    const { readWholeNote } = await import("../../src/sources/ops-log/whole-note.js");
    return readWholeNote(address, note, without_private, { settings, env, signal });
  }
  if (!isWebAddress(address)) {
    return (await import("../../src/sources/article.js")).readManuscript(localPath(address) ?? address);
  }
  for (const { name: platform, readArticle } of platforms) {
    const page = await readArticle?.(address, { settings, env, home, signal });
    if (page) return { ...page, origin: "platform", platform, path: null, url: null };
  }
  const { readPageAsMarkdown } = await import("../../src/sources/page/markdown.js");
  return {
    ...(await readPageAsMarkdown(address, { settings, env, signal })),
    path: null,
    url: address,
    page_id: null,
  };
};

/** Every `collector-<kind>` is this worker: the source's kind picks the reader. It judges nothing. */
export const collector: Worker = {
  async "find-sources"({ material, settings }, { env, signal }) {
    if ("opml_base64" in material) {
      return { sources: opmlSources(Buffer.from(material.opml_base64, "base64")) };
    }
    return { sources: await resolveSources(material.address, { settings, env, signal }) };
  },
  collect,
  search: collect,
  "log-incidents": async (...job) => (await import("./incidents.js")).logIncidents(...job),
  "read-responses": async (...job) => (await import("./responses.js")).readResponses(...job),
  "read-article": async (brief, workplace) =>
    screenManuscript(await readArticle(brief, workplace), workplace.env),
  "read-link": readLink,
  "read-full-text": readLink,
};
