import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Block, Blocked } from "../domain/block.js";
import { packagePath } from "../home/package-path.js";
import type { Document } from "./document.js";
import { identified, identifyPage } from "./identity.js";
import type { Access, Collected } from "./reader.js";

/** Parsing more than this would hold up the bot noticeably, so it goes to a thread. */
const MOST_BYTES_IN_PLACE = 256 * 1024;

/** Loading the parsers takes longer than most pages do, so one thread waits this long for the next. */
const SPARE_MS = 5000;

let spare: { thread: Worker; ending: NodeJS.Timeout } | undefined;

export type DocumentKind = "feed" | "page" | "jsonl";
export type Parsing = { kind: DocumentKind; address: string; document: Document; timezone: string };
export type Parsed = { collected: Collected } | { block: Block };

/** A document's items. `address` is that of its source, within which GUIDs count. */
export async function parseDocument(
  kind: DocumentKind,
  address: string,
  document: Document,
  { settings, signal }: Access,
): Promise<Collected> {
  const parsing = { kind, address, document, timezone: settings.timezone };
  // Even a small page can be slow: finding its article costs more with every level of nesting.
  if (kind !== "page" && document.bytes.length <= MOST_BYTES_IN_PLACE) return parseInPlace(parsing);

  const parsed = await parseInThread(parsing, signal);
  if ("block" in parsed) throw new Blocked(parsed.block.code, parsed.block.values);
  return parsed.collected;
}

function takeThread(): Worker {
  const thread = spare?.thread;
  clearTimeout(spare?.ending);
  spare = undefined;
  thread?.ref();
  // Flags such as `--input-type` or a test runner's are the parent's alone, and would stop the thread.
  return thread ?? new Worker(packagePath("dist/src/sources/parse-thread.js"), { execArgv: [] });
}

function keepAsSpare(thread: Worker): void {
  void spare?.thread.terminate();
  clearTimeout(spare?.ending);
  thread.unref();
  spare = { thread, ending: setTimeout(() => takeThread().terminate(), SPARE_MS).unref() };
}

async function parseInThread(parsing: Parsing, signal: AbortSignal): Promise<Parsed> {
  const thread = takeThread();
  try {
    thread.postMessage(parsing);
    const [parsed] = await once(thread, "message", { signal });
    keepAsSpare(thread);
    return parsed as Parsed;
  } catch (error) {
    await thread.terminate();
    const isOutOfMemory =
      error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY";
    throw isOutOfMemory ? new Blocked("source-too-heavy", { address: parsing.document.address }) : error;
  }
}

export async function parseInPlace({ kind, address, document, timezone }: Parsing): Promise<Collected> {
  if (kind === "page") {
    const { entries, ...rest } = (await import("./page/parse.js")).parsePage(document, timezone);
    return { ...rest, items: entries.map((entry) => identifyPage(address, entry)) };
  }
  const parse =
    kind === "feed"
      ? (await import("./feed/parse.js")).parseFeed
      : (await import("./jsonl/parse.js")).parseJsonLines;
  return identified(address, parse(document, timezone));
}
