/** A store's location is a file's path or a PostgreSQL URL. */
export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** For a message. A URL can hold its password in several places, so only the database's name is shown. */
export function nameOf(location: string): string {
  return isPostgresUrl(location) ? `PostgreSQL ${URL.parse(location)?.pathname ?? ""}` : location;
}

export type Access = {
  readonly?: boolean;
  /** How long this process may hold the others up, if it freezes in the middle of a transaction. */
  patienceSeconds?: number;
};
