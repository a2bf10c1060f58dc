import { type Block, Blocked, describeError } from "../../domain/block.js";
import { readDate } from "../../text/dates.js";
import { markupToText, oneLine, tidyText } from "../../text/html.js";
import { resolveLink } from "../address.js";
import { type Document, textOf } from "../document.js";
import { formatOf } from "../format.js";
import type { Entry, Reading } from "../reader.js";
import { isTeaser } from "../teaser.js";
import { xmlOf } from "../xml.js";
import {
  atomFields,
  type EntryFields,
  type FeedFields,
  type Field,
  jsonFields,
  rdfFields,
  rssFields,
} from "./fields.js";
import { endsInsideEntry, salvage } from "./salvage.js";

const MOST_SKIPS_REPORTED = 100;

export function parseFeed(document: Document, timezone: string): Reading {
  const feed = fieldsOf(document);
  const title = oneLine(plain(feed.title)) || document.name;

  function entryOf(fields: EntryFields): Entry {
    const url = resolveLink(fields.link, [document.url, feed.base, fields.base]);
    const content = plain(fields.content);
    const summary = plain(fields.summary);
    const text = content || summary;
    const dates = fields.dates.map((date) => readDate(date, timezone));
    return {
      guid: fields.guid ?? null,
      source: title,
      url,
      title: oneLine(plain(fields.title)),
      text,
      author: oneLine(plain({ value: fields.author })) || null,
      published_at: dates.find((date) => date !== null) ?? null,
      teaser: isTeaser(url, text, text !== summary),
      reactions: fields.comments ?? null,
    };
  }

  const entries: Entry[] = [];
  const skipped: Block[] = [];
  function skip(code: string, index: number): void {
    const values = { address: document.address, entry: String(index + 1) };
    if (skipped.length < MOST_SKIPS_REPORTED) skipped.push({ code, values });
  }
  for (const [index, fields] of feed.entries.entries()) {
    try {
      if (fields) entries.push(entryOf(fields));
      else skip("feed-entry-damaged", index);
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      skip("feed-entry-too-deep", index);
    }
  }
  // The server would call a feed unchanged of which only a part has arrived.
  const cursor = feed.entries.at(-1) === null ? {} : document.cursor;
  return { title, entries, cursor, skipped };
}

function fieldsOf(document: Document): FeedFields {
  const { address } = document;
  const format = formatOf(document);
  try {
    if (format === "rss") return xmlFields(xmlOf(document), rssFields);
    if (format === "atom") return xmlFields(xmlOf(document), atomFields);
    if (format === "rdf") return xmlFields(xmlOf(document), rdfFields);
    if (format === "json-feed") return jsonFields(textOf(document));
  } catch (error) {
    if (error instanceof Blocked) throw error;
    throw new Blocked("feed-damaged", { address, cause: describeError(error).slice(0, 200) });
  }
  throw new Blocked("feed-not-a-feed", { address });
}

function xmlFields(xml: string, parse: (xml: string) => FeedFields): FeedFields {
  try {
    if (endsInsideEntry(xml)) throw new Error("it ends in the middle of an entry");
    return parse(xml);
  } catch (error) {
    const feed = salvage(xml, parse);
    if (!feed.entries.some(Boolean)) throw error;
    return feed;
  }
}

function plain({ value = "", type }: Field = {}): string {
  return type === "text" || type === "text/plain" ? tidyText(value) : markupToText(value);
}
