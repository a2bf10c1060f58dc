import type { Assignment } from "../../src/domain/assignment.js";
import { type Facts, initialFacts } from "../../src/domain/facts.js";
import type { Intent } from "../../src/domain/intent.js";
import { formats } from "../../src/domain/jobs.js";
import type { Records } from "../../src/domain/records.js";
import { after, DAY, type Instant } from "../../src/domain/time.js";
import { readArticles } from "../../src/store/articles.js";
import { readAssignment, readAssignmentsOf, readUnsettledAssignments } from "../../src/store/assignments.js";
import { readFact } from "../../src/store/facts.js";
import { countRawItems, readInbox, readItems, readKnownKeys } from "../../src/store/items.js";
import {
  readPastPosts,
  readPublications,
  readPublishRecords,
  readSentTexts,
  readTraces,
} from "../../src/store/publications.js";
import { searchItems } from "../../src/store/search.js";
import { readSources } from "../../src/store/sources.js";
import { readSpending } from "../../src/store/spending.js";
import type { Db } from "../../src/store/tables.js";
import { readDraft, readNewestDrafts, readTopics } from "../../src/store/topics.js";
import { splitQuoted } from "../../src/text/article.js";
import type { Event } from "./event.js";
import { keyOfMessage, SOURCES_AT_HAND } from "./flow/items.js";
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
    earlier_draft: null,
    past_posts: [],
    found: [],
    history: { assignments: [], publish_records: [] },
  };
}

function keysBrought(event: Event): string[] {
  if (event.kind === "intent" && event.intent.type === "message") {
    const { text, quoted } = splitQuoted(event.intent.text);
    return [event.intent.text, text, ...quoted].map(keyOfMessage);
  }
  if (event.kind !== "report" || event.report.outcome.kind !== "done") return [];
  const { output } = event.report.outcome;
  const items = formats.collection.safeParse(output).data?.items ?? [formats.page.safeParse(output).data];
  return items.flatMap((item) => item?.keys ?? []);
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

function wantsDigest(event: Event, facts: Facts, now: Instant): boolean {
  if (event.kind === "intent") return event.intent.type === "digest";
  return facts.schedule.digest !== undefined && facts.schedule.digest.due_at <= now;
}

async function askedAbout(db: Db, intent: Intent | undefined, now: Instant): Promise<Partial<Records>> {
  if (intent?.type === "cost") return { spending: await readSpending(db, after(now, -intent.days * DAY)) };
  if (intent?.type === "search" || intent?.type === "why-not") {
    return { found: await searchItems(db, intent.terms) };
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
  const records = { ...emptyRecords(facts), known_keys: await readKnownKeys(db, keysBrought(event)) };

  // A thousand sources can report in a row, and each of those reports concerns one source only.
  if (reporting?.task === "collect") {
    return {
      ...records,
      assignments: [reporting],
      sources: await readSources(db, reporting.subject.source_id),
    };
  }

  const intent = event.kind === "intent" ? event.intent : undefined;
  const routing = intent?.type === "message" || intent?.type === "wishes" || reporting?.task === "understand";
  const triage = event.kind === "tick" && isReadyForTriage(facts);
  const digest = wantsDigest(event, facts, now);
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
    triage || digest || routing || intent?.type === "check" ? after(now, -RECENT) : null,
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
    raw_items: await countRawItems(db),
    traces: await readTraces(
      db,
      unfinished.map(({ platform }) => platform),
    ),
    sent_texts: await readSentTexts(db, ready),
    spending: digest ? await readSpending(db, facts.last_digest_at ?? after(now, -DAY)) : [],
    ...(await askedAbout(db, intent, now)),
  };
}
