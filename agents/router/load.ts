import { emptyLedger } from "../../src/domain/budget.js";
import { type Facts, initialFacts } from "../../src/domain/facts.js";
import type { Records } from "../../src/domain/records.js";
import { LONGEST_LOOK_BACK } from "../../src/domain/retrospective.js";
import { after, DAY, type Instant } from "../../src/domain/time.js";
import { FORGOTTEN } from "../../src/privacy/forgotten.js";
import { readArticles } from "../../src/store/articles.js";
import { readAssignment, readUnsettledAssignments } from "../../src/store/assignments.js";
import { readFact } from "../../src/store/facts.js";
import { countRawItems, readInbox, readItems, readKeptOut, readKnownKeys } from "../../src/store/items.js";
import { readLedger } from "../../src/store/meter.js";
import { readPrecedents } from "../../src/store/precedents.js";
import {
  readOwnPostIds,
  readPastPosts,
  readPublications,
  readSentTexts,
  readTraces,
} from "../../src/store/publications.js";
import { readSources } from "../../src/store/sources.js";
import type { Db } from "../../src/store/tables.js";
import { readDraft, readNewestDrafts, readTopicIdsHolding, readTopics } from "../../src/store/topics.js";
import type { Event } from "./event.js";
import { SOURCES_AT_HAND } from "./flow/items.js";
import { isReadyForTriage } from "./flow/review.js";
import { notesAtStake, readAgain } from "./load-notes.js";
import { askedAbout, isDue, lookingBackTo, period, RECENT } from "./load-reports.js";
import { itemsBrought, joinsBrought, keysBrought, sourcesProposed, topicsNamed } from "./mentions.js";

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
    notes_at_stake: [],
    forgotten: [],
    own_post_ids: [],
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

/** Reads what the decision on this event can need, and no more. */
export async function loadRecords(db: Db, event: Event, now: Instant): Promise<Records> {
  const facts = await readFact(db, "desk", initialFacts);
  // Whatever made the tick fail must not stop the owner from hearing of it.
  if (event.kind === "stalled") return emptyRecords(facts);
  const reporting = event.kind === "report" ? await readAssignment(db, event.report.id) : undefined;
  const brought = itemsBrought(event);
  const notes_at_stake = await notesAtStake(db, event, reporting);
  const again = await readAgain(
    db,
    brought.filter(({ note }) => note || reporting?.worker === "collector-ops-log"),
    notes_at_stake,
  );
  const known = await readKnownKeys(db, keysBrought(event, brought), {
    orPruned: reporting?.task === "collect",
  });
  const records = {
    ...emptyRecords(facts),
    notes_at_stake,
    forgotten: brought.some(({ note }) => note) ? await readKeptOut(db, FORGOTTEN) : [],
    own_post_ids: await readOwnPostIds(db, brought),
    known_keys: [...known, ...again.known_keys],
  };

  // A thousand sources can report in a row, and each of those reports concerns one source only.
  if (reporting?.task === "collect" && notes_at_stake.length === 0) {
    const sources = await readSources(db, reporting.subject.source_id);
    return { ...records, assignments: [reporting], sources, items: again.items };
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
    [
      ...topicsNamed(event, facts, reporting),
      ...articles.flatMap(({ topic_id }) => topic_id ?? []),
      ...(await readTopicIdsHolding(
        db,
        notes_at_stake.map(({ id }) => id),
      )),
    ],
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
    sourcesProposed(event),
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
    items: [
      ...again.items,
      ...(await readItems(
        db,
        itemLists.flatMap((ids) => ids.slice(0, SOURCES_AT_HAND)),
      )),
    ],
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
