import pLimit from "p-limit";
import { Blocked } from "../domain/block.js";
import type { Cursor, SourceSpec } from "../domain/source.js";
import { callMoltbook, troubleIn } from "../platforms/moltbook/api.js";
import { requireSubmolt } from "../platforms/moltbook/readiness.js";
import { isNotionLink } from "../platforms/notion/link.js";
import { accessOf } from "../platforms/notion/setup.js";
import type { Reach } from "../platforms/platform.js";
import { isWebAddress } from "../sources/address.js";
import { listingAt } from "../sources/moltbook/address.js";
import { isRepository, ownersCommits } from "../sources/ops-log/git.js";
import { gitSource, opsLogSource } from "../sources/ops-log/source.js";
import { readSource } from "../sources/registry.js";
import { type Finding, failure, passed, warning } from "./finding.js";

const AT_ONCE = 24;
const SECONDS_EACH = 20;
/** No source is begun after this. */
const SECONDS_TO_BEGIN = 40;
/** With the network down every source fails, and a screenful says so as well as two hundred rows. */
const MOST_NAMED = 15;

async function tryMoltbook(address: string, reach: Reach): Promise<void> {
  const listing = listingAt(address);
  if (listing?.kind === "submolt") return requireSubmolt(listing.name, reach);
  const trouble = troubleIn(
    await callMoltbook({ method: "GET", path: "/posts", query: { limit: "1" } }, reach),
  );
  if (trouble) throw trouble;
}

async function tryHistory(source: SourceSpec, reach: Reach): Promise<unknown> {
  const place = source.address.replace(/^posts:/, "");
  if (place === "notion" || isNotionLink(place)) {
    const link = place === "notion" ? accessOf(reach.settings, reach.env)?.database : place;
    return (await import("./notion.js")).openDatabase(link, reach);
  }
  return isWebAddress(place) ? readSource(source, {}, reach) : opsLogSource(place);
}

async function tryOpsLog(address: string, reach: Reach): Promise<void> {
  const path = address.replace(/^git:/, "");
  if (path === address) {
    await opsLogSource(path);
    if (!isRepository(path)) return;
  }
  await gitSource(path, reach);
  const selection = await ownersCommits(path, reach.signal);
  if (!Array.isArray(selection)) throw new Blocked(selection.code, selection.values);
}

/** A feed or a page is read whole. Logs, archives and Moltbook's lists can be long, so they are only opened. */
function trySource(source: SourceSpec & { cursor?: Cursor }, reach: Reach): Promise<unknown> {
  const { kind, address } = source;
  if (kind === "moltbook") return tryMoltbook(address, reach);
  if (kind === "history") return tryHistory(source, reach);
  if (kind === "ops-log") return tryOpsLog(address, reach);
  const moved_to = source.cursor?.moved_to;
  return readSource(source, moved_to ? { moved_to } : {}, reach);
}

async function examineSource(source: SourceSpec, reach: Reach): Promise<Finding | "fine"> {
  const seconds = reach.settings.waits.answer_seconds ?? SECONDS_EACH;
  const timeLimit = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    await trySource(source, { ...reach, signal: AbortSignal.any([reach.signal, timeLimit]) });
    return "fine";
  } catch (error) {
    const slow = new Blocked("address-slow", { address: source.address, seconds: `${seconds}` });
    return failure(timeLimit.aborted ? slow : error);
  }
}

export async function examineSources(sources: SourceSpec[], reach: Reach): Promise<Finding[]> {
  if (sources.length === 0) return [warning("doctor-no-sources")];
  const lastStart = performance.now() + SECONDS_TO_BEGIN * 1000;
  const results = await pLimit(AT_ONCE).map(sources, async (source) =>
    performance.now() < lastStart ? examineSource(source, reach) : "untried",
  );

  const failures = results.filter((result) => typeof result !== "string");
  const fine = results.filter((result) => result === "fine").length;
  const untried = sources.length - failures.length - fine;
  const unnamed = failures.splice(MOST_NAMED).length;
  return [
    ...(fine > 0 ? [passed("doctor-sources", { count: `${fine}`, total: `${sources.length}` })] : []),
    ...failures,
    ...(unnamed > 0 ? [failure(new Blocked("doctor-more-sources", { count: `${unnamed}` }))] : []),
    ...(untried > 0 ? [warning("doctor-sources-untried", { count: `${untried}` })] : []),
  ];
}
