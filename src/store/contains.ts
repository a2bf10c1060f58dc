import { sql } from "kysely";

/** It reads every row, so it is for small tables and rare work. */
export function contains(column: "record" | "request" | "material", word: string) {
  const pattern = `%${word.toLowerCase().replace(/[!%_]/g, "!$&")}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like ${pattern} escape '!'`;
}
