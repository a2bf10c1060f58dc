import { type Assignment, isActive, type Subject } from "../../../src/domain/assignment.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Request, RequestOf, RequestType } from "../../../src/domain/requests/index.js";
import type { Wait } from "../../../src/domain/run.js";
import { isAsking } from "../../../src/domain/run.js";
import type { Forward, TalkEntryOf } from "../../../src/domain/talk.js";
import { isSameSpeaker } from "../../../src/domain/talk.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import { openStatuses } from "../../../src/domain/topic.js";
import type { Key } from "../../../src/domain/words.js";
import { splitQuoted } from "../../../src/text/article.js";
import { addSources, admit, admitOne, itemOfMessage, keyOfMessage } from "../core/items.js";
import { openRuns } from "../core/runs.js";
import { broughtWithin, lastMentioned, noteTalk } from "../core/talk.js";
import type { Stage, Turn } from "../turn.js";

const MOST_LINKS = 10;

/** A forwarded post this short that holds a link is only a pointer to it. */
const POINTER_LENGTH = 400;

function noteKept(turn: Turn): Key {
  if (turn.budgetIsSpent) return "note-kept-no-budget";
  return turn.hasModel("router") ? "note-kept" : "note-kept-no-model";
}

export function keep(
  turn: Turn,
  item: CollectedItem,
  own: boolean,
  more: Choice[] = [],
  run_id?: number,
): void {
  const [kept] = admit(turn, [item], { source_id: null, own, handed_over: true, dated: false });
  const isAwaited = !own && keepAtHand(turn, item.id, run_id);
  // It is the material of a request that is being understood or waits for it, and that request will answer.
  if (isAwaited || (!own && turn.unsettled({}).some(({ task }) => task === "understand"))) return;
  const review: Choice = { label: "review", request: { type: "review" } };
  const uses = [...waysToUse(turn, item, own), review];
  if (!kept) turn.say("item-known", {}, uses.slice(0, -1));
  else if (own) turn.say(noteKept(turn), {}, [...uses, ...more]);
  else turn.say("item-kept", { title: kept.title }, uses);
}

/** It may be meant for the topic that was last talked of. */
function waysToUse(turn: Turn, { id }: CollectedItem, own: boolean): Choice[] {
  const topic = turn.topics.get(lastMentioned(turn));
  const write: Choice = {
    label: "write-about-it",
    request: { type: "write-about", links: [], item_ids: [id] },
  };
  const writing = own || !turn.hasModel("writer") ? [] : [write];
  if (!topic || !openStatuses.includes(topic.status)) return writing;
  const request = { type: "add-material", topic_id: topic.id, item_ids: [id] } satisfies Request;
  return [{ label: "add-to-topic", values: { id: String(topic.id) }, request }, ...writing];
}

/** The owner's words as a note, and what they quote as a stranger's. */
export function takeNote(turn: Turn, { links: all, with_links, ...note }: RequestOf<"note">): void {
  const { text, quoted } = splitQuoted(note.text);
  const links = all.filter((link) => text.includes(link));
  const read: Choice = {
    label: "read-links",
    values: { count: links.length },
    request: { type: "read-links", links },
  };
  if (with_links) readLinks(turn, links);
  if (with_links ? hasWords(text, links) : text !== "") {
    keep(turn, itemOfMessage(text, keyOfMessage(text)), true, links.length > 0 && !with_links ? [read] : []);
  }
  keepQuoted(turn, quoted);
}

export function keepQuoted(turn: Turn, quoted: readonly string[]): void {
  for (const quotation of quoted) keepForward(turn, quotation, [], { from: "", url: null });
}

/** Forwarded words are a stranger's, and so are the links in them. */
export function keepForward(turn: Turn, text: string, links: readonly string[], forward: Forward): void {
  const pointsTo = text.length < POINTER_LENGTH ? links[0] : undefined;
  const item = { ...itemOfMessage(text, keyOfMessage(text)), source: forward.from, author: forward.from };
  keep(turn, { ...item, url: pointsTo ?? forward.url, teaser: pointsTo !== undefined }, false);
}

/** Links that the owner typed are addresses of their own choosing, so they may be private ones. */
export function readLinks(turn: Turn, links: readonly string[], subject: Subject = {}): void {
  for (const url of links.slice(0, MOST_LINKS)) {
    // A topic's source is somebody else's page, and never the article that "check this" means.
    if (!subject.topic_id) noteTalk(turn, { kind: "brought", link: url, run_id: subject.run_id });
    turn.assign(
      "collector-page",
      "read-link",
      { url, trusted_origins: [new URL(url).origin] },
      { subject: { ...subject, address: url, speaker: turn.speaker } },
    );
  }
  if (links.length > MOST_LINKS) turn.say("too-many-links", { most: MOST_LINKS });
}

export const linkStage: Stage<"read-link"> = {
  done(turn, { subject }, item) {
    const topic = turn.topics.get(subject.topic_id);
    turn.speaker = subject.speaker ?? null;
    if (topic?.merged_source_ids.includes(item.id)) turn.say("material-known", { id: String(topic.id) });
    else if (topic) addSources(turn, topic, [admitOne(turn, item)]);
    else keep(turn, item, false, [], subject.run_id);
  },
  // A link for a blocked writer that cannot be read leaves that block standing, which says what is needed.
  stopped(turn, { subject }, block) {
    if (block.code === "page-is-feed" && subject.address) {
      const follow: Choice = {
        label: "follow-feed",
        request: { type: "follow", address: subject.address },
      };
      turn.post({ kind: "notice", lines: [], blocks: [block], choices: [follow] });
      return true;
    }
    turn.hasFailed = subject.topic_id !== undefined;
    if (subject.topic_id !== undefined) turn.post({ kind: "notice", lines: [], blocks: [block] });
    return subject.topic_id !== undefined;
  },
};

/** For this long, links and forwards that came together are what "this" means. */
export const MATERIAL_AT_HAND = 15 * MINUTE;

/** The links and forwards that no piece has taken yet. */
export function materialAtHand(turn: Turn): (TalkEntryOf<"brought"> & { item_id: string })[] {
  return broughtWithin(turn, MATERIAL_AT_HAND).flatMap(({ item_id, ...entry }) =>
    item_id && entry.run_id === undefined ? [{ ...entry, item_id }] : [],
  );
}

export function lastLinkAtHand(turn: Turn): string | undefined {
  return materialAtHand(turn)
    .flatMap(({ item_id }) => turn.items.get(item_id)?.url ?? [])
    .at(-1);
}

const AWAITING_MATERIAL: (RequestType | undefined)[] = ["commission", "ask", "add-material"];

/** Gives whether a request is waiting for material. One that has asked for it goes on once no more arrives. */
function keepAtHand(turn: Turn, item_id: string, run_id: number | undefined): boolean {
  const waiting = openRuns(turn).filter(
    ({ steps, speaker }) =>
      AWAITING_MATERIAL.includes(steps[0]?.request.type) && isSameSpeaker(speaker, turn.speaker),
  );
  noteTalk(turn, { kind: "brought", item_id, run_id: waiting.find(({ id }) => id === run_id)?.id });
  for (const run of waiting.filter(isAsking)) turn.runs.put({ ...run, waits: awaitMaterial(turn, []) });
  return waiting.length > 0;
}

export function linksBeingRead(turn: Turn, run_id: number | undefined): Assignment[] {
  return turn.unsettled({ run_id }).filter((work) => work.task === "read-link" && isActive(work));
}

/** Forwards and links come one by one, so a piece waits a moment after the last. */
export function awaitMaterial(turn: Turn, reading: readonly Assignment[], since = turn.now): Wait {
  return {
    for: "work",
    assignment_ids: reading.map(({ id }) => id),
    until: after(since, turn.settings.waits.paste_seconds),
  };
}

export function hasWords(text: string, links: readonly string[]): boolean {
  return /[\p{L}\p{N}]/u.test(links.reduce((rest, link) => rest.replaceAll(link, ""), text));
}
