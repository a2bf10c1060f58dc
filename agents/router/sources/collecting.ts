import type { Block } from "../../../src/domain/block.js";
import type { Collection } from "../../../src/domain/facts.js";
import type { Item } from "../../../src/domain/item.js";
import type { Output } from "../../../src/domain/jobs.js";
import type { Choice, MessageOf, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Source } from "../../../src/domain/source.js";
import { after, DAY } from "../../../src/domain/time.js";
import { sayIfSlow } from "../core/assignments.js";
import { admit } from "../core/items.js";
import { waitsFor } from "../core/runs.js";
import type { Stage, Turn } from "../turn.js";
import { withoutPagesHeld } from "./merging.js";
import { admitOwnWork, linesOnNotes } from "./notes.js";

/** A source that has worked before may fail this often in a row before the owner hears of it. */
const PASSING_FAILURES = 2;

/** An imported list can hold hundreds of dead feeds. Past this many, /sources tells the rest. */
const MOST_BROKEN_SHOWN = 3;

const MOST_SKIPPED_SHOWN = 3;

/** The codes that do not stand for one skipped entry: they state their own count, or concern an entry that was kept. */
const NOT_ONE_ENTRY = ["ops-log-too-many", "ops-log-notes-left", "jsonl-date-unclear"];

type Notice = Omit<MessageOf<"notice">, "kind">;

export function activeSources(turn: Turn): Source[] {
  return turn.sources.all().filter(({ state }) => state === "active");
}

export function failingSources(turn: Turn): Source[] {
  return activeSources(turn).filter(({ trouble }) => trouble !== null);
}

export function startCollection(
  turn: Turn,
  sources: readonly Source[],
  { requested, source_card }: { requested: boolean; source_card?: string },
): void {
  const underWay = new Set(turn.unsettled({}).map(({ subject }) => subject.source_id));
  const waiting = sources.filter(({ id }) => !underWay.has(id));
  for (const { id, kind, address, title, handed_over, cursor } of waiting) {
    const material = { source: { kind, address, title, handed_over }, cursor };
    const subject = { source_id: id, ...(source_card && { source_card }) };
    turn.assign(`collector-${kind}`, "collect", material, { subject, requested });
  }
  if (waiting.length > 0) {
    turn.facts.collection ??= {
      awaited: 0,
      read: 0,
      failed: 0,
      broken: [],
      broken_count: 0,
      new_items: 0,
      requested: false,
    };
  }
  const { collection } = turn.facts;
  if (!collection) return;
  collection.awaited += waiting.length;
  // A source with a message of its own needs no report on the collection.
  collection.requested ||= requested && !source_card;
}

/** Says that a reading has begun, in a message that its result will replace. Returns that message's card. */
function sayReading(turn: Turn, line: Phrase): string {
  const card = `following:${turn.nextId("message")}`;
  turn.post({ kind: "notice", lines: [line] }, { card, silent: true });
  return card;
}

/** Only a reading shows that an address is right, so the desk says "Following" after the first one. */
export function readNewSource(turn: Turn, source: Source): void {
  const values = { title: source.title || source.address };
  if (turn.unsettled({ source_id: source.id }).length > 0) {
    turn.say("source-active", values);
    return;
  }
  const source_card = sayReading(turn, { key: "reading-source", values });
  startCollection(turn, [source], { requested: true, source_card });
}

/** Reads a list of new sources. `known` counts those of the list that were followed already. */
export function readNewSources(turn: Turn, added: readonly Source[], known: number): void {
  if (added.length > 0) startCollection(turn, added, { requested: true });
  const { collection } = turn.facts;
  if (!collection || added.length === 0) {
    turn.say("sources-added", { added: added.length, known });
    return;
  }
  collection.following ??= {
    card: sayReading(turn, { key: "collecting", values: { count: added.length } }),
    added: 0,
    known: 0,
  };
  collection.following.added += added.length;
  collection.following.known += known;
}

/** Collects from every active source that is not backing off. A single page is read only once. */
export function collectDueSources(turn: Turn): void {
  const due = activeSources(turn).filter(
    ({ kind, collected_at, trouble }) =>
      (!turn.traitsOf({ kind }).once || !collected_at) && (!trouble || trouble.retry_at <= turn.now),
  );
  startCollection(turn, due, { requested: false });
}

/**
 * Reads the owner's notes again and then repeats the request, since it may mean one that was saved a moment ago.
 * Returns whether the request waits for that.
 */
export function rereadsNotes(turn: Turn, request: RequestOf<"add-material" | "post-note">): boolean {
  if (request.is_reread) return false;
  const folders = activeSources(turn).filter((source) => {
    const { own, posted } = turn.traitsOf(source);
    return own && !posted && !source.trouble;
  });
  startCollection(turn, folders, { requested: false });
  const readings = folders.flatMap(({ id }) => turn.unsettled({ source_id: id }));
  return waitsFor(turn, readings, { ...request, is_reread: true });
}

/** The owner's word overrides our own back-off, but not a site's Retry-After. */
export function collectNow(turn: Turn): void {
  const sources = activeSources(turn);
  const allowed = sources.filter(
    ({ trouble }) => !trouble?.block.retry_after_seconds || trouble.retry_at <= turn.now,
  );
  if (sources.length === 0) turn.answer("no-sources");
  else if (allowed.length === 0) turn.answer("sources-resting");
  else sayIfSlow(turn, { key: "collecting", values: { count: allowed.length } }, ["collect"]);
  startCollection(turn, allowed, { requested: true });
}

function offerOfReview(turn: Turn, newItems: number): Choice[] {
  return newItems > 0 && !turn.facts.review ? [{ label: "review", request: { type: "review" } }] : [];
}

/** Puts a notice into the message that waits for it. With none waiting, it comes silently, if it says anything. */
function tell(turn: Turn, notice: Notice, card?: string): void {
  if (card) turn.post({ kind: "notice", ...notice }, { card, mode: "update" });
  else if (notice.lines.length > 0 || notice.blocks?.length)
    turn.post({ kind: "notice", ...notice }, { silent: true });
}

/** Counts one source as done. After the last one, it ends the collection and reports on it. */
function countSourceDone(turn: Turn, result: "read" | "failed", newItems: number): void {
  const { collection } = turn.facts;
  if (!collection) return;
  collection[result] += 1;
  collection.new_items += newItems;
  collection.awaited -= 1;
  if (collection.awaited > 0) return;

  turn.facts.collection = null;
  const { read, failed, new_items, requested, following } = collection;
  const broken = noticeOfBroken(collection);
  const next = offerOfReview(turn, new_items);
  if (!following) {
    tell(turn, broken);
    if (requested) turn.say("collected", { read, failed, new_items }, next);
    return;
  }
  const { card, ...counts } = following;
  const lines: Phrase[] = [
    { key: "sources-added", values: counts },
    { key: "collected", values: { read, failed, new_items } },
    ...broken.lines,
  ];
  tell(turn, { ...broken, lines, choices: [...next, ...(broken.choices ?? [])] }, card);
}

/** All the sources that broke during a collection, in one notice. */
function noticeOfBroken({ broken, broken_count }: Pick<Collection, "broken" | "broken_count">): Notice {
  const [first] = broken;
  if (!first) return { lines: [] };
  const source_id = first.id;
  const pause: Choice[] =
    first.block.code === "source-gone"
      ? []
      : [{ label: "pause-source", request: { type: "mute-source", source_id } }];
  const choices: Choice[] =
    broken_count === 1
      ? [...pause, { label: "remove-source", request: { type: "remove-source", source_id } }]
      : [{ label: "sources", request: { type: "sources" } }];
  const lines: Phrase[] = [
    { key: "source-broken", values: { title: first.title, others: broken_count - 1 } },
    ...(broken_count === 1 && first.holds_notes ? [{ key: "notes-kept-meanwhile" } as const] : []),
  ];
  return { lines, blocks: broken.map(({ block }) => block), choices };
}

function noteBroken(turn: Turn, source: Source, block: Block, card: string | undefined): void {
  const { collection } = turn.facts;
  const broken = {
    id: source.id,
    title: source.title || source.address,
    block,
    holds_notes: turn.traitsOf(source).own === true && source.collected_at !== null,
  };
  if (card) {
    tell(turn, noticeOfBroken({ broken: [broken], broken_count: 1 }), card);
  } else if (collection) {
    collection.broken_count += 1;
    collection.broken = [...collection.broken, broken].slice(0, MOST_BROKEN_SHOWN);
  }
}

/** Whether a first reading shows that the address is wrong, so that trying again would only fill the digest. */
function isMistaken(turn: Turn, source: Source, block: Block): boolean {
  return !block.transient && turn.read("items_of", source.id).length === 0;
}

function noticeOfSkipped({ title, address }: Source, skipped: readonly Block[]): Notice {
  const remarks = skipped.filter(({ code }) => NOT_ONE_ENTRY.includes(code));
  const entries = skipped.filter(({ code }) => !NOT_ONE_ENTRY.includes(code));
  const values = { title: title || address, count: entries.length };
  const lines: Phrase[] = entries.length > 0 ? [{ key: "entries-skipped", values }] : [];
  const blocks = [...entries.slice(0, MOST_SKIPPED_SHOWN), ...remarks.slice(0, MOST_SKIPPED_SHOWN)];
  return { lines, blocks };
}

/** The one message on a source that has just been added. `remarks` are what its reading gave cause to say. */
function noticeOfFollowing(turn: Turn, source: Source, newItems: number, remarks: Notice): Notice {
  const { own, posted, titles_only } = turn.traitsOf(source);
  const key = titles_only ? "hot-list-added" : "source-added";
  // Old notes and past posts are taken in without being new, and the remarks count them.
  const isCounted = newItems > 0 || !(own || posted) || remarks.lines.length === 0;
  const lines: Phrase[] = [
    { key, values: { title: source.title || source.address } },
    ...(isCounted ? [{ key: "first-items", values: { count: newItems } } as const] : []),
    ...remarks.lines,
  ];
  return { ...remarks, lines, choices: offerOfReview(turn, newItems) };
}

function admitFrom(turn: Turn, source: Source, { items, notes }: Output<"collect">): Item[] {
  const { own = false, posted = false, once = false } = turn.traitsOf(source);
  if (notes || (own && !posted)) return admitOwnWork(turn, source, items, notes);
  return admit(turn, posted ? items : withoutPagesHeld(turn, items), {
    source_id: source.id,
    own,
    posted,
    handed_over: once,
    dated: !source.handed_over,
  });
}

export const collectStage: Stage<"collect"> = {
  done(turn, { subject }, reading) {
    const { title, cursor, skipped: unread } = reading;
    // A log's half-written last line is read next time, and is no news.
    const skipped = unread.filter(({ code }) => code !== "ops-log-unfinished");
    const source = turn.sources.get(subject.source_id);
    const card = subject.source_card;
    if (!source || source.state === "removed") {
      if (card) tell(turn, { lines: [{ key: "source-not-added" }] }, card);
      countSourceDone(turn, "read", 0);
      return;
    }
    const admitted = admitFrom(turn, source, reading);
    const saved = turn.sources.put({
      ...source,
      title: title || source.title,
      cursor,
      collected_at: turn.now,
      trouble: null,
    });

    const { posted } = turn.traitsOf(source);
    const lines = reading.notes && !posted ? linesOnNotes(turn, source, reading.notes) : [];
    if (posted && admitted.length > 0 && (card || turn.facts.collection?.requested)) {
      lines.push({
        key: "posts-collected",
        values: { title: saved.title || saved.address, count: admitted.length },
      });
    }
    const gaps = noticeOfSkipped(saved, admitted.length > 0 || !source.collected_at ? skipped : []);
    const remarks = { ...gaps, lines: [...lines, ...gaps.lines] };
    const newItems = admitted.filter(({ status }) => status === "raw").length;
    tell(turn, card ? noticeOfFollowing(turn, saved, newItems, remarks) : remarks, card);
    countSourceDone(turn, "read", newItems);
  },

  stopped(turn, { subject }, block) {
    const source = turn.sources.get(subject.source_id);
    const { collection } = turn.facts;
    const card = subject.source_card;
    if (card && (source?.state !== "active" || isMistaken(turn, source, block))) {
      if (source?.state === "active") turn.sources.put({ ...source, state: "removed" });
      tell(turn, { lines: [{ key: "source-not-added" }], blocks: [block] }, card);
    } else if (source?.state === "active" && block.code === "address-gone" && block.values.status === "410") {
      // With 410 a site says that the address will never answer again.
      turn.sources.put({ ...source, state: "paused", trouble: null });
      noteBroken(
        turn,
        source,
        { code: "source-gone", values: { ...block.values, id: String(source.id) } },
        card,
      );
    } else if (source?.state === "active") {
      const failures = (source.trouble?.failures ?? 0) + 1;
      const backOff = Math.min(turn.settings.waits.source_backoff_seconds * 2 ** (failures - 1), DAY);
      const retry_at = after(turn.now, Math.max(backOff, block.retry_after_seconds ?? 0));
      const mayPass =
        block.transient && source.collected_at && !collection?.requested && failures <= PASSING_FAILURES;
      const known = source.trouble?.reported ?? false;
      turn.sources.put({ ...source, trouble: { block, failures, retry_at, reported: known || !mayPass } });
      if (!known && !mayPass) noteBroken(turn, source, block, card);
    }
    countSourceDone(turn, "failed", 0);
    return true;
  },
};
