// A finished note in a folder that the desk follows can be checked and published as it stands.

import type { Item } from "../../../src/domain/item.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { clip } from "../../../src/text/clip.js";
import { itemsNamed } from "../core/items.js";
import { askToChoose, type Option } from "../core/questions.js";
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
  const source = turn.sources.get(file?.source_id);
  if (files.length > 1 || (file && !item_id && !isNamedBy(file, terms))) {
    const options = files.slice(0, MOST_OPTIONS).map(
      ({ id, source: name }): Option => ({
        label: "line",
        values: { line: clip(name, LABEL_LENGTH) },
        steps: [{ request: { type: "post-note", item_id: id, ...destination }, by: "tap" }],
      }),
    );
    askToChoose(turn, [{ key: "ask-note" }], options);
  } else if (file?.note && source) {
    const material = { address: source.address, note: file.note, without_private };
    turn.assign(`collector-${source.kind}`, "read-article", material, {
      subject: { item_id: file.id, destination },
    });
  } else {
    turn.refuse("no-notes-on", { terms: terms.join(" / ") });
  }
}
