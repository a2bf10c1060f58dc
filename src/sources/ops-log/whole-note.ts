import { stat } from "node:fs/promises";
import { dirname, parse } from "node:path";
import type { Manuscript } from "../../domain/article.js";
import { Blocked } from "../../domain/block.js";
import { noteAt } from "../../domain/notes.js";
import { screenWholeNote } from "../../privacy/screen.js";
import { readManuscript } from "../article.js";
import { unreadable } from "../document.js";
import type { Access } from "../reader.js";
import { filesUnder } from "./files.js";

/** A followed folder may be a site's own, whose files are written for its generator. */
const AMONG_POSTS = /[\\/](?:content|_posts|_drafts)[\\/]/;

/** Items hold only a digest of their file's place, so the folder is searched for it. */
async function pathOf(root: string, note: string, signal: AbortSignal): Promise<string> {
  if ((await stat(root).catch(unreadable(root))).isFile()) return root;
  const { files } = await filesUnder(root, [], signal);
  const file = files.find(({ name }) => noteAt(name) === note);
  if (!file) throw new Blocked("note-gone");
  return file.path;
}

/** The whole file that an item came from, as an article to check. */
export async function readWholeNote(
  root: string,
  note: string,
  withoutPrivate: boolean,
  { env, signal }: Access,
): Promise<Manuscript> {
  const manuscript = await readManuscript(await pathOf(root, note, signal));
  const text = await screenWholeNote(manuscript.text, parse(manuscript.name).name, withoutPrivate, env);
  // Only the followed folder, its parent and those within it count: a vault may lie anywhere under ~/content.
  const place = (manuscript.path ?? "").slice(dirname(dirname(root)).length);
  return { ...manuscript, text, is_from_notes: !AMONG_POSTS.test(place) };
}
