import { rss } from "../../tests/doubles/site.js";
import { startWorld, type World } from "../../tests/support/world.js";
import { makeItems } from "../latency/items.js";
import { deskIn, startBot } from "./starts.js";

export const FEEDS = 200;
export const DELAY_MS = 200;
export const ITEMS_PER_FEED = 5;
const patiently = { timeoutMs: 120_000 };

/** Gives their addresses, which are the same for every seed. */
function serveFeeds({ site }: World, seed: number): string[] {
  const items = makeItems(FEEDS * ITEMS_PER_FEED, seed).map((item) => ({ ...item, date: new Date() }));
  return Array.from({ length: FEEDS }, (_, index) => {
    const entries = items.slice(index * ITEMS_PER_FEED, (index + 1) * ITEMS_PER_FEED);
    site.serve(`/${index}.xml`, rss(`Feed ${index}`, entries), { delayMs: DELAY_MS });
    return `${site.url}/${index}.xml`;
  });
}

async function follow({ owner }: World, addresses: string[]): Promise<void> {
  const outlines = addresses.map((address) => `<outline type="rss" text="${address}" xmlUrl="${address}"/>`);
  owner.sendDocument("feeds.opml", `<opml version="2.0"><head/><body>${outlines.join("")}</body></opml>`);
  await owner.waitFor(/new items/, patiently);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** In milliseconds. The desk must also parse and store every item, where the plain loop only downloads. */
export async function measureCollection(seed: number): Promise<{ desk: number; oneByOne: number }> {
  const world = await startWorld();
  const { owner } = world;
  const { stop } = startBot(deskIn(world), world);
  try {
    await follow(world, serveFeeds(world, seed));
    // Every item is new again, so no feed can answer "not modified".
    const addresses = serveFeeds(world, seed + 1);
    const desk = await timed(() => {
      const after = owner.messages.at(-1);
      owner.send("/collect");
      return owner.waitFor(`${(FEEDS * ITEMS_PER_FEED).toLocaleString("en")} new items`, {
        after,
        ...patiently,
      });
    });
    const oneByOne = await timed(async () => {
      for (const address of addresses) await (await fetch(address)).arrayBuffer();
    });
    return { desk, oneByOne };
  } finally {
    await stop();
    await world.stop();
  }
}
