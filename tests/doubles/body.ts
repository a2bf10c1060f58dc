export type Fields = Record<string, unknown>;

export type Upload = { name: string; bytes: Buffer };

/** A request's body by field name. In a multipart body, a file is an `Upload` and all else a string. */
export function readFields(bytes: Buffer, contentType: string): Fields {
  if (bytes.length === 0) return {};
  if (contentType.includes("json")) return JSON.parse(bytes.toString());
  const boundary = /boundary="?([^";]+)/.exec(contentType)?.[1];
  return boundary ? readMultipart(bytes, boundary) : {};
}

/** By hand, because `Response.formData` refuses the terse part headers that grammY writes. */
function readMultipart(bytes: Buffer, boundary: string): Fields {
  const fields: Fields = {};
  // Latin-1 maps each byte to one character, so files come through the split unchanged.
  const parts = `\r\n${bytes.toString("latin1")}`.split(`\r\n--${boundary}`).slice(1, -1);
  for (const part of parts) {
    const gap = part.indexOf("\r\n\r\n");
    const head = Buffer.from(part.slice(0, gap), "latin1").toString();
    const content = Buffer.from(part.slice(gap + 4), "latin1");
    const field = /\bname="([^"]*)"/.exec(head)?.[1];
    const name = /filename="?([^"\r]*)/.exec(head)?.[1];
    if (field) fields[field] = name === undefined ? content.toString() : { name, bytes: content };
  }
  return fields;
}
