import { parse } from "node:path";
import { Blocked } from "../domain/block.js";
import type { Environment } from "../domain/settings.js";
import { withoutComments } from "../text/comments.js";
import { findFrontMatter } from "../text/front-matter.js";
import { withAsideApart } from "./asides.js";
import { credentialListsIn } from "./credential-lists.js";
import {
  hasOrder,
  hasOrderOnItself,
  hasPrivateTag,
  isOnlyAMark,
  isOrderNotToSend,
  isPrivateLabel,
  isPrivateLine,
} from "./marks.js";
import { fieldsOf, isHeldBack, isMarkedPrivate } from "./note-fields.js";
import { privatePartsOf, proseLines } from "./private-parts.js";
import { TAKEN_OUT, withoutSecrets } from "./secrets.js";
import { type Whose, whoseWords } from "./whose.js";

/**
 * The functions here are the one way in for the owner's material: none of it is stored or reaches a
 * model before it has passed one of them. Programs' logs and commits are the exception, and only have
 * their secrets hidden. docs/privacy.md states the rules.
 */

export type Screened = {
  /** What may be kept. Lines that may not are empty. */
  text: string;
  /** Something in it, or all of it, was marked as private. */
  isPrivate: boolean;
  /** The headings of the lists of credentials that were left out. */
  credentials: string[];
};

function withoutLines(text: string, parts: readonly { from: number; to: number }[]): string {
  const lines = text.split("\n");
  for (const { from, to } of parts) lines.fill("", from, to);
  return lines.join("\n");
}

function withoutMarkedLines(text: string, isMark: (line: string) => boolean): string {
  const lines = proseLines(text);
  const parts = privatePartsOf(lines).filter(({ markedAt }) => isMark(lines[markedAt] ?? ""));
  return withoutLines(text, parts);
}

async function screen(
  written: string,
  env: Environment,
  name: string,
  isMark = (_line: string) => true,
): Promise<Screened> {
  const text = written.replace(/\r\n?/g, "\n");
  if (isMarkedPrivate(fieldsOf(text))) return { text: "", isPrivate: true, credentials: [] };
  const shown = withoutComments(withoutMarkedLines(text, isMark), { keepLines: true });
  const hidden = await withoutSecrets(shown, env);
  const lists = credentialListsIn(hidden, name);
  return {
    text: withoutLines(hidden, lists),
    isPrivate: shown !== text,
    credentials: lists.map(({ heading }) => heading),
  };
}

/**
 * Words that the owner typed in the chat, where they may be a request as well as material. In a reply to a draft,
 * "他的名字，这个别写进文章" is a wish about that draft.
 */
export function screenWords(words: string, env: Environment, { isReply = false } = {}): Promise<Screened> {
  const isWish = (line: string): boolean =>
    isOrderNotToSend(line) ||
    (isReply && hasOrderOnItself(line) && !isPrivateLine(line) && !hasPrivateTag(line));
  if (isOnlyAMark(words)) return screen(words, env, "", () => false);
  return screen(withAsideApart(words), env, "", (line) => !isWish(line));
}

/** USER.md or MEMORY.md as a model may see it. There, "Never mention" heads rules, and hides nothing. */
export function screenMemory(file: string): string {
  // The desk's own lessons are sealed in HTML comments, which prompts leave out anyway.
  const text = file.replace(/\r\n?/g, "\n").replace(/%%[\s\S]*?%%/g, "");
  return withoutMarkedLines(text, (line) => !hasOrder(line));
}

/** Whether a log's entry, such as a line of a diary with times, is marked as private. */
export function isPrivateEntry(entry: string): boolean {
  return hasPrivateTag(entry) || isPrivateLine(entry.replace(/^[^\p{L}]*(?:T[\d:.Z+-]+\]? )?/u, ""));
}

function isWhollyPrivate(fields: ReturnType<typeof fieldsOf>): boolean {
  return isHeldBack(fields) || fields.get("title")?.some(isPrivateLabel) === true;
}

/** A file among the owner's notes. `path` is its folders and its name. */
export async function screenNote(
  note: string,
  path: readonly string[],
  env: Environment,
): Promise<Screened & { whose: Whose }> {
  const fields = fieldsOf(note);
  const whose = whoseWords(proseLines(note).join("\n"), fields, path);
  if (whose.kind === "nobody") return { text: "", isPrivate: false, credentials: [], whose };
  if (isWhollyPrivate(fields)) return { text: "", isPrivate: true, credentials: [], whose };
  const screened = await screen(note, env, parse(path.at(-1) ?? "").name);
  if (whose.kind === "own") return { ...screened, whose };
  const isFit = whose.url !== null && (await withoutSecrets(whose.url, env)) === whose.url;
  return { ...screened, whose: { ...whose, url: isFit ? whose.url : null } };
}

/**
 * For a note that is to be read whole. The owner has not handed its text over themselves, so any part that `screenNote`
 * would leave out as private refuses it, even one whose mark could be the text's subject. With
 * `withoutPrivate` the owner has asked for the rest, and the lines of those parts are emptied.
 */
export async function screenWholeNote(
  note: string,
  name: string,
  withoutPrivate: boolean,
  env: Environment,
): Promise<string> {
  const text = note.replace(/\r\n?/g, "\n");
  const fields = fieldsOf(text);
  if (isWhollyPrivate(fields) || isMarkedPrivate(fields)) throw new Blocked("note-private");
  const parts = privatePartsOf(proseLines(text));
  const rest = withoutLines(text, parts);
  const [list] = credentialListsIn(await withoutSecrets(rest, env), name);
  if (list) throw new Blocked("note-has-credentials", { line: String(list.from + 1) });
  const [part] = parts;
  if (!part) return note;
  if (rest.slice(findFrontMatter(rest)?.end ?? 0).trim() === "") throw new Blocked("note-private");
  if (!withoutPrivate) throw new Blocked("note-partly-private", { line: String(part.from + 1) });
  return rest;
}

/**
 * A text that is meant to go out. No part of it is dropped, since the owner would lose it from the corrected copy:
 * one with a private part is refused, and a secret leaves a mark that fails every check.
 */
export async function screenArticle(text: string, env: Environment): Promise<string> {
  const marked = privatePartsOf(proseLines(text.replace(/\r\n?/g, "\n"))).find(
    ({ isOutright }) => isOutright,
  );
  if (isMarkedPrivate(fieldsOf(text))) throw new Blocked("article-private", { line: "1" });
  if (marked) throw new Blocked("article-private", { line: String(marked.markedAt + 1) });
  return withoutSecrets(text, env, TAKEN_OUT);
}
