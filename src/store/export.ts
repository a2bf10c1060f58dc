import type { Assignment } from "../domain/assignment.js";
import { itemOwner } from "../domain/item.js";
import type { Source } from "../domain/source.js";
import { type Topic, topicOwner } from "../domain/topic.js";
import { tablesIn } from "./database.js";
import { itemFromRow } from "./items.js";
import { readPublications } from "./publications.js";
import type { Db } from "./tables.js";

type Exported = { kind: string; [field: string]: unknown };

/** Each kind's table, and the columns that order it. */
const plainTables = {
  draft: ["drafts", "topic_id", "version"],
  publication: ["publications", "topic_id", "platform"],
  publish_record: ["publish_records", "id"],
  spending: ["spending", "id"],
  article: ["articles", "id"],
  incident: ["incidents", "id"],
} as const;

/** Every record, one at a time, so that a large desk exports in little memory. */
export async function* exportRecords(db: Db): AsyncGenerator<Exported> {
  for await (const { record } of db.selectFrom("sources").select("record").orderBy("id").stream()) {
    const { kind, ...source } = JSON.parse(record) as Source;
    yield { kind: "source", source_kind: kind, ...source };
  }
  for await (const row of db.selectFrom("items").selectAll().stream()) {
    const { keys: _keys, ...item } = itemFromRow(row);
    yield { kind: "item", ...item, owner: itemOwner(item.status) };
  }
  for (const { record } of await db.selectFrom("topics").select("record").orderBy("id").execute()) {
    const topic = JSON.parse(record) as Topic;
    const publications = await readPublications(db, [topic.id]);
    const publish_state = Object.fromEntries(publications.map(({ platform, state }) => [platform, state]));
    yield { kind: "topic", ...topic, owner: topicOwner(topic.status), publish_state };
  }
  // A database of an older format is exported as it is.
  const present = await tablesIn(db);
  for (const [kind, [table, ...order]] of Object.entries(plainTables)) {
    if (!present.includes(table)) continue;
    const rows = order.reduce(
      (query, column) => query.orderBy(column),
      db.selectFrom(table).select("record"),
    );
    for await (const { record } of rows.stream()) {
      yield { kind, ...(JSON.parse(record) as object) };
    }
  }
  const assignments = db
    .selectFrom("assignments")
    .leftJoin("briefs", "briefs.id", "assignments.id")
    .orderBy("assignments.id");
  for await (const { record, material } of assignments.select(["record", "material"]).stream()) {
    yield {
      kind: "assignment",
      ...(JSON.parse(record) as Assignment),
      material: JSON.parse(material ?? "null"),
    };
  }
}
