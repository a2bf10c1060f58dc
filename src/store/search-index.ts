// One row for each thing that can be found, under the database's own full-text index: FTS5, or GIN on PostgreSQL.
import { type RawBuilder, sql } from "kysely";
import { type Draft, draftBody } from "../domain/draft.js";
import type { Item } from "../domain/item.js";
import type { Publication } from "../domain/publication.js";
import type { Topic } from "../domain/topic.js";
import { beginningOf, isWhole, type Query, tokensOf, tokensSought } from "../text/search-words.js";
import { type Db, inBatches, isPostgres } from "./tables.js";

/**
 * Each entry carries the token of its shelf, so that the index itself can filter by kind. No text
 * yields these tokens, since none of its own has a 0 before several letters.
 */
const SHELVES = { own: "0own", sent: "0sent", outside: "0outside", text: "0text" } as const;
export type Shelf = keyof typeof SHELVES;

/** PostgreSQL takes a megabyte of tokens for one row. No text within the stated limits has more different ones. */
const MOST_BYTES = 1_000_000;

/** A post is indexed again whenever its state changes, and the chat waits meanwhile. No real post is longer. */
const MOST_OF_A_POST = 100_000;

type Entry = { name: string; words: string };

function wordsOf(shelves: readonly Shelf[], text: string): string {
  const words = [...shelves.map((shelf) => SHELVES[shelf]), ...tokensOf(text)].join(" ");
  return Buffer.byteLength(words) <= MOST_BYTES
    ? words
    : words.slice(0, words.lastIndexOf(" ", MOST_BYTES / 3));
}

type Indexed = Pick<Item, "id" | "title" | "text" | "source" | "own" | "handed_over">;

export function entryOfItem({ id, title, text, source, own, handed_over }: Indexed): Entry {
  const shelves: Shelf[] = own ? ["own"] : handed_over ? ["outside", "sent"] : ["outside"];
  // A note is also known by its file's name.
  return {
    name: `item ${id}`,
    words: wordsOf(shelves, `${title}\n${text}\n${own || handed_over ? source : ""}`),
  };
}

export function entryOfDraft(draft: Draft): Entry {
  return {
    name: `text ${draft.topic_id}`,
    words: wordsOf(["text"], `${draft.title}\n${draftBody(draft).slice(0, MOST_OF_A_POST)}`),
  };
}

export function entryOfPublication({ topic_id, platform, text }: Publication): Entry {
  return {
    name: `text ${topic_id} ${platform}`,
    words: wordsOf(["text"], `${text?.title ?? ""}\n${text?.body.slice(0, MOST_OF_A_POST) ?? ""}`),
  };
}

function tokenOfSource(itemId: string): string {
  return `0in${Buffer.from(itemId).toString("hex")}`;
}

/** A topic's entry holds a token for each of its items, so that `topicHolding` can find the topic of an item. */
export function entryOfTopic({ id, merged_source_ids, dropped = [] }: Topic): Entry {
  return {
    name: `topic ${id}`,
    words: ["0topic", ...[...merged_source_ids, ...dropped].map(tokenOfSource)].join(" "),
  };
}

export async function writeEntries(db: Db, entries: readonly Entry[]): Promise<void> {
  for (const batch of inBatches([...new Map(entries.map((entry) => [entry.name, entry])).values()])) {
    await db
      .insertInto("search_entries")
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .column("name")
          .doUpdateSet({ words: (row) => row.ref("excluded.words") })
          .whereRef("search_entries.words", "!=", "excluded.words"),
      )
      .execute();
  }
}

export async function deleteEntries(db: Db, names: readonly string[]): Promise<void> {
  for (const batch of inBatches(names))
    await db.deleteFrom("search_entries").where("name", "in", batch).execute();
}

/**
 * Runs `work` with FTS5's secure delete turned off. It erases a deleted row's tokens at once, which
 * matters for what the owner takes back but is too slow for old news.
 */
export async function withoutOverwriting(db: Db, work: () => Promise<void>): Promise<void> {
  const overwrite = async (isOn: number): Promise<unknown> =>
    isPostgres(db) ||
    sql`insert into search_index (search_index, rank) values ('secure-delete', ${sql.lit(isOn)})`.execute(db);
  await overwrite(0);
  await work();
  await overwrite(1);
}

/** About 6 MB, which holds the chat up for a fraction of a second. */
const PAGES_COMPACTED = 1500;

/**
 * Does one step of dropping deleted entries from FTS5's index. By itself it does so only every few months, and grows to
 * three times its size meanwhile. A negative number of pages begins a new pass, and a positive one carries it on.
 */
export async function compactIndex(db: Db): Promise<void> {
  if (isPostgres(db)) return;
  const merge = (pages: number) =>
    sql`insert into search_index (search_index, rank) values ('merge', ${sql.lit(pages)})`.execute(db);
  const written = async (): Promise<number> =>
    (await sql<{ rows: number }>`select total_changes() as rows`.execute(db)).rows[0]?.rows ?? 0;
  const before = await written();
  await merge(PAGES_COMPACTED);
  if ((await written()) - before < PAGES_COMPACTED) await merge(-PAGES_COMPACTED);
}

const SYNTAX = {
  sqlite: {
    and: " AND ",
    or: " OR ",
    whole: (token: string) => `"${token}"`,
    start: (token: string) => `"${token}"*`,
  },
  postgres: {
    and: " & ",
    or: " | ",
    whole: (token: string) => `'${token}'`,
    start: (token: string) => `'${token}':*`,
  },
};

function syntaxOf(db: Db) {
  return SYNTAX[isPostgres(db) ? "postgres" : "sqlite"];
}

/** Tokens hold only letters and digits, so no typed word can be read as an operator. */
function expressionOf(db: Db, queries: readonly Query[]): string {
  const { and, or, whole, start } = syntaxOf(db);
  const joined = (joint: string, parts: string[]): string => {
    const given = parts.filter(Boolean);
    return given.length > 0 ? `(${given.join(joint)})` : "";
  };
  const ofToken = (token: string): string => (isWhole(token) ? whole(token) : start(token));
  const ofQuery = ({ words, isTranslated }: Query): string => {
    const ofForm = (form: string[]): string =>
      joined(and, tokensSought(isTranslated ? form.map(beginningOf) : form).map(ofToken));
    return joined(
      and,
      words.map((forms) => joined(or, forms.map(ofForm))),
    );
  };
  return joined(or, queries.map(ofQuery));
}

async function namesMatching(db: Db, expression: string, most: number): Promise<string[]> {
  const query: RawBuilder<{ name: string }> = isPostgres(db)
    ? sql`with found as materialized (select id, name from search_entries
        where array_to_tsvector(string_to_array(words, ' ')) @@ ${expression}::tsquery)
        select name from found order by id desc limit ${most}`
    : sql`select name from search_entries where id in (select rowid from search_index
        where search_index match ${expression} order by rowid desc limit ${most}) order by id desc`;
  return (await query.execute(db)).rows.map(({ name }) => name.split(" ")[1] ?? "");
}

/** The ids of the newest items, or topics, on a shelf that may hold one of the queries. */
export async function idsMatching(
  db: Db,
  shelf: Shelf,
  queries: readonly Query[],
  most: number,
): Promise<string[]> {
  const { and, whole } = syntaxOf(db);
  const sought = expressionOf(db, queries);
  return sought ? [...new Set(await namesMatching(db, whole(SHELVES[shelf]) + and + sought, most))] : [];
}

/** The newest topic that has the item among its sources. */
export async function topicHolding(db: Db, itemId: string): Promise<number | null> {
  const [id] = await namesMatching(db, syntaxOf(db).whole(tokenOfSource(itemId)), 1);
  return id ? Number(id) : null;
}
