import type { Changes } from "../domain/records.js";
import { writeArticle } from "./articles.js";
import { deleteReport, writeAssignment, writeBrief } from "./assignments.js";
import { eraseMaterial, eraseRecords } from "./erase.js";
import { writeFact } from "./facts.js";
import { appendIncident } from "./incidents.js";
import { writeItems } from "./items.js";
import { postMessage } from "./outbox.js";
import { writePhoto } from "./photos.js";
import { prune } from "./prune.js";
import { appendPublishRecord, writePublication } from "./publications.js";
import { rewind } from "./rewind.js";
import { writeSources } from "./sources.js";
import { appendSpending } from "./spending.js";
import type { Db } from "./tables.js";
import { writeDraft, writeTopic } from "./topics.js";

export async function writeChanges(db: Db, changes: Changes): Promise<void> {
  if (changes.facts) await writeFact(db, "desk", changes.facts);
  await writeSources(db, changes.sources);
  if (changes.erasing) await eraseRecords(db, changes.erasing);
  await writeItems(db, changes);
  for (const photo of changes.photos) await writePhoto(db, photo);
  for (const article of changes.articles) await writeArticle(db, article);
  for (const topic of changes.topics) await writeTopic(db, topic);
  for (const draft of changes.drafts) await writeDraft(db, draft);
  for (const publication of changes.publications) await writePublication(db, publication);
  for (const record of changes.publish_records) await appendPublishRecord(db, record);
  for (const assignment of changes.assignments) await writeAssignment(db, assignment);
  for (const brief of changes.briefs) await writeBrief(db, brief);
  for (const spending of changes.spending) await appendSpending(db, spending);
  for (const incident of changes.incidents) await appendIncident(db, incident);
  for (const envelope of changes.messages) await postMessage(db, envelope);
  if (changes.erasing) await eraseMaterial(db, changes.erasing);
  if (changes.rewinding) await rewind(db, changes.rewinding);
  if (changes.pruning) await prune(db, changes.pruning);
  for (const ticket of changes.handled_reports) await deleteReport(db, ticket);
}
