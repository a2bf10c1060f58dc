import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  changeBlock,
  flatten,
  Invalid,
  type OwnersBlock,
  ownersBlock,
  readBlocks,
  type StoredBlock,
  takesChildren,
  textOf,
  validate,
} from "./notion-blocks.js";
import {
  notionNextSchema,
  type PlainValue,
  readProperties,
  type Schema,
  showProperties,
  showSchema,
} from "./notion-properties.js";
import { json, type Reply, type Request, type Server, startServer } from "./server.js";

export { notionNextSchema, type OwnersBlock };

/** Tests may change a page, as its owner would in Notion. */
export type NotionPage = {
  cover?: { type: "file"; file: { url: string } };
  id: string;
  url: string;
  data_source_id: string;
  properties: Record<string, PlainValue>;
  children: StoredBlock[];
  in_trash: boolean;
  /** Exact; the API rounds it down to the minute. */
  created_at: string;
  /** For a test to set; without it, the page counts as unchanged since it was created. */
  edited_at?: string;
  text(): string;
};

/** `bytes` are there once the file has been sent. */
export type NotionUpload = { id: string; filename: string; content_type: string; bytes?: Buffer };

export type OwnersArticle = { properties: Record<string, PlainValue>; blocks: OwnersBlock[] };

export type NotionOptions = { schema?: Schema; listDelayMs?: number; dataSources?: number };

export type NotionDouble = Server & {
  token: string;
  databaseLink: string;
  dataSourceIds: string[];
  schema: Schema;
  pages: NotionPage[];
  uploads: NotionUpload[];
  /** A new page shows in queries only after this long. */
  listDelayMs: number;
  /** A row that was there before. */
  addPage(properties: Record<string, PlainValue>, created_at?: string): NotionPage;
  /** A row that the owner wrote in Notion. */
  addArticle(article: OwnersArticle): { id: string; link: string; page: NotionPage };
};

/** An error as Notion words it, also for use in a fault. */
export function notionError(status: number, code: string, additional_data?: Record<string, unknown>): Reply {
  return refusal(status, code, code.replaceAll("_", " "), additional_data);
}

export const isPageCreation = ({ method, path }: Request) => method === "POST" && path === "/v1/pages";
export const isUpload = ({ method, path }: Request) => method === "POST" && path.endsWith("/send");
export const isAppend = ({ method, path }: Request) => method === "PATCH" && path.endsWith("/children");

function refusal(status: number, code: string, message: string, additional_data?: unknown): Reply {
  return json({ object: "error", status, code, message, request_id: randomUUID(), additional_data }, status);
}

const compact = (id: string) => id.replaceAll("-", "");

const paging = {
  start_cursor: z.string().optional(),
  page_size: z.coerce.number().min(1).max(100).default(100),
};
const queryBody = z.strictObject({
  ...paging,
  filter: z
    .union([
      z.strictObject({ property: z.string(), rich_text: z.strictObject({ equals: z.string() }) }),
      z.strictObject({
        timestamp: z.literal("last_edited_time"),
        last_edited_time: z.strictObject({ on_or_after: z.iso.datetime() }),
      }),
    ])
    .optional(),
  sorts: z
    .tuple([z.strictObject({ timestamp: z.literal("created_time"), direction: z.literal("descending") })])
    .optional(),
});
const createBody = z.strictObject({
  parent: z.object({ data_source_id: z.string() }),
  properties: z.unknown(),
  children: z.unknown().default([]),
});
const updateBody = z.strictObject({
  cover: z
    .strictObject({ type: z.literal("file_upload"), file_upload: z.strictObject({ id: z.string() }) })
    .optional(),
  properties: z.unknown().default({}),
  in_trash: z.boolean().optional(),
});
const uploadBody = z.strictObject({
  mode: z.literal("single_part").optional(),
  filename: z.string().regex(/\.(jpe?g|png|gif)$/),
  content_type: z.enum(["image/jpeg", "image/png", "image/gif"]),
});
const sendBody = z.strictObject({ file: z.object({ bytes: z.instanceof(Buffer) }) });
const appendBody = z.strictObject({
  children: z.array(z.unknown()).min(1),
  position: z
    .union([
      z.strictObject({ type: z.enum(["start", "end"]) }),
      z.strictObject({ type: z.literal("after_block"), after_block: z.strictObject({ id: z.string() }) }),
    ])
    .default({ type: "end" }),
});

function list<T extends { id: string }>(
  all: T[],
  { start_cursor, page_size }: { start_cursor?: string; page_size: number },
  show: (entry: T) => unknown,
): Reply {
  const start = start_cursor ? all.findIndex(({ id }) => id === start_cursor) : 0;
  if (start < 0) throw new Invalid("The start_cursor provided is invalid.");
  const next_cursor = all[start + page_size]?.id ?? null;
  const results = all.slice(start, start + page_size).map(show);
  return json({ object: "list", results, next_cursor, has_more: next_cursor !== null });
}

function showBlock({ id, type, content, children }: StoredBlock): unknown {
  const signed = content.file && { file: { url: `${content.file.url}?signature=${randomUUID()}` } };
  return {
    object: "block",
    id,
    type,
    [type]: { ...content, ...signed },
    has_children: children.length > 0,
    in_trash: false,
  };
}

/** Notion's API at version 2026-03-11, for one shared database. */
export async function startNotion(options: NotionOptions = {}): Promise<NotionDouble> {
  const databaseId = randomUUID();
  const dataSourceIds = Array.from({ length: options.dataSources ?? 1 }, () => randomUUID() as string);

  const pageWith = (id: string) => notion.pages.find((page) => page.id === id);

  function addPage(
    properties: Record<string, PlainValue>,
    created_at = new Date().toISOString(),
  ): NotionPage {
    const id = randomUUID();
    const page: NotionPage = {
      id,
      url: `https://www.notion.so/${compact(id)}`,
      data_source_id: dataSourceIds[0] ?? "",
      properties,
      children: [],
      in_trash: false,
      created_at,
      text: () => textOf(page.children),
    };
    notion.pages.push(page);
    return page;
  }

  function addArticle({ properties, blocks }: OwnersArticle) {
    const page = addPage(properties);
    page.children = blocks.map((block) => ownersBlock(block, notion.url));
    return { id: page.id, link: page.url, page };
  }

  function showPage({
    id,
    url,
    data_source_id,
    properties,
    in_trash,
    created_at,
    cover,
  }: NotionPage): unknown {
    return {
      object: "page",
      cover: cover ?? null,
      id,
      created_time: `${created_at.slice(0, 16)}:00.000Z`,
      parent: { type: "data_source_id", data_source_id, database_id: databaseId },
      in_trash,
      properties: showProperties(notion.schema, properties),
      url,
      public_url: null,
    };
  }

  function retrieveDatabase(id: string): Reply | undefined {
    if (compact(id) !== compact(databaseId)) return undefined;
    const data_sources = dataSourceIds.map((source, index) => ({ id: source, name: `Posts ${index + 1}` }));
    return json({ object: "database", id: databaseId, title: [], in_trash: false, data_sources });
  }

  function retrieveDataSource(id: string): Reply | undefined {
    if (!dataSourceIds.includes(id)) return undefined;
    return json({ object: "data_source", id, title: [], properties: showSchema(notion.schema) });
  }

  function query(id: string, { body }: Request): Reply | undefined {
    if (!dataSourceIds.includes(id)) return undefined;
    const { filter, sorts, ...range } = validate(queryBody, body, "body");
    if (filter && "property" in filter && notion.schema[filter.property]?.type !== "rich_text") {
      throw new Invalid(`Could not find a text property with name or id: ${filter.property}`);
    }
    const rows = notion.pages
      .filter((page) => page.data_source_id === id && !page.in_trash)
      .filter((page) => Date.parse(page.created_at) + notion.listDelayMs <= Date.now())
      .filter((page) => {
        if (!filter) return true;
        if ("property" in filter) return page.properties[filter.property] === filter.rich_text.equals;
        return (
          `${(page.edited_at ?? page.created_at).slice(0, 16)}:00.000Z` >= filter.last_edited_time.on_or_after
        );
      });
    if (sorts) rows.reverse().sort((one, other) => other.created_at.localeCompare(one.created_at));
    return list(rows, range, showPage);
  }

  function createPage(_id: string, { body }: Request): Reply | undefined {
    const { parent, properties, children } = validate(createBody, body, "body");
    if (!dataSourceIds.includes(parent.data_source_id)) return undefined;
    const blocks = readBlocks(children);
    const page = addPage(readProperties(notion.schema, properties));
    return json(showPage(Object.assign(page, { data_source_id: parent.data_source_id, children: blocks })));
  }

  function retrievePage(id: string): Reply | undefined {
    const page = pageWith(id);
    return page && json(showPage(page));
  }

  function updatePage(id: string, { body }: Request): Reply | undefined {
    const page = pageWith(id);
    if (!page) return undefined;
    const { properties, in_trash, cover } = validate(updateBody, body, "body");
    if (in_trash !== false) requireEditable(page);
    Object.assign(page.properties, readProperties(notion.schema, properties));
    page.in_trash = in_trash ?? page.in_trash;
    if (cover) page.cover = { type: "file", file: { url: addressOfUpload(cover.file_upload.id) } };
    return json(showPage(page));
  }

  /** The first page or block that passes the test, with the page that it is on. */
  function locate(test: (holder: NotionPage | StoredBlock) => boolean) {
    for (const page of notion.pages.toReversed()) {
      const holder = [page, ...flatten(page.children)].find(test);
      if (holder) return { page, holder };
    }
    return undefined;
  }

  function listChildren(id: string, request: Request): Reply | undefined {
    const found = locate((holder) => holder.id === id);
    const range = validate(z.strictObject(paging), Object.fromEntries(request.query), "query");
    return found && list(found.holder.children, range, showBlock);
  }

  function append(id: string, { body }: Request): Reply | undefined {
    const found = locate((holder) => holder.id === id);
    if (!found) return undefined;
    const { page, holder } = found;
    requireEditable(page);
    if ("type" in holder && !takesChildren(holder)) throw new Invalid("Block does not support children.");
    const { children, position } = validate(appendBody, body, "body");
    const blocks = readBlocks(children, "content" in holder ? holder.content.table_width : undefined);

    for (const block of flatten(blocks)) attachUpload(block);

    let index = position.type === "start" ? 0 : holder.children.length;
    if (position.type === "after_block") {
      index = holder.children.findIndex((child) => child.id === position.after_block.id) + 1;
      if (index === 0) throw new Invalid("The block to follow is not a child of this parent.");
    }
    holder.children.splice(index, 0, ...blocks);
    return list(blocks, { page_size: 100 }, showBlock);
  }

  function createUpload(_id: string, { body }: Request): Reply {
    const upload = { id: randomUUID(), ...validate(uploadBody, body, "body") };
    notion.uploads.push(upload);
    return json({ object: "file_upload", id: upload.id, status: "pending" });
  }

  function sendUpload(id: string, request: Request): Reply | undefined {
    const upload = notion.uploads.find((candidate) => candidate.id === id);
    if (!upload) return undefined;
    const { bytes } = validate(sendBody, request.body, "body").file;
    if (upload.bytes) throw new Invalid("The file upload is not pending.");
    if (bytes.length > 5 * 2 ** 20) throw new Invalid("The file is over the workspace's limit of 5 MiB.");
    if (!request.bytes.includes(upload.content_type)) throw new Invalid("The content type has changed.");
    upload.bytes = bytes;
    return json({ object: "file_upload", id, status: "uploaded" });
  }

  /** Once in a block, an upload shows only as a signed address. */
  function addressOfUpload(uploadId: string): string {
    const upload = notion.uploads.find(({ id }) => id === uploadId);
    if (!upload?.bytes) throw new Invalid("The file upload must have the status uploaded.");
    return `https://files.example/${randomUUID()}/${upload.filename}`;
  }

  function attachUpload(block: StoredBlock): void {
    const { file_upload, caption } = block.content;
    if (file_upload)
      block.content = { type: "file", file: { url: addressOfUpload(file_upload.id) }, caption };
  }

  function updateBlock(id: string, { body }: Request): Reply | undefined {
    const found = locate((holder) => holder.id === id);
    if (!found || !("type" in found.holder)) return undefined;
    requireEditable(found.page);
    changeBlock(found.holder, body);
    return json(showBlock(found.holder));
  }

  function deleteBlock(id: string): Reply | undefined {
    const found = locate(({ children }) => children.some((child) => child.id === id));
    if (!found) return undefined;
    requireEditable(found.page);
    found.holder.children = found.holder.children.filter((child) => child.id !== id);
    return json({ object: "block", id });
  }

  const routes: Record<string, (id: string, request: Request) => Reply | undefined> = {
    "GET /v1/databases/:id": retrieveDatabase,
    "GET /v1/data_sources/:id": retrieveDataSource,
    "POST /v1/data_sources/:id/query": query,
    "POST /v1/pages": createPage,
    "GET /v1/pages/:id": retrievePage,
    "PATCH /v1/pages/:id": updatePage,
    "GET /v1/blocks/:id/children": listChildren,
    "PATCH /v1/blocks/:id/children": append,
    "PATCH /v1/blocks/:id": updateBlock,
    "DELETE /v1/blocks/:id": deleteBlock,
    "POST /v1/file_uploads": createUpload,
    "POST /v1/file_uploads/:id/send": sendUpload,
  };

  function answer(request: Request): Reply {
    const { method, path, headers, bytes } = request;
    // Notion's file store refuses an address without its signature.
    if (path.startsWith("/files/")) return json({ code: "AccessDenied" }, 403);
    if (headers.authorization !== `Bearer ${notion.token}`) return notionError(401, "unauthorized");
    if (!headers["notion-version"]) return notionError(400, "missing_version");
    if (bytes.length > 500_000 && !isUpload(request)) {
      return refusal(413, "validation_error", "Request body too large.");
    }
    const id = path.split("/")[3] ?? "";
    const route = routes[`${method} ${id ? path.replace(id, ":id") : path}`];
    if (!route) return notionError(400, "invalid_request_url");
    try {
      return route(id, request) ?? notionError(404, "object_not_found");
    } catch (error) {
      if (error instanceof Invalid) return refusal(400, "validation_error", error.message);
      throw error;
    }
  }

  const notion: NotionDouble = {
    ...(await startServer(answer)),
    token: `ntn_${compact(randomUUID())}`,
    databaseLink: `https://www.notion.so/desk/${compact(databaseId)}?v=${compact(randomUUID())}`,
    dataSourceIds,
    schema: options.schema ?? notionNextSchema(),
    pages: [],
    uploads: [],
    listDelayMs: options.listDelayMs ?? 0,
    addPage,
    addArticle,
  };
  return notion;
}

function requireEditable(page: NotionPage): void {
  if (page.in_trash) throw new Invalid("Can't edit block that is archived.");
}
