import { join } from "node:path";
import type { Item } from "../../src/domain/item.js";
import type { Changes } from "../../src/domain/records.js";
import { after, DAY } from "../../src/domain/time.js";
import { exclusively, openDatabase } from "../../src/store/database.js";
import { writeItems } from "../../src/store/items.js";
import { readPublications, writePublication } from "../../src/store/publications.js";
import { readNewestDrafts, readTopics, writeDraft, writeTopic } from "../../src/store/topics.js";
import { startProgram } from "../../tests/support/program.js";
import { startWorld, type World } from "../../tests/support/world.js";
import { asInboxItem } from "../data.js";
import { makeItems } from "../latency/items.js";
import { patiently } from "../latency/rounds.js";
import { mean } from "../random.js";

const A_DAY = { items: 400, topics: 3, sources: 8, notes: 5 };
/** After this many days, only notes and the sources of topics are left. */
const DAYS_KEPT = 33;
const ROUNDS = 9;

/** The made-up items have none of these, so each note ends with one. */
const SENTENCES = [
  "记忆不该按年龄过期。",
  "The agent lost its memory.",
  "缓存昨晚被击穿了。",
  "A retry after a timeout.",
];
/** Words of the notes in both languages, common and rare made-up words, and words that nothing has. */
const SOUGHT = ["记忆", "memory", "超时 重试", "cache", "da", "bebe dake", "丁七", "sourdough", "量子计算"];

async function withProgram<T>({ home, env }: World, work: () => Promise<T>): Promise<T> {
  const program = startProgram(["--home", home], env);
  try {
    return await work();
  } finally {
    await program.stop();
  }
}

/** Fills the store as so many days would have, with copies of the one post that the desk has really published. */
async function age({ home }: World, days: number, seed: number): Promise<number> {
  const db = await openDatabase(join(home, "copydesk.db"));
  const [[topic], [draft], [publication]] = [
    await readTopics(db, [1]),
    await readNewestDrafts(db, [1]),
    await readPublications(db, [1]),
  ];
  let stored = 0;
  for (let day = 0; day < days; day++) {
    const at = after(new Date().toISOString(), (day - days) * DAY);
    const count = day >= days - DAYS_KEPT ? A_DAY.items : A_DAY.topics * A_DAY.sources + A_DAY.notes + 1;
    const items = makeItems(count, seed + day).map(({ title, text }, place): Item => {
      const own = place >= count - A_DAY.notes;
      const words = own ? `${text} ${SENTENCES[place % SENTENCES.length]}` : text;
      const item = asInboxItem({ id: `${day}-${place}`, title, text: words });
      const times = { collected_at: at, expires_at: at, shortlisted_at: null };
      return {
        ...item,
        ...times,
        own,
        keys: [item.id],
        teaser: false,
        source_id: null,
        posted: false,
        status: "merged",
      };
    });
    await exclusively(db, async (store) => {
      await writeItems(store, {
        new_items: items,
        rewritten_items: [],
        item_statuses: [],
      } as unknown as Changes);
      for (let nth = 0; nth < A_DAY.topics; nth++) {
        const id = 1000 + day * A_DAY.topics + nth;
        const sources = items.slice(nth * A_DAY.sources, (nth + 1) * A_DAY.sources);
        const [title, body] = [sources[0].title, sources.map(({ text }) => text.slice(0, 400)).join("\n\n")];
        const status = nth === 0 ? "published" : "rejected";
        await writeTopic(store, {
          ...topic,
          id,
          title,
          status,
          updated_at: at,
          merged_source_ids: sources.map((item) => item.id),
        });
        if (nth > 0) continue;
        await writeDraft(store, { ...draft, topic_id: id, title, own_text: body });
        await writePublication(store, {
          ...publication,
          topic_id: id,
          notes: {},
          text: { ...publication.text, title, body },
        });
      }
    });
    stored += count;
  }
  await db.destroy();
  return stored;
}

/** From `/search` to its answer in the chat: each term's median, and their mean. */
export async function measureSearch(days: number, seed: number) {
  const world = await startWorld({ model: false });
  const { owner } = world;
  async function ask(line: string, wanted: string): Promise<number> {
    const [last, start] = [owner.messages.at(-1), performance.now()];
    owner.send(line);
    await owner.waitFor(wanted, { after: last, ...patiently });
    return performance.now() - start;
  }
  try {
    await withProgram(world, async () => {
      await ask("/post A first post.", "preview");
      await ask("/publish 1", "1 of 1");
    });
    const items = await age(world, days, seed);
    const medians = await withProgram(world, async () => {
      const times = SOUGHT.map((): number[] => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [at, term] of SOUGHT.entries()) times[at].push(await ask(`/search ${term}`, term));
      }
      return times.map((all) => all.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
    });
    return { days, items, ms: mean(medians), slowest: Math.max(...medians) };
  } finally {
    await world.stop();
  }
}
