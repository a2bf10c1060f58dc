import { parseAtomFeed, parseJsonFeed, parseRdfFeed, parseRssFeed } from "feedsmith";
import { isWebAddress } from "../address.js";

/** Text that may hold HTML, unless its `type` says that it is plain. */
export type Field = { value?: string; type?: string };

/** An entry as the feed wrote it, under the same names whatever the format. */
export type EntryFields = {
  guid?: string;
  link?: string;
  base?: string;
  title?: Field;
  content?: Field;
  summary?: Field;
  author?: string;
  dates: (string | undefined)[];
  comments?: number;
};

/** An entry that could not be read is null. */
export type FeedFields = { title?: Field; base?: string; entries: (EntryFields | null)[] };

export function rssFields(xml: string): FeedFields {
  // feedsmith takes a feed with nothing in it for a broken one.
  if (/^<rss[^<>]*>\s*(<channel\s*\/>|<channel>\s*<\/channel>)?\s*(<\/rss>\s*)?$/i.test(xml.trimEnd())) {
    return { entries: [] };
  }
  const feed = parseRssFeed(xml);
  const entries = (feed.items ?? []).map((item) => {
    const guid = item.guid?.value;
    const permalink = guid && item.guid?.isPermaLink !== false && isWebAddress(guid) ? guid : undefined;
    return {
      guid,
      link: item.link ?? permalink ?? alternate(item.atom?.links),
      base: item.xml?.base,
      title: { value: item.title ?? item.dc?.titles?.[0] },
      content: { value: item.content?.encoded },
      summary: { value: item.description ?? item.itunes?.summary ?? item.media?.description?.value },
      author: item.dc?.creators?.[0] ?? item.authors?.[0]?.name ?? item.itunes?.author,
      dates: [item.pubDate, item.dc?.dates?.[0], item.atom?.published, item.atom?.updated],
      comments: item.slash?.comments,
    };
  });
  return { title: { value: feed.title }, base: feed.xml?.base, entries };
}

export function rdfFields(xml: string): FeedFields {
  const feed = parseRdfFeed(xml);
  const entries = (feed.items ?? []).map((item) => ({
    guid: item.rdf?.about,
    link: item.link,
    base: item.xml?.base,
    title: { value: item.title },
    content: { value: item.content?.encoded },
    summary: { value: item.description ?? item.dc?.descriptions?.[0] },
    author: item.dc?.creators?.[0],
    dates: [item.dc?.dates?.[0]],
    comments: item.slash?.comments,
  }));
  return { title: { value: feed.title }, base: feed.xml?.base, entries };
}

export function atomFields(xml: string): FeedFields {
  if (/^<feed[^<>]*(\/>|>\s*<\/feed>)$/i.test(xml.trimEnd())) return { entries: [] };
  const feed = parseAtomFeed(xml);
  const entries = (feed.entries ?? []).map((entry) => ({
    guid: entry.id,
    link: alternate(entry.links),
    base: entry.xml?.base,
    title: entry.title,
    content: entry.content,
    summary: entry.summary ?? { value: entry.media?.groups?.[0]?.description?.value, type: "text" },
    author: entry.authors?.[0]?.name ?? entry.dc?.creators?.[0] ?? feed.authors?.[0]?.name,
    dates: [entry.published, entry.updated],
    comments: entry.thr?.total,
  }));
  return { title: feed.title, base: feed.xml?.base, entries };
}

export function jsonFields(json: string): FeedFields {
  const feed = parseJsonFeed(JSON.parse(json));
  const entries = (feed.items ?? []).map((item) => ({
    guid: item.id,
    link: item.url ?? item.external_url,
    title: { value: item.title },
    content: item.content_html ? { value: item.content_html } : { value: item.content_text, type: "text" },
    summary: { value: item.summary, type: "text" },
    author: (item.authors ?? feed.authors)?.[0]?.name,
    dates: [item.date_published, item.date_modified],
  }));
  return { title: { value: feed.title }, entries };
}

function alternate(links: { href?: string; rel?: string; type?: string }[] = []): string | undefined {
  const alternates = links.filter(({ rel = "alternate" }) => rel === "alternate");
  return (alternates.find(({ type = "text/html" }) => type.includes("html")) ?? alternates[0])?.href;
}
