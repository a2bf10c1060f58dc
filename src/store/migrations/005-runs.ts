import { type Kysely, sql } from "kysely";
import { type Intent, toRequest, toSteps } from "./005-requests.js";

type Fields = Record<string, unknown>;

/** The parts of the facts that runs and the stored talk take over. */
type Slots = {
  last_ids: Record<string, number>;
  asked?: { about: Fields; until: string } | null;
  agenda?: Intent[];
  questions?: { id: number; lines: Fields[]; subject?: string }[];
  unfinished?: { question_id: number; wishes: Fields[]; message: Fields } | null;
  commission?: { plan: Fields; at: string } | null;
  exchanges?: Fields[];
  shown?: number[];
  last_mentioned?: number | null;
  last_heard_at?: string | null;
  at_hand?: { item_ids: string[]; at: string } | null;
  last_link?: { url: string; at: string } | null;
  article_at_hand?: { id: number; at: string } | null;
};

const SLOTS = [
  "asked",
  "agenda",
  "questions",
  "unfinished",
  "commission",
  "exchanges",
  "shown",
  "last_mentioned",
  "last_heard_at",
  "at_hand",
  "last_link",
  "article_at_hand",
];

const ANSWER_MS = 15 * 60_000;

/** A question's buttons held what they stood for. Now the question holds that, and a button only its place. */
class Options {
  private readonly byQuestion = new Map<unknown, string[]>();

  /** `typedId` is what the one question that waited for words will be known by. */
  constructor(private readonly typedId: number) {}

  requestFor(intent: Intent): Fields {
    if (intent.type === "never-mind") return { type: "answer", question_id: this.typedId };
    if (intent.type !== "answer" || !intent.intent) return toRequest(intent);
    const { question_id } = intent;
    const json = JSON.stringify(intent.intent);
    const known = [...new Set([...(this.byQuestion.get(question_id) ?? []), json])];
    this.byQuestion.set(question_id, known);
    return { type: "answer", question_id, option: known.indexOf(json) };
  }

  of(question_id: number): Fields[][] {
    const intents = (this.byQuestion.get(question_id) ?? []).map((json) => JSON.parse(json) as Intent);
    return intents.map((intent) => toSteps(intent, intent.type !== "forget-note"));
  }
}

async function convertButtons(db: Kysely<unknown>, options: Options): Promise<void> {
  await db.schema.alterTable("buttons").renameColumn("intent", "request").execute();
  const buttons = await sql<{ id: string; request: string }>`select id, request from buttons`.execute(db);
  for (const { id, request } of buttons.rows) {
    const converted = JSON.stringify(options.requestFor(JSON.parse(request) as Intent));
    await sql`update buttons set request = ${converted} where id = ${id}`.execute(db);
  }
}

async function convertOutbox(db: Kysely<unknown>, options: Options): Promise<void> {
  function convert(_name: string, value: Fields | null): unknown {
    const { intent, label, key, kind, publication } = value ?? {};
    if (label === "search-moltbook" || key === "search-moltbook") {
      const values = { ...(value?.values as Fields), site: "Moltbook" };
      return key
        ? { key: "search-site", values }
        : { label: "search-site", values, request: toRequest(intent as Intent) };
    }
    if (label && intent)
      return { label, values: value?.values, request: options.requestFor(intent as Intent) };
    return kind === "preview"
      ? { ...value, keeps_front_matter: (publication as Fields).platform === "folder" }
      : value;
  }
  const { rows } = await sql<{ id: number; record: string }>`select id, record from outbox`.execute(db);
  for (const { id, record } of rows) {
    await sql`update outbox set record = ${JSON.stringify(JSON.parse(record, convert))} where id = ${id}`.execute(
      db,
    );
  }
}

function runsOf(slots: Slots, options: Options): Fields[] {
  const { asked, agenda = [], questions = [], unfinished, commission, last_heard_at, last_ids } = slots;
  const asking = (question: Fields) => ({ goal: "wishes", steps: [], waits: { for: "answer", question } });
  const runs: Fields[] = questions.map(({ id, lines, subject }) => {
    const until = new Date(Date.parse(last_heard_at ?? "1970") + ANSWER_MS).toISOString();
    const typed = unfinished?.question_id === id && { typed: { about: {}, until }, unfinished };
    return asking({ id, lines, options: options.of(id), subjects: subject ? [subject] : [], ...typed });
  });
  last_ids.question = (last_ids.question ?? 0) + 1;
  if (asked) runs.push(asking({ id: last_ids.question, lines: [], options: [], subjects: [], typed: asked }));
  if (agenda.length > 0)
    runs.push({ goal: "wishes", steps: agenda.flatMap((intent) => toSteps(intent, false)), waits: null });
  if (commission) {
    const request = { type: "commission", item_ids: [], asked_at: commission.at, ...commission.plan };
    runs.push({ goal: "write-about", steps: [{ request, by: "desk" }], waits: null });
  }
  return runs.map((run, index) => ({ id: index + 1, speaker: null, offers: [], replies: [], ...run }));
}

function talkOf(slots: Slots): Fields[] {
  const {
    exchanges = [],
    shown = [],
    last_mentioned,
    last_heard_at: at,
    at_hand,
    last_link,
    article_at_hand,
  } = slots;
  const brought = [
    ...(at_hand?.item_ids ?? []).map((item_id) => ({ item_id, at: at_hand?.at ?? "" })),
    ...(last_link ? [{ link: last_link.url, at: last_link.at }] : []),
    ...(article_at_hand ? [{ article_id: article_at_hand.id, at: article_at_hand.at }] : []),
  ].sort((a, b) => a.at.localeCompare(b.at));
  const entries = [
    ...exchanges.map((exchange) => ({ kind: "said", ...exchange })),
    ...brought.map((entry) => ({ kind: "brought", ...entry })),
    ...(at ? [{ kind: "did", request: "message" }] : []),
    ...(shown.length > 0 ? [{ kind: "listed", topic_ids: shown }] : []),
    ...(last_mentioned ? [{ kind: "told", message: "topic", topic_id: last_mentioned }] : []),
  ];
  return entries.map((entry, index) => ({
    id: index + 1,
    at: at ?? new Date().toISOString(),
    speaker: null,
    ...entry,
  }));
}

async function readSlots(db: Kysely<unknown>): Promise<Slots | undefined> {
  const { rows } = await sql<{ record: string }>`select record from facts where name = 'desk'`.execute(db);
  return rows[0] && (JSON.parse(rows[0].record) as Slots);
}

async function convertSlots(db: Kysely<unknown>, facts: Slots, options: Options): Promise<void> {
  const runs = runsOf(facts, options);
  const talk = talkOf(facts);
  for (const run of runs)
    await sql`insert into runs (id, record) values (${run.id}, ${JSON.stringify(run)})`.execute(db);
  for (const entry of talk) {
    await sql`insert into talk (id, kind, at, record) values (${entry.id}, ${entry.kind}, ${entry.at}, ${JSON.stringify(entry)})`.execute(
      db,
    );
  }
  const kept = Object.fromEntries(Object.entries(facts).filter(([name]) => !SLOTS.includes(name)));
  const record = JSON.stringify({
    ...kept,
    last_ids: { ...facts.last_ids, run: runs.length, talk: talk.length },
  });
  await sql`update facts set record = ${record} where name = 'desk'`.execute(db);
}

/** Inside a JSON string a quotation mark is escaped, so these match only the records' own fields. */
async function unnamePlatforms(db: Kysely<unknown>): Promise<void> {
  async function replace(table: string, column: string, old: string, by: string): Promise<void> {
    const cell = sql.ref(column);
    await sql`update ${sql.table(table)} set ${cell} = replace(${cell}, ${old}, ${by}) where ${cell} like ${`%${old}%`}`.execute(
      db,
    );
  }
  for (const [table, column] of [
    ["articles", "record"],
    ["reports", "record"],
    ["briefs", "material"],
  ] as const) {
    await replace(table, column, '"origin":"notion"', '"origin":"platform","platform":"notion"');
  }
  await replace("briefs", "material", '{"name":"folder",', '{"name":"folder","keeps_front_matter":true,');
}

export async function addRuns(db: Kysely<unknown>): Promise<void> {
  const withRecord = (table: string) =>
    db.schema
      .createTable(table)
      .addColumn("id", "integer", (column) => column.primaryKey())
      .addColumn("record", "text", (column) => column.notNull());
  await withRecord("runs").execute();
  await withRecord("talk")
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("at", "text", (column) => column.notNull())
    .execute();
  await db.schema.createIndex("talk_by_kind").on("talk").columns(["kind", "id"]).execute();
  const facts = await readSlots(db);
  const options = new Options((facts?.last_ids.question ?? 0) + 1);
  await convertButtons(db, options);
  await convertOutbox(db, options);
  if (facts) await convertSlots(db, facts, options);
  await unnamePlatforms(db);
}
