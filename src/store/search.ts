import { sql } from "kysely";
import { draftBody } from "../domain/draft.js";
import type { FoundText } from "../domain/message.js";
import type { FoundItem, ItemSearch } from "../domain/records.js";
import { readPublications } from "./publications.js";
import type { Db } from "./tables.js";
import { readNewestDrafts } from "./topics.js";

const MOST_HITS = 5;
const MOST_READ = 200;

export function contains(
  column: "title" | "text" | "source" | "record" | "request" | "material",
  word: string,
) {
  const pattern = `%${word.toLowerCase().replace(/[!%_]/g, "!$&")}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like ${pattern} escape '!'`;
}

/** A Latin word must stand by itself, or "rust" would find "trust". */
function holdsWord(text: string, word: string): boolean {
  return !/^\w+$/.test(word) || new RegExp(`(?<![a-z])${word}`, "i").test(text);
}

function wordListsOf(terms: readonly string[]): string[][] {
  const spellings = new Set(
    terms.flatMap((term) => [term, term.normalize("NFKC")]).filter((term) => !term.includes("\0")),
  );
  // Chinese is typed without spaces, so 超时重试 also asks for 超时 and 重试 apart.
  for (const term of terms.filter((one) => /^[^\s]{3,40}$/.test(one) && /\p{sc=Han}/u.test(one))) {
    const parts = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(term)].map(
      ({ segment }) => segment,
    );
    if (parts.some(({ length }) => length > 1)) spellings.add(parts.join(" "));
  }
  return [...spellings]
    .map((term) => term.split(/[\s,，、]+/).filter(Boolean))
    .filter(({ length }) => length > 0);
}

function holdsAny(text: string, wordLists: readonly string[][]): boolean {
  const folded = text.toLowerCase();
  return wordLists.some((words) =>
    words.every((word) => folded.includes(word.toLowerCase()) && holdsWord(text, word)),
  );
}

/** The newest topics whose draft or published text holds every word of any one term. */
export async function searchTexts(db: Db, terms: readonly string[]): Promise<FoundText[]> {
  const wordLists = wordListsOf(terms);
  if (wordLists.length === 0) return [];
  const stored = wordLists.map((words) =>
    words.map((word) => contains("record", JSON.stringify(word).slice(1, -1))),
  );
  const likely = new Set<number>();
  for (const table of ["drafts", "publications"] as const) {
    const rows = await db
      .selectFrom(table)
      .select("topic_id")
      .where(({ and, or }) => or(stored.map((all) => and(all))))
      .orderBy("topic_id", "desc")
      .limit(MOST_READ)
      .execute();
    for (const { topic_id } of rows) likely.add(topic_id);
  }

  // A record also holds its field names and its checks, so the words are looked for again in the texts alone.
  const publications = await readPublications(db, [...likely]);
  const drafts = (await readNewestDrafts(db, [...likely])).sort((a, b) => b.topic_id - a.topic_id);
  const found = drafts.flatMap((draft) => {
    const { topic_id, title } = draft;
    const own = publications.filter((publication) => publication.topic_id === topic_id);
    const texts = [
      `${title}\n${draftBody(draft)}`,
      ...own.flatMap(({ text }) => (text ? `${text.title}\n${text.body}` : [])),
    ];
    const posts = own
      .filter(({ state }) => state === "success")
      .map(({ platform, url }) => ({ platform, url }));
    return texts.some((text) => holdsAny(text, wordLists)) ? [{ topic_id, title, posts }] : [];
  });
  return found.slice(0, MOST_HITS);
}

/**
 * The newest items that hold every word of any one term, those with it in their title first. LIKE rather than a
 * full-text index, which finds nothing for a two-character Chinese word.
 */
export async function searchItems(
  db: Db,
  terms: readonly string[],
  { among = "all", most = MOST_HITS }: ItemSearch = {},
): Promise<FoundItem[]> {
  const wordLists = wordListsOf(terms);
  if (wordLists.length === 0) return [];
  // A note is also known by its file's name.
  const columns = among !== "all" ? (["title", "text", "source"] as const) : (["title", "text"] as const);
  const matching = db
    .selectFrom("items")
    .select([
      "id",
      "title",
      "text",
      "url",
      "source",
      "status",
      "collected_at",
      "expires_at",
      "shortlisted_at",
      "posted",
    ])
    .where(({ and, or, eb }) =>
      or([
        eb("id", "in", terms),
        ...wordLists.map((words) =>
          and(words.map((word) => or(columns.map((column) => contains(column, word))))),
        ),
      ]),
    )
    .where("title_only", "=", 0)
    .orderBy("collected_at", "desc")
    .limit(MOST_READ);

  const matches = (text: string): boolean => holdsAny(text, wordLists);
  const best = async (query: typeof matching) =>
    (await query.execute())
      .filter((item) => terms.includes(item.id) || matches(columns.map((column) => item[column]).join(" ")))
      .sort((a, b) => Number(matches(b.title)) - Number(matches(a.title)));
  // Neither a year of commits nor a day of news may push the other out.
  const strangers = matching.where("own", "=", 0);
  const own = await best(matching.where("own", "=", 1));
  const outside =
    among === "notes" ? [] : await best(among === "all" ? strangers : strangers.where("handed_over", "=", 1));
  const hits = [...own.slice(0, Math.max(Math.floor(most / 2), most - outside.length)), ...outside].slice(
    0,
    most,
  );

  const found: FoundItem[] = [];
  for (const hit of hits) {
    const topic = await db
      .selectFrom("topics")
      .select("id")
      .where(contains("record", `"${hit.id}"`))
      .orderBy("id", "desc")
      .executeTakeFirst();
    found.push({ ...hit, posted: hit.posted === 1, topic_id: topic?.id ?? null });
  }
  return found;
}
