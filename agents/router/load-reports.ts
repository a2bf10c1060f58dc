import type { Facts, Routine } from "../../src/domain/facts.js";
import type { Intent } from "../../src/domain/intent.js";
import type { Records } from "../../src/domain/records.js";
import { after, DAY, type Instant } from "../../src/domain/time.js";
import { readAssignmentsOf } from "../../src/store/assignments.js";
import { readIncidents } from "../../src/store/incidents.js";
import { readIntake } from "../../src/store/items.js";
import { readPublishRecords } from "../../src/store/publications.js";
import { searchItems, searchTexts } from "../../src/store/search.js";
import { readSpending } from "../../src/store/spending.js";
import type { Db } from "../../src/store/tables.js";
import type { Event } from "./event.js";
import { WEEK_DAYS } from "./flow/retrospective.js";

/** How far back the reviewer is told of earlier topics. */
export const RECENT = 30 * DAY;

export function isDue(routine: Routine, event: Event, { schedule }: Facts, now: Instant): boolean {
  if (event.kind === "intent") return event.intent.type === routine;
  return schedule[routine] !== undefined && schedule[routine].due_at <= now;
}

/** Where the period of a retrospective begins, if one is due. */
export function lookingBackTo(event: Event, facts: Facts, now: Instant): Instant | undefined {
  const days =
    event.kind === "intent" && event.intent.type === "retrospective" ? event.intent.days : WEEK_DAYS;
  return isDue("retrospective", event, facts, now) ? after(now, -days * DAY) : undefined;
}

/** What a digest or a retrospective reports on. When both are due, each takes its own period from this. */
export async function period(db: Db, event: Event, facts: Facts, now: Instant): Promise<Partial<Records>> {
  const from = lookingBackTo(event, facts, now);
  const digestFrom = isDue("digest", event, facts, now)
    ? (facts.last_digest_at ?? after(now, -RECENT))
    : undefined;
  const [since] = [from, digestFrom].sort();
  if (!since) return {};
  return {
    spending: await readSpending(db, since),
    incidents: await readIncidents(db, since),
    intake: from ? await readIntake(db, from) : [],
  };
}

export async function askedAbout(
  db: Db,
  intent: Intent | undefined,
  now: Instant,
): Promise<Partial<Records>> {
  if (intent?.type === "cost") return { spending: await readSpending(db, after(now, -intent.days * DAY)) };
  if (intent?.type === "why-not") return { found: await searchItems(db, intent.terms) };
  if (intent?.type === "offer-forget")
    return { found: await searchItems(db, [intent.words], { notesOnly: true }) };
  if (intent?.type === "search") {
    return { found: await searchItems(db, intent.terms), found_texts: await searchTexts(db, intent.terms) };
  }
  if (intent?.type !== "why") return {};
  return {
    history: {
      assignments: await readAssignmentsOf(db, intent.topic_id),
      publish_records: await readPublishRecords(db, intent.topic_id),
    },
  };
}
