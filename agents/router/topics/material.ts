import { DateTime } from "luxon";
import { type Item, isTake } from "../../../src/domain/item.js";
import type { Phrase } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import { openStatuses, type Point, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { bareWords } from "../../../src/text/passage.js";
import { isUnspaced, runsOf } from "../../../src/text/words.js";
import { addSources, itemsNamed, itemsOf, reshape, titleOf, voicesWith } from "../core/items.js";
import { askToChoose, expectAnswer, type Option } from "../core/questions.js";
import { topicIn } from "../core/topic-records.js";
import { idOfPiece, publishedPieces } from "../drafts/earlier-posts.js";
import { materialAtHand, waitsForFiles } from "../sources/at-hand.js";
import { rereadsNotes } from "../sources/collecting.js";
import { readLinks } from "../sources/handed-over.js";
import { useUploadsAtHand } from "../sources/uploads.js";
import type { Turn } from "../turn.js";

/** Up to this many notes of the named day are all added. If there are more, the owner chooses. */
const MOST_NOTES_UNASKED = 3;
const MOST_OPTIONS = 24;
const NOTES_OFFERED = 8;
/** How many hits among all items are looked through for those that the owner has kept. */
const HITS_READ = 40;
const LABEL_LENGTH = 28;
const MOST_SECTIONS = 12;

type NoteChoice = { name: string; ids: string[] };

function tap(request: Request): Option["steps"] {
  return [{ request, by: "tap" }];
}

/** What the owner has said of some topic is no note to them. */
function withoutTakes(turn: Turn, items: readonly Item[]): Item[] {
  const holders = turn.read(
    "topics_holding",
    items.map(({ id }) => id),
  );
  turn.topics.lookUp(holders);
  const takes = holders.flatMap((id) => Object.keys(turn.topics.get(id)?.takes ?? {}));
  return items.filter(({ id }) => !takes.includes(id));
}

function notesOfDay(turn: Turn, day: string): Item[] {
  const start = DateTime.fromISO(day, { zone: turn.settings.timezone });
  const [from = "", to = ""] = [start, start.plus({ days: 1 })].map((time) => time.toJSDate().toISOString());
  return itemsNamed(turn, turn.read("notes_dated", from, to));
}

/** To the owner, an article that they have clipped or sent in is one of their notes too. */
function notesOn(turn: Turn, terms: readonly string[]): Item[] {
  const search = (among: "notes" | "all", most: number): Item[] =>
    itemsNamed(
      turn,
      turn.read("found_items", terms, { among, most }).map(({ id }) => id),
    );
  const kept = search("all", HITS_READ).filter(({ own, note, handed_over }) => !own && (note || handed_over));
  return [...search("notes", NOTES_OFFERED), ...kept];
}

/** The notes that fit, and whether they fit well enough to be added without asking. */
function notesMeant(
  turn: Turn,
  { day, terms = [] }: RequestOf<"add-material">,
): { notes: Item[]; fit: boolean } {
  const onSubject = terms.length > 0 ? withoutTakes(turn, notesOn(turn, terms)) : [];
  if (!day) return { notes: onSubject, fit: true };
  const ofDay = withoutTakes(turn, notesOfDay(turn, day));
  const both = ofDay.filter((note) => onSubject.includes(note));
  return both.length > 0 ? { notes: both, fit: true } : { notes: ofDay, fit: terms.length === 0 };
}

function add(turn: Turn, topic: Topic, ids: readonly string[]): void {
  const pieces = publishedPieces(turn).filter(({ id }) => ids.includes(id));
  const refers_to = [...new Set([...(topic.refers_to ?? []), ...pieces.map(({ id }) => id)])];
  const gained = pieces.map(({ title }) => ({ did: "added", of: title }) as const);
  const referring = pieces.length > 0 ? reshape(turn, topic, gained, { refers_to }) : topic;
  if (addSources(turn, referring, ids) === topic) turn.answer("material-known", { id: String(topic.id) });
}

/** The share of a name that the longest of these terms makes up. A term that is only a part of some word has none. */
function shareOfName(name: string, terms: readonly string[]): number {
  const words = runsOf(name.replace(/\.\w{1,8}$/, "").replace(/^\d{4}-\d\d-\d\d(?= +\S)/, ""));
  const shares = terms.map(runsOf).map((term) => {
    const edge = term.some(isUnspaced) ? "" : " ";
    const [whole = "", part = ""] = [words, term].map((runs) => `${edge}${runs.join(edge)}${edge}`);
    return term.length > 0 && whole.includes(part) ? part.trim().length / whole.trim().length : 0;
  });
  return Math.max(0, ...shares);
}

/** Whether one of the terms makes up most of a file's name or a heading. */
function isCalled(name: string, terms: readonly string[]): boolean {
  return shareOfName(name, terms) >= 0.5;
}

/** The desk stores a file in sections. Those that the search found come first, in case not all are taken. */
function restOfFile(turn: Turn, topic: Topic, { source_id, note }: Item, found: readonly Item[]): string[] {
  const held = itemsOf(turn, topic).map(({ id }) => id);
  const sections = [...found, ...(source_id ? turn.read("items_of", source_id) : [])];
  const ids = sections.filter((one) => one.note === note && !held.includes(one.id)).map(({ id }) => id);
  return [...new Set(ids)].slice(0, MOST_SECTIONS);
}

/** What the owner may mean. A file's name stands for all of it, and a name or a heading wins over a mere mention. */
function choicesAmong(
  turn: Turn,
  topic: Topic,
  found: readonly Item[],
  terms: readonly string[],
): NoteChoice[] {
  const files = found.filter(({ note, source }) => note && isCalled(source, terms));
  if (files.length > 0) {
    const oneOfEach = new Map(files.map((section) => [section.note, section]));
    return [...oneOfEach.values()].map((file) => ({
      name: file.source,
      ids: restOfFile(turn, topic, file, found),
    }));
  }
  const headed = found.filter(({ note, title }) => note && isCalled(title, terms));
  return (headed.length > 0 ? headed : found).map((item) => ({ name: titleOf(item), ids: [item.id] }));
}

/** The desk's published pieces whose titles have one of the terms. */
function piecesTitled(turn: Turn, topic: Topic, terms: readonly string[]): NoteChoice[] {
  return publishedPieces(turn)
    .filter(({ id, title }) => id !== idOfPiece(topic.id) && shareOfName(title, terms) > 0)
    .map(({ id, title }) => ({ name: title, ids: [id] }));
}

/** Whether each of these has a term that names it and no other, as in "add my notes on soil and on frost". */
function areAllNamed(choices: readonly NoteChoice[], terms: readonly string[]): boolean {
  const calledBy = terms.map((term) => choices.filter(({ name }) => isCalled(name, [term])));
  return choices.every((choice) => calledBy.some((called) => called.length === 1 && called[0] === choice));
}

function addNotes(turn: Turn, topic: Topic, request: RequestOf<"add-material">): void {
  if (rereadsNotes(turn, { ...request, links: [] })) return;
  const { topic_id, day, terms = [] } = request;
  const meant = notesMeant(turn, request);
  const naming = day ? [] : terms;
  const choices = [...piecesTitled(turn, topic, naming), ...choicesAmong(turn, topic, meant.notes, naming)];
  const idsOf = (chosen: NoteChoice[]): string[] => chosen.flatMap(({ ids }) => ids);
  const adding = (chosen: NoteChoice[]) => tap({ type: "add-material", topic_id, item_ids: idsOf(chosen) });
  if (choices.length === 0) {
    turn.refuse(day ? "no-notes-of-day" : "no-notes-on", { day: day ?? "", terms: terms[0] ?? "" });
  } else if (
    meant.fit &&
    (choices.length <= (day ? MOST_NOTES_UNASKED : 1) || areAllNamed(choices, naming))
  ) {
    add(turn, topic, idsOf(choices));
  } else {
    const offered = choices.slice(0, NOTES_OFFERED);
    const each = offered.map(
      (choice): Option => ({
        label: "line",
        values: { line: clip(choice.name, LABEL_LENGTH) },
        steps: adding([choice]),
      }),
    );
    askToChoose(turn, [{ key: "ask-note" }], [...each, { label: "all-of-them", steps: adding(offered) }], {
      names: offered.map(({ name }) => name),
    });
  }
}

export function addMaterial(turn: Turn, request: RequestOf<"add-material">): void {
  const { topic_id, links = [], item_ids, day, terms = [], ask } = request;
  const topic = topicIn(turn, topic_id, openStatuses);
  const meansWhatIsAtHand = !ask && !item_ids && !day && terms.length === 0 && links.length === 0;
  if (!topic || (meansWhatIsAtHand && waitsForFiles(turn, request))) return;
  if (meansWhatIsAtHand) useUploadsAtHand(turn);
  readLinks(turn, links, { topic_id });
  const atHand = ask ? [] : materialAtHand(turn);
  if (item_ids) {
    add(turn, topic, item_ids);
  } else if (day || (terms.length > 0 && links.length === 0)) {
    addNotes(turn, topic, request);
  } else if (links.length === 0 && atHand.length > 0) {
    add(
      turn,
      topic,
      atHand.map(({ item_id }) => item_id),
    );
    for (const entry of atHand) turn.talk.put({ ...entry, run_id: turn.run?.id ?? 0 });
  } else if (links.length === 0) {
    const about = { topic_id, expects: "material" } as const;
    expectAnswer(turn, about, [], [{ request: { type: "add-material", topic_id }, by: "desk" }]);
    const lines: Phrase[] = [{ key: "ask-more-material", values: { id: String(topic_id) } }];
    if (turn.hasModel("router")) lines.push({ key: "or-name-a-note" });
    turn.post({ kind: "notice", lines }, { about, card: `material:${topic_id}` });
  }
}

export function chooseSource(turn: Turn, { topic_id, to }: Omit<RequestOf<"choose-source">, "type">): void {
  const topic = topicIn(turn, topic_id, openStatuses);
  if (!topic) return;
  const options = itemsOf(turn, topic).map((item, at): Option => {
    const isPinned = topic.pinned?.includes(item.id);
    const type = to === "drop" ? "drop-sources" : isPinned ? "unpin-sources" : "pin-sources";
    const line = `${isPinned ? "📌 " : ""}[${at + 1}] ${clip(titleOf(item), LABEL_LENGTH)}`;
    return { label: "line", values: { line }, steps: tap({ type, topic_id, item_ids: [item.id] }) };
  });
  askToChoose(turn, [{ key: `ask-source-to-${to}` }], options.slice(-MOST_OPTIONS), {
    subjects: [`sources:${topic_id}:${to}`],
  });
}

type OfSources = RequestOf<"drop-sources" | "pin-sources" | "unpin-sources">;

/** The sources that a request means. Words or a day count only if they fit exactly one source. */
function sourcesMeant(turn: Turn, topic: Topic, { item_ids, terms = [], day }: OfSources): Item[] {
  const sources = itemsOf(turn, topic);
  if (item_ids.length > 0) return sources.filter(({ id }) => item_ids.includes(id));
  const ofDay = day ? notesOfDay(turn, day).map(({ id }) => id) : [];
  const words = terms.map(bareWords).filter(Boolean);
  const fitting = sources.filter((item) =>
    day ? ofDay.includes(item.id) : words.some((word) => bareWords(titleOf(item)).includes(word)),
  );
  return fitting.length === 1 ? fitting : [];
}

/**
 * The topic and the sources that a request means. If it names none of the topic's sources, the owner is asked
 * which.
 */
function sourcesNamed(turn: Turn, request: OfSources): { topic: Topic; items: Item[] } | undefined {
  const { type, topic_id } = request;
  const topic = topicIn(turn, topic_id, openStatuses);
  const items = topic ? sourcesMeant(turn, topic, request) : [];
  if (topic && items.length === 0)
    chooseSource(turn, { topic_id, to: type === "drop-sources" ? "drop" : "pin" });
  return topic && items.length > 0 ? { topic, items } : undefined;
}

export function dropSources(turn: Turn, request: RequestOf<"drop-sources">): void {
  const named = sourcesNamed(turn, request);
  if (!named) return;
  const { topic, items } = named;
  const stays = (id: string): boolean => !items.some((item) => item.id === id);
  const stands = ({ source_id }: Point): boolean => stays(source_id);
  const left = {
    merged_source_ids: topic.merged_source_ids.filter(stays),
    added: topic.added?.filter(stays),
    pinned: topic.pinned?.filter(stays),
  };
  if (left.merged_source_ids.length === 0) {
    turn.refuse("last-source", { id: String(topic.id) });
    return;
  }
  const isCited = turn.drafts.get(topic.id)?.points.some((point) => !stands(point)) ?? true;
  reshape(
    turn,
    topic,
    items.map((item) => ({ did: "dropped", of: titleOf(item) })),
    {
      ...left,
      outdated: topic.outdated || isCited,
      thesis: items.some(({ own, text }) => own && text.includes(topic.thesis ?? ""))
        ? undefined
        : topic.thesis,
      voices: voicesWith(turn, topic, left),
      // `new_value` describes the owner's own material, so it goes when any of that is dropped.
      new_value: items.some(({ own }) => own) ? "" : topic.new_value,
      dropped: [...(topic.dropped ?? []), ...items.map(({ id }) => id)],
      consensus: topic.consensus.filter(stands),
      differences: topic.differences.filter(stands),
      whats_new: topic.whats_new && stands(topic.whats_new) ? topic.whats_new : undefined,
    },
  );
}

/** Asks for confirmation before a model's reading of a message drops a pinned source or the owner's take. */
export function stakesOfDropping(turn: Turn, request: RequestOf<"drop-sources">): Phrase[] {
  const { topic_id } = request;
  const topic = turn.topics.get(topic_id);
  return (topic ? sourcesMeant(turn, topic, request) : [])
    .filter((item) => topic?.pinned?.includes(item.id) || isTake(item))
    .map((item) => ({
      key: "confirm-drop-source",
      values: { id: String(topic_id), title: clip(titleOf(item), 60) },
    }));
}

export function pinSources(turn: Turn, request: RequestOf<"pin-sources" | "unpin-sources">): void {
  const named = sourcesNamed(turn, request);
  if (!named) return;
  const { topic, items } = named;
  const ids = items.map(({ id }) => id);
  const others = (topic.pinned ?? []).filter((id) => !ids.includes(id));
  const did = request.type === "pin-sources" ? "pinned" : "unpinned";
  const points = turn.drafts.get(topic.id)?.points ?? [];
  const isUnused = ids.some((id) => !points.some(({ source_id }) => source_id === id));
  reshape(
    turn,
    topic,
    items.map((item) => ({ did, of: titleOf(item) })),
    {
      pinned: did === "pinned" ? [...others, ...ids] : others,
      outdated: topic.outdated || (did === "pinned" && isUnused),
    },
  );
}
