import { createHash } from "node:crypto";
import { z } from "zod";

/** What a reading found out about the owner's notes, so that what is stored can be put right. */
export const notesReadSchema = z.object({
  /** The files and folders that were not read, since they are unchanged or out of reach. Their stored items stay as they are. */
  unread: z.array(z.string()),
  /** Every other file that is still there, with the digests of all that it now says. */
  read: z.array(z.object({ note: z.string(), digests: z.string(), is_private: z.boolean() })),
  /** How many files were read or ruled out. `in_part` counts those that were taken without their private parts. */
  counts: z.object({ taken: z.int(), in_part: z.int(), private: z.int(), not_notes: z.int() }),
  /** Lists of credentials that were left out, and that the owner has not heard of. */
  credentials: z.array(z.object({ name: z.string(), heading: z.string() })),
  /** The digests of the names of logs that have become private since the last reading. */
  private_logs: z.array(z.string()).optional(),
});
export type NotesRead = z.infer<typeof notesReadSchema>;

export function digestOf(words: string): string {
  return createHash("sha256").update(words).digest("base64url").slice(0, 8);
}

/** Identifies a file without revealing its name. A folder's result is a prefix of the result for each file in it. */
export function noteAt(path: string): string {
  return path
    .split(/[\\/]/)
    .map((name) => `${digestOf(name)}/`)
    .join("");
}

type Section = { title: string; text: string; own?: boolean };

export function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line.trim() !== "");
}

export function digestOfSection({ title, text, own = true }: Section): string {
  return digestOf(`${own} ${title}\n${text}`);
}

/** The digest includes whose words they are, so that a stranger's lines never vouch for an item of the owner's. */
export function digestOfLine(line: string, own = true): string {
  return digestOf(`${own} ${line.trim()}`);
}

export function digestsOf(section: Section): string[] {
  const lines = [section.title, ...linesOf(section.text)];
  return [digestOfSection(section), ...lines.map((line) => digestOfLine(line, section.own))];
}

/** An item that is gone, or has changed. */
export type Loss = {
  id: string;
  isGone: boolean;
  /** The paragraphs, and the words, that it no longer has. */
  lost: string[];
  words: string[];
  /** Something was cut from it, and its file has private parts. */
  mayBeHidden: boolean;
};
