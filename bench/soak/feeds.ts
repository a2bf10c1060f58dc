import { type RssEntry, rss, startSite } from "../../tests/doubles/site.js";
import { makeItems } from "../latency/items.js";

const SOURCES = 200;
export const ITEMS_A_DAY = 1000;

/** A quarter of the feeds have news on any one day. The others answer 304. */
const FEEDS_WITH_NEWS = 50;

/** Beside its 20 new entries, a feed still lists some that the desk knows. */
const ENTRIES_LISTED = 25;

/** Just long enough to count as a whole article. */
const TEXT_LENGTH = 620;

/** These carry only a headline, so a review that picks one fetches its page. */
const ITEMS_PER_TEASER = 20;

export async function startFeeds(seed: number) {
  const site = await startSite();
  const feeds = Array.from({ length: SOURCES }, (_, index) => ({
    path: `/feeds/${index}.xml`,
    entries: [] as RssEntry[],
  }));
  const serveAll = () => {
    for (const { path, entries } of feeds) site.serve(path, rss(path, entries));
  };
  serveAll();
  const [page] = makeItems(5, seed);
  site.serve("/post", `<html><title>${page.title}</title><article><p>${page.text}</p></article></html>`);

  return {
    addresses: feeds.map(({ path }) => site.url + path),
    /** The feeds take turns. */
    publish(day: number, date: Date): void {
      for (const [index, { title, text }] of makeItems(ITEMS_A_DAY, seed * 1000 + day).entries()) {
        const feed = feeds[(day * FEEDS_WITH_NEWS + (index % FEEDS_WITH_NEWS)) % SOURCES];
        const length = index % ITEMS_PER_TEASER === 0 ? 0 : TEXT_LENGTH;
        const entry = {
          title,
          text: "".padEnd(length, text),
          date,
          link: `${site.url}/post?id=${day}-${index}`,
        };
        feed.entries = [entry, ...feed.entries].slice(0, ENTRIES_LISTED);
      }
      serveAll();
      // The double's own records would count as the desk's memory.
      site.requests.length = 0;
    },
    stop: site.stop,
  };
}
