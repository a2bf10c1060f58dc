import { sql } from "kysely";
import type { FoundItem } from "../domain/records.js";
import type { Db } from "./tables.js";

const MOST_HITS = 5;

function contains(column: "title" | "text" | "record", word: string) {
  const pattern = `%${word.toLowerCase().replace(/[!%_]/g, "!$&")}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like ${pattern} escape '!'`;
}

/** A Latin word must stand by itself, or "rust" would find "trust". */
function holdsWord(text: string, word: string): boolean {
  return !/^\w+$/.test(word) || new RegExp(`(?<![a-z])${word}`, "i").test(text);
}

/**
 * The newest items that hold every word of any one term, those with it in their title first. LIKE rather than a
 * full-text index, which finds nothing for a two-character Chinese word.
 */
export async function searchItems(db: Db, terms: readonly string[]): Promise<FoundItem[]> {
  const wordLists = terms.map((term) => term.split(/\s+/).filter(Boolean)).filter(({ length }) => length > 0);
  if (wordLists.length === 0) return [];
  const rows = await db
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
    ])
    .where(({ and, or, eb }) =>
      or([
        eb("id", "in", terms),
        ...wordLists.map((words) =>
          and(words.map((word) => or([contains("title", word), contains("text", word)]))),
        ),
      ]),
    )
    .orderBy("collected_at", "desc")
    .limit(200)
    .execute();

  const matches = (text: string): boolean =>
    wordLists.some((words) =>
      words.every((word) => text.toLowerCase().includes(word.toLowerCase()) && holdsWord(text, word)),
    );
  const hits = rows
    .filter(({ id, title, text }) => terms.includes(id) || matches(`${title} ${text}`))
    .sort((a, b) => Number(matches(b.title)) - Number(matches(a.title)))
    .slice(0, MOST_HITS);

  const found: FoundItem[] = [];
  for (const hit of hits) {
    const topic = await db
      .selectFrom("topics")
      .select("id")
      .where(contains("record", `"${hit.id}"`))
      .orderBy("id", "desc")
      .executeTakeFirst();
    found.push({ ...hit, topic_id: topic?.id ?? null });
  }
  return found;
}
