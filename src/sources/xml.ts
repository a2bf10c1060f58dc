import { Blocked } from "../domain/block.js";
import { type Document, textOf } from "./document.js";
import { findRoot } from "./format.js";

/** An entity that is made of other entities, or of a file. */
const EXPANDING_ENTITY = /<!ENTITY\s+\w[^\s<]*\s+(SYSTEM|PUBLIC|"[^"<]*&\w|'[^'<]*&\w)/;

/** A document's XML from its root element on, so that no DTD reaches a parser. */
export function xmlOf(document: Pick<Document, "bytes" | "contentType">): string {
  const text = textOf(document);
  const start = findRoot(text)?.index ?? 0;
  if (EXPANDING_ENTITY.test(text.slice(0, start))) throw new Blocked("markup-entities");
  return text.slice(start);
}
