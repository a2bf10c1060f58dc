// A finished note in a folder that the desk follows can be checked and published as it stands.

import type { Item } from "../../../src/domain/item.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { isUndecided, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { itemsNamed } from "../core/items.js";
import { askToChoose, type Option } from "../core/questions.js";
import { rereadsNotes } from "../sources/collecting.js";
import { sectionsBeside } from "../sources/taking-back.js";
import type { Turn } from "../turn.js";

const SECTIONS_SEARCHED = 30;
const MOST_OPTIONS = 6;
const LABEL_LENGTH = 32;

function isNamedBy({ title, source }: Item, terms: readonly string[]): boolean {
  return terms.some((term) => `${title}\n${source}`.toLowerCase().includes(term.toLowerCase()));
}

/** One section of each file that has the words. A file with them in its name or a heading wins over those that only mention them. */
function filesMeant(turn: Turn, terms: readonly string[]): Item[] {
  const found = turn.read("found_items", [...terms], { among: "notes", most: SECTIONS_SEARCHED });
  const sections = itemsNamed(
    turn,
    found.map(({ id }) => id),
  ).filter(({ note, own }) => note && own);
  const named = sections.filter((section) => isNamedBy(section, terms));
  const byFile = new Map((named.length > 0 ? named : sections).map((item) => [item.note, item]));
  return [...byFile.values()];
}

/** The desk stores a note only in sections, so its file is read again, whole. The check's report then offers to publish it. */
export function postNote(turn: Turn, request: RequestOf<"post-note">): void {
  const { terms = [], item_id, without_private, platforms, at } = request;
  const destination = { platforms, at };
  const files = item_id ? itemsNamed(turn, [item_id]) : filesMeant(turn, terms);
  const [file] = files;
  const isNamed = item_id !== undefined || (file !== undefined && isNamedBy(file, terms));
  if (!isNamed && rereadsNotes(turn, request)) return;
  const source = turn.sources.get(file?.source_id);
  if (files.length > 1 || (file && !isNamed)) {
    const options = files.slice(0, MOST_OPTIONS).map(
      ({ id, source: name }): Option => ({
        label: "line",
        values: { line: clip(name, LABEL_LENGTH) },
        steps: [{ request: { type: "post-note", item_id: id, ...destination }, by: "tap" }],
      }),
    );
    askToChoose(turn, [{ key: "ask-note" }], options, {
      names: files.slice(0, MOST_OPTIONS).map(({ source: name }) => name),
    });
  } else if (file?.note && source) {
    const material = { address: source.address, note: file.note, without_private };
    turn.assign(`collector-${source.kind}`, "read-article", material, {
      subject: { item_id: file.id, destination },
    });
  } else {
    turn.refuse("no-notes-on", { terms: terms.join(" / ") });
  }
}

/** A note that goes out as it stands needs no card. One that has other sources too, or the owner's take, stays. */
export function closeCardsOfNote(turn: Turn, sectionId: string, published: Topic): void {
  const section = turn.items.get(sectionId);
  const ids = section ? sectionsBeside(turn, section).map(({ id }) => id) : [];
  turn.out.item_statuses.push({ ids, status: "merged" });
  for (const topic of turn.topics.all().filter(isUndecided)) {
    const { merged_source_ids: sources } = topic;
    if (sources.length > 0 && sources.every((id) => ids.includes(id)))
      turn.changeTopic(topic, { status: "shelved", replaced_by: published.id });
  }
}
