/** An address from `.env`, which may lack its scheme or end in a slash. */
export function baseOf(written: string | undefined, usual = ""): string {
  const address = written?.trim().replace(/\/+$/, "") || usual;
  return address.includes("://") ? address : `http://${address}`;
}
