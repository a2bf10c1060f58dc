import { type Kysely, sql } from "kysely";
import { reindex } from "../reindex.js";
import { type Db, isPostgres } from "../tables.js";

const ON_POSTGRES = [
  "create table search_entries (id bigserial primary key, name text not null unique, words text not null)",
  "create index search_index on search_entries using gin (array_to_tsvector(string_to_array(words, ' ')))",
];

const FORGET_OLD =
  "insert into search_index (search_index, rowid, words) values ('delete', old.id, old.words);";
const LEARN_NEW = "insert into search_index (rowid, words) values (new.id, new.words);";

const ON_SQLITE = [
  "create table search_entries (id integer primary key, name text not null unique, words text not null)",
  `create virtual table search_index using fts5 (
    words, content = search_entries, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)`,
  "insert into search_index (search_index, rank) values ('secure-delete', 1)",
  `create trigger search_entry_added after insert on search_entries begin ${LEARN_NEW} end`,
  `create trigger search_entry_changed after update on search_entries begin ${FORGET_OLD} ${LEARN_NEW} end`,
  `create trigger search_entry_deleted after delete on search_entries begin ${FORGET_OLD} end`,
];

/** A review's material held a copy of the inbox, which the reviewer now reads by itself. */
async function emptyReviews(db: Db): Promise<void> {
  const reviews = await db
    .selectFrom("briefs")
    .innerJoin("assignments", "assignments.id", "briefs.id")
    .select(["briefs.id", "assignments.not_before"])
    .where("assignments.record", "like", '%"task":"triage"%')
    .execute();
  for (const { id, not_before } of reviews) {
    const { material } = await db
      .selectFrom("briefs")
      .select("material")
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    const { items = [], ...rest } = JSON.parse(material) as {
      items?: { id: string; handed_over: boolean }[];
    };
    const first_ids = items.filter(({ handed_over }) => handed_over).map((item) => item.id);
    const inbox = { at: not_before, first_ids, without_ids: [] };
    await db
      .updateTable("briefs")
      .set({ material: JSON.stringify({ ...rest, inbox, learnt_terms: [] }) })
      .where("id", "=", id)
      .execute();
  }
}

export async function addSearch(database: Kysely<unknown>): Promise<void> {
  const db = database as Db;
  for (const statement of isPostgres(db) ? ON_POSTGRES : ON_SQLITE) await sql.raw(statement).execute(db);
  await reindex(db);
  await emptyReviews(db);
}
