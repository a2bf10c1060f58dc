import {
  type Client,
  collectPaginatedAPI,
  type DataSourceObjectResponse,
  extractDatabaseId,
  isFullDatabase,
  isFullPage,
  type PageObjectResponse,
} from "@notionhq/client";
import { Blocked } from "../../domain/block.js";
import { isNotFound } from "./errors.js";

/** Where a database keeps its schema and its rows. */
export type DataSource = Pick<DataSourceObjectResponse, "id" | "properties">;

export async function findDataSource(client: Client, link: string): Promise<DataSource> {
  // The query string names a view, or the row that was open when the link was copied.
  const id = extractDatabaseId(link.replace(/[?#].*/s, ""));
  if (!id) throw new Blocked("notion-bad-link", { link });
  return client.dataSources.retrieve({ data_source_id: await dataSourceIdOf(client, id) });
}

async function dataSourceIdOf(client: Client, id: string): Promise<string> {
  try {
    const database = await client.databases.retrieve({ database_id: id });
    const sources = isFullDatabase(database) ? database.data_sources : [];
    if (sources.length > 1) {
      const choices = sources.map((source) => `${source.name} (${source.id})`);
      throw new Blocked("notion-several-sources", { sources: choices.join(", ") });
    }
    if (!sources[0]) throw new Blocked("notion-linked-view");
    return sources[0].id;
  } catch (error) {
    // The owner of a database with several data sources gives the id of one of them.
    if (isNotFound(error)) return id;
    throw error;
  }
}

export async function rowsWith(
  client: Client,
  source: DataSource,
  property: string,
  value: string,
): Promise<PageObjectResponse[]> {
  const rows = await collectPaginatedAPI(client.dataSources.query, {
    data_source_id: source.id,
    filter: { property, rich_text: { equals: value } },
  });
  return rows.filter(isFullPage);
}
