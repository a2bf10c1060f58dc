import type { Article } from "../domain/article.js";
import { contains } from "./contains.js";
import { type Db, parseRecords } from "./tables.js";

export async function readArticles(db: Db, ids: readonly number[]): Promise<Article[]> {
  if (ids.length === 0) return [];
  return parseRecords(await db.selectFrom("articles").select("record").where("id", "in", ids).execute());
}

export async function writeArticle(db: Db, article: Article): Promise<void> {
  const record = JSON.stringify(article);
  await db
    .insertInto("articles")
    .values({ id: article.id, record })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ record, used_at: null }))
    .execute();
}

const MOST_FOUND = 5;

/** The newest uploads that hold these words, and have become neither an item nor a topic. */
export async function searchUploads(db: Db, words: string): Promise<Article[]> {
  const rows = await db
    .selectFrom("articles")
    .select("record")
    .where(contains("record", JSON.stringify(words).slice(1, -1)))
    .orderBy("id", "desc")
    .execute();
  const isFound = ({ name, text, as_material }: Article): boolean =>
    `${name}\n${text}\n${as_material?.text ?? ""}`.toLowerCase().includes(words.toLowerCase());
  return parseRecords<Article>(rows)
    .filter((upload) => upload.origin === "file" && !upload.item_id && !upload.topic_id && isFound(upload))
    .slice(0, MOST_FOUND);
}
