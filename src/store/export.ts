import type { Assignment } from "../domain/assignment.js";
import { itemOwner } from "../domain/item.js";
import type { Source } from "../domain/source.js";
import { type Topic, topicOwner } from "../domain/topic.js";
import { itemFromRow } from "./items.js";
import { readPublications } from "./publications.js";
import type { Db } from "./tables.js";

type Exported = { kind: string; [field: string]: unknown };

const plainTables = {
  draft: "drafts",
  publication: "publications",
  publish_record: "publish_records",
  spending: "spending",
  article: "articles",
  incident: "incidents",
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
  for (const [kind, table] of Object.entries(plainTables)) {
    for await (const { record } of db.selectFrom(table).select("record").stream()) {
      yield { kind, ...(JSON.parse(record) as object) };
    }
  }
  const assignments = db.selectFrom("assignments").innerJoin("briefs", "briefs.id", "assignments.id");
  for await (const { record, material } of assignments.select(["record", "material"]).stream()) {
    yield { kind: "assignment", ...(JSON.parse(record) as Assignment), material: JSON.parse(material) };
  }
}
