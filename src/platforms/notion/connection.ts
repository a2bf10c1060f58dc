import { isFullPage, type PageObjectResponse } from "@notionhq/client";
import { Blocked } from "../../domain/block.js";
import { after, MINUTE } from "../../domain/time.js";
import { isInLanguage } from "../../text/language.js";
import { type Connection, type Lookalike, type ReadBack, Refused, type Sending } from "../platform.js";
import { blocksOf } from "./blocks.js";
import { blogAddress } from "./blog-address.js";
import { compareBody, writeBody } from "./body.js";
import { createClient } from "./client.js";
import { type DataSource, findDataSource, rowsWith } from "./database.js";
import { committedId, explain, isRefusal } from "./errors.js";
import { faultsOf } from "./faults.js";
import { dayOf, type Field, holds, mapFields, propertiesOf, read, type Values, valuesOf } from "./fields.js";
import { type Check, checkOwnersPage, completeOwnersPage, valuesFor } from "./owners-page.js";
import { photoBlock } from "./photos.js";
import { accessOf, languageOf } from "./setup.js";

type Database = { source: DataSource; fields: Field[] };

/** Any step may be the first: after a restart, `find` and `complete` run without `prepare`. */
export function connect(sending: Sending): Connection {
  const { text, settings } = sending;
  const access = accessOf(settings, sending.env);
  if (!access) throw new Blocked("notion-not-set-up");
  const { token, database: link } = access;
  const client = createClient(token, sending);
  const photos = sending.photos.map(photoBlock);
  let database: Database | undefined;
  let chosenSlug: string | undefined;

  const isOwnersPage = () => sending.notes.owners_page === "yes";
  const slug = () => sending.notes.slug ?? chosenSlug ?? firstSlug(sending);
  const draftValues = () => ({ ...valuesOf(sending, slug()), status: [settings.notion.values.draft] });
  const rowsWithSlug = (source: DataSource, value: string) =>
    rowsWith(client, source, settings.notion.fields.slug, value);

  async function openDatabase(): Promise<Database> {
    if (!database) {
      const source = await findDataSource(client, link);
      database = { source, fields: mapFields(source, settings.notion) };
    }
    return database;
  }

  async function readPage(id: string): Promise<PageObjectResponse> {
    const page = await client.pages.retrieve({ page_id: id });
    if (!isFullPage(page)) throw new Blocked("notion-not-found");
    return page;
  }

  async function prepare(): Promise<void> {
    const [fault] = faultsOf(text, settings);
    if (fault) throw new Blocked(fault.code, fault.values);
    // A body that cannot be converted must fail now, while there is no page.
    blocksOf(text.body);
    const { source } = await openDatabase();
    if (sending.notes.slug) return;

    // A page that another publication has just made may not show in a query yet.
    const isTaken = async (value: string) =>
      sending.others.some((other) => other.slug === value) || (await rowsWithSlug(source, value)).length > 0;
    const first = firstSlug(sending);
    let free = first;
    for (let number = 2; await isTaken(free); number++) free = `${first}-${number}`;
    await sending.note({ slug: free });
    chosenSlug = free;
  }

  async function create(): Promise<string> {
    const { source, fields } = await openDatabase();
    try {
      const properties = propertiesOf(fields, draftValues());
      return (await client.pages.create({ parent: { data_source_id: source.id }, properties })).id;
    } catch (error) {
      const id = committedId(error);
      if (id) return id;
      if (!isRefusal(error)) throw error;
      // The schema may have changed, so another attempt looks at it afresh.
      database = undefined;
      const { code, values: facts, ...patience } = explain(error, token).block;
      throw new Refused(code, facts, patience);
    }
  }

  async function find(): Promise<Lookalike[]> {
    // The slug is noted before any page is created, so without one there is nothing of ours to find.
    const noted = sending.notes.slug ?? chosenSlug;
    if (!noted) return [];
    const rows = await rowsWithSlug((await openDatabase()).source, noted);
    // Notion rounds the time down to the minute.
    return rows.map(({ id, created_time }) => ({ id, created_by: after(created_time, MINUTE) }));
  }

  async function complete(id: string): Promise<void> {
    const { source, fields } = await openDatabase();
    const page = await readPage(id);
    const misplaced = misplacement(page, source);
    if (misplaced) throw misplaced;
    if (isOwnersPage()) return completeOwnersPage({ client, page, fields, sending });

    const values = valuesOf(sending, slug());
    await writeBody(client, id, [...blocksOf(text.body), ...photos]);
    // The status goes with this last write, so the blog never shows half an article.
    const wrong = fields.filter((field) => !holds(page, field, values));
    if (wrong.length > 0) await client.pages.update({ page_id: id, properties: propertiesOf(wrong, values) });
  }

  async function checkOurPage(page: PageObjectResponse, fields: Field[]): Promise<Check[]> {
    const values = valuesOf(sending, slug());
    const isRight = (field: Field) =>
      holds(page, field, values) &&
      (field.name !== "title" || isInLanguage(read(page, field).join(""), languageOf(settings)));
    const held = page.in_trash
      ? { body: false, photos: false }
      : await compareBody(client, page.id, blocksOf(text.body), photos);
    return [
      ...fields.map((field) => ({ name: field.name, passed: isRight(field) })),
      { name: "body", passed: held.body },
      ...(photos.length > 0 ? [{ name: "photos", passed: held.photos }] : []),
    ];
  }

  async function verify(id: string): Promise<ReadBack> {
    const { source, fields } = await openDatabase();
    const page = await readPage(id);
    const misplaced = misplacement(page, source);
    const owners = { client, page, fields, sending };
    const values = isOwnersPage() ? valuesFor(owners, text) : valuesOf(sending, slug());
    const checks = [
      { name: "database", passed: !misplaced },
      ...(await (isOwnersPage() ? checkOwnersPage(owners) : checkOurPage(page, fields))),
    ];
    const wrong = checks.filter(({ passed }) => !passed).map(({ name }) => name);
    const fault = misplaced?.block ?? { code: "notion-mismatch", values: {} };
    return {
      url: addressOnBlog(sending, values, page.id) ?? page.url,
      verified: checks.filter(({ passed }) => passed).map(({ name }) => name),
      fault: wrong.length > 0 ? { ...fault, values: { ...fault.values, fields: wrong.join(", ") } } : null,
    };
  }

  /** The page is kept as a draft, which the blog does not show. */
  async function withdraw(id: string): Promise<void> {
    const { source, fields } = await openDatabase();
    const page = await readPage(id);
    if (page.in_trash) return;
    const misplaced = misplacement(page, source);
    if (misplaced) throw misplaced;

    const status = fields.filter(({ name }) => name === "status");
    await client.pages.update({ page_id: id, properties: propertiesOf(status, draftValues()) });
    const readBack = await readPage(id);
    if (!status.every((field) => holds(readBack, field, draftValues()))) {
      throw new Blocked("notion-not-withdrawn", { url: page.url });
    }
  }

  const explained = (error: unknown): never => {
    throw explain(error, token);
  };
  return {
    prepare: () => prepare().catch(explained),
    create: () => create().catch(explained),
    find: () => find().catch(explained),
    complete: (id) => complete(id).catch(explained),
    verify: (id) => verify(id).catch(explained),
    withdraw: (id) => withdraw(id).catch(explained),
  };
}

function firstSlug(sending: Sending): string {
  const slug = sending.text.slug.trim() || dayOf(sending);
  // NotionNext takes a slug that starts with "http" for a link to another site.
  return slug.startsWith("http") ? `post-${slug}` : slug;
}

/** Only the owner trashes or moves a page, so that is reported and never undone. */
function misplacement(
  { in_trash, parent, url }: PageObjectResponse,
  source: DataSource,
): Blocked | undefined {
  if (in_trash) return new Blocked("notion-trashed", { url });
  const isHome = parent.type === "data_source_id" && parent.data_source_id === source.id;
  return isHome ? undefined : new Blocked("notion-moved", { url });
}

/** NotionNext shows a page without a slug under its id. */
function addressOnBlog({ settings }: Sending, values: Values, id: string): string | undefined {
  const post = { slug: values.slug[0] ?? id, date: values.date[0] ?? "", category: values.category[0] ?? "" };
  return blogAddress(settings.notion.blog_url, post);
}
