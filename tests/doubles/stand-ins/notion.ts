import type { StandIn } from "../../support/contract.js";
import { failingAt } from "../../support/contract.js";
import { isPageCreation, notionError, startNotion } from "../notion.js";

export async function start(): Promise<StandIn> {
  const notion = await startNotion();
  const listed = [
    [400, "validation_error"],
    [401, "unauthorized"],
    [403, "restricted_resource"],
    [404, "object_not_found"],
    [429, "rate_limited"],
    [529, "service_overload"],
  ] as const;
  return {
    env: { NOTION_TOKEN: notion.token, NOTION_DATABASE: notion.databaseLink, NOTION_BASE_URL: notion.url },
    posts: () =>
      notion.pages.map((page) => ({
        id: page.id,
        visible: page.properties.status === "Published",
        text: page.text(),
      })),
    ...failingAt(
      notion,
      isPageCreation,
      Object.fromEntries(listed.map(([status, code]) => [code, notionError(status, code)])),
    ),
  };
}
