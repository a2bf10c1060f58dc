/** docs/limits.md states these. */
export const DOCUMENT_MEGABYTES = 20;
export const MOST_PAGES = 300;
export const MOST_CHARACTERS = 500_000;
export const DOCUMENT_SECONDS = 60;
