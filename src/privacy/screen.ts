import { parse } from "node:path";
import { Blocked } from "../domain/block.js";
import type { Environment } from "../domain/settings.js";
import { credentialListsIn } from "./credential-lists.js";
import { isOnlyAMark, isOrderNotToSend, isPrivateLabel } from "./marks.js";
import { fieldsOf, isHeldBack, isMarkedPrivate } from "./note-fields.js";
import { privatePartsOf, proseLines } from "./private-parts.js";
import { TAKEN_OUT, withoutSecrets } from "./secrets.js";
import { type Whose, whoseWords } from "./whose.js";

/**
 * The one way in for the owner's material. Nothing of theirs is stored, or reaches a model, before it has passed
 * one of these functions, or is a log line or a commit, which has only its secrets to hide. docs/privacy.md states the rules.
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

async function screen(
  written: string,
  env: Environment,
  name: string,
  isMark = (_line: string) => true,
): Promise<Screened> {
  const text = written.replace(/\r\n?/g, "\n");
  if (isMarkedPrivate(fieldsOf(text))) return { text: "", isPrivate: true, credentials: [] };
  const lines = proseLines(text);
  const parts = privatePartsOf(lines).filter(({ markedAt }) => isMark(lines[markedAt] ?? ""));
  const hidden = await withoutSecrets(withoutLines(text, parts), env);
  const lists = credentialListsIn(hidden, name);
  return {
    text: withoutLines(hidden, lists),
    isPrivate: parts.length > 0,
    credentials: lists.map(({ heading }) => heading),
  };
}

/** Words that the owner typed in the chat, where they may be a request as well as material. */
export function screenWords(words: string, env: Environment): Promise<Screened> {
  return screen(words, env, "", (line) => !isOnlyAMark(words) && !isOrderNotToSend(line));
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
  if (isHeldBack(fields) || fields.get("title")?.some(isPrivateLabel))
    return { text: "", isPrivate: true, credentials: [], whose };
  const screened = await screen(note, env, parse(path.at(-1) ?? "").name);
  if (whose.kind === "own") return { ...screened, whose };
  const isFit = whose.url !== null && (await withoutSecrets(whose.url, env)) === whose.url;
  return { ...screened, whose: { ...whose, url: isFit ? whose.url : null } };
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
