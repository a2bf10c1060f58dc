const HOST = /(^|\.)notion\.(so|com|site)$/;
const ID_AT_END = /([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})\/?$/i;

/** A row that is open over its database is named by `p`, and the path then names the database. */
export function pageIdOf(link: string): string | undefined {
  if (!URL.canParse(link)) return undefined;
  const { hostname, pathname, searchParams } = new URL(link);
  if (!HOST.test(hostname)) return undefined;
  const found = ID_AT_END.exec(searchParams.get("p") ?? "") ?? ID_AT_END.exec(pathname);
  return found?.slice(1).join("-").toLowerCase();
}

/** Whether the link names a page in Notion. Notion's own help pages and blog are ordinary web pages. */
export function isNotionLink(url: string): boolean {
  return pageIdOf(url) !== undefined;
}
