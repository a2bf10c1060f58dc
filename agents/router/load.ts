import type { Assignment } from "../../src/domain/assignment.js";
import { emptyLedger } from "../../src/domain/budget.js";
import { type Facts, initialFacts, type Routine } from "../../src/domain/facts.js";
import type { Intent } from "../../src/domain/intent.js";
import type { CollectedItem } from "../../src/domain/item.js";
import { formats, type Output } from "../../src/domain/jobs.js";
import type { Records } from "../../src/domain/records.js";
import { LONGEST_LOOK_BACK } from "../../src/domain/retrospective.js";
import { after, DAY, type Instant } from "../../src/domain/time.js";
import { readArticles } from "../../src/store/articles.js";
import { readAssignment, readAssignmentsOf, readUnsettledAssignments } from "../../src/store/assignments.js";
import { readFact } from "../../src/store/facts.js";
import { readIncidents } from "../../src/store/incidents.js";
import { countRawItems, readInbox, readIntake, readItems, readKnownKeys } from "../../src/store/items.js";
import { readLedger } from "../../src/store/meter.js";
import { readPrecedents } from "../../src/store/precedents.js";
import {
  readPastPosts,
  readPublications,
  readPublishRecords,
  readSentTexts,
  readTraces,
} from "../../src/store/publications.js";
import { searchItems, searchTexts } from "../../src/store/search.js";
import { readSources } from "../../src/store/sources.js";
import { readSpending } from "../../src/store/spending.js";
import type { Db } from "../../src/store/tables.js";
import { readDraft, readNewestDrafts, readTopics } from "../../src/store/topics.js";
import { splitQuoted } from "../../src/text/article.js";
import type { Event } from "./event.js";
import { keyOfMessage, SOURCES_AT_HAND } from "./flow/items.js";
import { keysOfAdditions } from "./flow/own-work.js";
import { WEEK_DAYS } from "./flow/retrospective.js";
import { isReadyForTriage } from "./flow/review.js";

/** How far back the reviewer is told of earlier topics. */
const RECENT = 30 * DAY;

/** How many of the latest posts a new text is held against. */
const PAST_POSTS = 60;

function emptyRecords(facts: Facts): Records {
  return {
    facts,
    sources: [],
    articles: [],
    topics: [],
    drafts: [],
    publications: [],
    assignments: [],
    items: [],
    known_keys: [],
    inbox: [],
    raw_items: { count: 0, next_expiry: null, last_collected_at: null },
    traces: [],
    sent_texts: [],
    spending: [],
    ledger: emptyLedger,
    earlier_draft: null,
    past_posts: [],
    found: [],
    found_texts: [],
    precedents: [],
    incidents: [],
    intake: [],
    history: { assignments: [], publish_records: [] },
  };
}

function itemsBrought(event: Event): CollectedItem[] {
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  const { output } = event.report.outcome;
  const page = formats.page.safeParse(output).data;
  return formats.collection.pick({ items: true }).safeParse(output).data?.items ?? (page ? [page] : []);
}

function joinsBrought(event: Event): Output<"triage">["joins"] {
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  return formats.triage.safeParse(event.report.outcome.output).data?.joins ?? [];
}

function keysBrought(event: Event, items: readonly CollectedItem[]): string[] {
  if (event.kind !== "intent" || event.intent.type !== "message") return items.flatMap(({ keys }) => keys);
  const { text, quoted } = splitQuoted(event.intent.text);
  return [event.intent.text, text, ...quoted].map(keyOfMessage);
}

/** The stored copies of notes that have been read again, and the additions to them that are known. */
async function editedNotes(
  db: Db,
  brought: readonly CollectedItem[],
): Promise<Pick<Records, "items" | "known_keys">> {
  const items = await readItems(
    db,
    brought.map(({ id }) => id),
  );
  const closed = new Set(items.filter(({ status }) => status !== "raw").map(({ id }) => id));
  return {
    items,
    known_keys: await readKnownKeys(db, keysOfAdditions(brought.filter(({ id }) => closed.has(id)))),
  };
}

function topicsNamed(event: Event, facts: Facts, reporting: Assignment | undefined): number[] {
  const heard = event.kind === "intent" ? event.intent : undefined;
  const intent = heard?.type === "confirm" ? heard.intent : heard;
  const named = [
    reporting?.subject.topic_id,
    intent && "topic_id" in intent ? intent.topic_id : undefined,
    intent && "about" in intent ? intent.about?.topic_id : undefined,
    intent && facts.asked?.about.topic_id,
  ];
  const output =
    event.kind === "report" && event.report.outcome.kind === "done" ? event.report.outcome.output : undefined;
  const wishes =
    intent?.type === "wishes" ? intent.wishes : (formats.wishes.safeParse(output).data?.wishes ?? []);
  return [...named, ...wishes.flatMap(({ topic }) => topic)].filter((id) => id !== undefined);
}

function isDue(routine: Routine, event: Event, { schedule }: Facts, now: Instant): boolean {
  if (event.kind === "intent") return event.intent.type === routine;
  return schedule[routine] !== undefined && schedule[routine].due_at <= now;
}

/** Where the period of a retrospective begins, if one is due. */
function lookingBackTo(event: Event, facts: Facts, now: Instant): Instant | undefined {
  const days =
    event.kind === "intent" && event.intent.type === "retrospective" ? event.intent.days : WEEK_DAYS;
  return isDue("retrospective", event, facts, now) ? after(now, -days * DAY) : undefined;
}

/** What a digest or a retrospective reports on. When both are due, each takes its own period from this. */
async function period(db: Db, event: Event, facts: Facts, now: Instant): Promise<Partial<Records>> {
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

async function askedAbout(db: Db, intent: Intent | undefined, now: Instant): Promise<Partial<Records>> {
  if (intent?.type === "cost") return { spending: await readSpending(db, after(now, -intent.days * DAY)) };
  if (intent?.type === "why-not") return { found: await searchItems(db, intent.terms) };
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

/** Reads what the decision on this event can need, and no more. */
export async function loadRecords(db: Db, event: Event, now: Instant): Promise<Records> {
  const facts = await readFact(db, "desk", initialFacts);
  const reporting = event.kind === "report" ? await readAssignment(db, event.report.id) : undefined;
  const brought = itemsBrought(event);
  const records = {
    ...emptyRecords(facts),
    known_keys: await readKnownKeys(db, keysBrought(event, brought), {
      orPruned: reporting?.task === "collect",
    }),
  };

  // A thousand sources can report in a row, and each of those reports concerns one source only.
  if (reporting?.task === "collect") {
    const notes = await editedNotes(db, reporting.worker === "collector-ops-log" ? brought : []);
    return {
      ...records,
      assignments: [reporting],
      sources: await readSources(db, reporting.subject.source_id),
      items: notes.items,
      known_keys: [...records.known_keys, ...notes.known_keys],
    };
  }

  const intent = event.kind === "intent" ? event.intent : undefined;
  const routing = intent?.type === "message" || intent?.type === "wishes" || reporting?.task === "understand";
  const triage = event.kind === "tick" && isReadyForTriage(facts);
  const looksFarBack = lookingBackTo(event, facts, now) !== undefined || reporting?.task === "draw-lessons";
  const needsRecent =
    triage ||
    routing ||
    isDue("digest", event, facts, now) ||
    intent?.type === "check" ||
    reporting?.task === "read-responses";
  const assignments = [...(await readUnsettledAssignments(db)), ...(reporting ? [reporting] : [])];
  const articleIds = [
    ...assignments.map(({ subject }) => subject.article_id),
    intent && "article_id" in intent ? intent.article_id : undefined,
    intent?.type === "check" || intent?.type === "message" ? facts.article_at_hand?.id : undefined,
  ];
  const articles = await readArticles(
    db,
    articleIds.filter((id) => id !== undefined),
  );
  const topics = await readTopics(
    db,
    [...topicsNamed(event, facts, reporting), ...articles.flatMap(({ topic_id }) => topic_id ?? [])],
    looksFarBack ? after(now, -LONGEST_LOOK_BACK * DAY) : needsRecent ? after(now, -RECENT) : null,
  );
  const topicIds = topics.map(({ id }) => id);
  const publications = await readPublications(db, topicIds);
  const unfinished = publications.filter(
    ({ state }) => !["ready", "success", "dropped", "withdrawn"].includes(state),
  );
  const approving = intent?.type === "publish";
  const ready = publications.flatMap(({ state, text, auto }) =>
    (approving || auto) && state === "ready" && text ? [text.body] : [],
  );
  const drafts = await readNewestDrafts(db, topicIds);
  const looksBack = intent?.type === "go-back" || intent?.type === "show-changes";
  const backTo = drafts.find(({ topic_id }) => looksBack && topic_id === intent.topic_id);
  const bringsText =
    looksBack ||
    ["photo", "remove-photos"].includes(intent?.type ?? "") ||
    reporting?.task === "write" ||
    reporting?.task === "adapt";
  const itemLists = [
    ...topics.map(({ merged_source_ids }) => merged_source_ids),
    facts.at_hand?.item_ids ?? [],
    ...joinsBrought(event).map(({ item_ids }) => item_ids),
    ...(facts.review?.picks ?? []).map(({ item_ids }) => item_ids),
  ];

  return {
    ...records,
    sources: await readSources(db),
    articles,
    topics,
    drafts,
    earlier_draft: backTo ? await readDraft(db, backTo.topic_id, backTo.back_to ?? 0) : null,
    past_posts: bringsText ? await readPastPosts(db, PAST_POSTS) : [],
    publications,
    assignments,
    items: await readItems(
      db,
      itemLists.flatMap((ids) => ids.slice(0, SOURCES_AT_HAND)),
    ),
    inbox: triage ? await readInbox(db, now) : [],
    ledger: await readLedger(db),
    raw_items: await countRawItems(db),
    traces: await readTraces(
      db,
      unfinished.map(({ platform }) => platform),
    ),
    sent_texts: await readSentTexts(db, ready),
    precedents:
      triage || intent?.type === "show-taste" ? await readPrecedents(db, facts.taste_since, now) : [],
    ...(await period(db, event, facts, now)),
    ...(await askedAbout(db, intent, now)),
  };
}
