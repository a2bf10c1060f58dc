import type { Article } from "../domain/article.js";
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
